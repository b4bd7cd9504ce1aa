"""The CPU time of all the work that follows one new duel, on a small site and a large one.

A process on each site records a sheet of eight of the first club's duellists through the ordinary
write path, with no eager work, and then times `catch_up`: standings, careers, tallies, ratings,
records and leaderboards. A latest duel is dated after every other. A back-dated one is dated before
them all, which is the worst case: it changes every later rating that those eight have had a part
in. The generator's clubs never meet, so that is one club's 200 duels. Where every club meets the
others, it is most of the site's.

The figure is the median of the runs, and is the Python process's own. It includes SQLite, but not
a PostgreSQL server, so the time on the clock is given too. The duels stay on the sites.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks.timing import table
from tests.processes import Site

_ENTRANTS = 8
# How a new duel's date is chosen, from those on the site.
_CASES = {"A latest duel": (max, timedelta(1)), "A back-dated duel": (min, timedelta(-1))}


def _timed(runs: int) -> dict[str, list[float]]:
    """Runs in the site's own process. For each case, the seconds of CPU and on the clock."""
    import benchmarks.django_site  # noqa: F401
    from duellists.models.clubs import Club
    from eventlog import summaries, tasks
    from eventlog.management.base import migrate_if_needed
    from eventlog.operations import OPERATOR
    from rules_engine.duel.sheets import SheetLine
    from rules_engine.duel.stream import Heading
    from tournaments.duels.operations import record_duel
    from tournaments.results.models.duels import Duel

    def work_after(day: date) -> tuple[float, float]:
        dice = Random(day.toordinal())
        lines = [
            SheetLine(name, place, shots=9, hits=dice.randrange(9), kills=dice.randrange(2))
            for place, name in enumerate(dice.sample(names, _ENTRANTS), 1)
        ]
        heading = Heading(f"Extra {day}", "", day, division="15")
        record_duel(OPERATOR, club=club.id, championship=season, heading=heading, lines=lines)
        cpu, clock = time.process_time(), time.perf_counter()
        summaries.catch_up()
        return time.process_time() - cpu, time.perf_counter() - clock

    migrate_if_needed()
    tasks.EAGER_SECONDS = 0
    summaries.catch_up()
    club = Club.objects.get(name="Club 0")
    names = list(club.duellists.values_list("name", flat=True))
    # The generator leaves each club's last championship open.
    season = Duel.objects.filter(championship__name="League 0-9")[0].championship_id
    days = Duel.objects.exclude(played_on=None).values_list("played_on", flat=True).distinct()
    found = {}
    for case, (end, step) in _CASES.items():
        costs = [work_after(end(filter(None, days.all())) + step) for _ in range(runs)]
        found[case] = [statistics.median(each) for each in zip(*costs, strict=True)]
    return found


def _on(site: Site, runs: int) -> dict[str, list[float]]:
    printed = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.summaries", str(runs)],
        env=site.env,
        cwd=Path(__file__).parent.parent,
    )
    return dict(json.loads(printed))


def _rows(small: Site, large: Site, runs: int) -> Iterator[list[str]]:
    on_small, on_large = _on(small, runs), _on(large, runs)
    for case in _CASES:
        (small_cpu, small_clock), (large_cpu, large_clock) = on_small[case], on_large[case]
        figures = (small_cpu, large_cpu, large_cpu / small_cpu, small_clock, large_clock)
        yield [case, *(f"{figure:.2f}" for figure in figures)]


def measure(small: Site, large: Site, runs: int = 3) -> None:
    headings = ("Small, CPU s", "Large, CPU s", "Times", "Small, clock s", "Large, clock s")
    table(("Work after", *headings), _rows(small, large, runs))


if __name__ == "__main__":
    print(json.dumps(_timed(int(sys.argv[1]))))
