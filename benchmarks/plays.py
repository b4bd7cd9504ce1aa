"""python -m benchmarks.plays: the time to record a play, in a new duel and in a long one."""

import secrets
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.processes import Site

TAPS = 60
LONG = 2_000
NAMES = [f"driver-{number}" for number in range(8)]

FILL = """
from eventlog.operations import OPERATOR
from rules_engine.duel.play import Play
from tournaments.duels.scoring.operations import record_play
from tournaments.results.models.duels import Duel
duel = Duel.objects.get(slug="{slug}").id
for n in range({count}):
    kind = "checkpoint" if n % 10 == 0 else ("shot", "hit")[n % 2]
    record_play(OPERATOR, duel=duel, play=Play(kind, f"driver-{{n % 8}}", turn=n // 40 + 1))
"""


def timed_tap(site: Site, token: str, slug: str, **what: object) -> float:
    """Milliseconds for the console's whole request, the duel's new state included."""
    tap = {"id": f"t{secrets.token_hex(8)}", **what}
    started = time.perf_counter()
    site.api(f"live/{slug}/taps/", tap, token)
    return 1000 * (time.perf_counter() - started)


def measure(site: Site) -> dict[str, list[float]]:
    site.serve()
    token = site.token()
    site.api("clubs/", {"name": "Club"}, token)
    site.api("championships/", {"club": "club", "name": "Cup"}, token)
    for name in ("new", "long"):
        duel = {"championship": "cup", "name": name, "scale": "nova", "counts_shots": True}
        entrants = [{"name": who} for who in NAMES]
        site.api("live/", duel | {"entrants": entrants, "another": True}, token)
    site.python(FILL.format(slug="cup-long", count=LONG - 10))
    hit = {"play": "hit", "duellist": NAMES[0], "target": NAMES[1], "turn": 60}
    times: dict[str, list[float]] = {"A new duel": [], "2,000 events": []}
    times["2,000 events, the first that a process sees"] = [
        timed_tap(site, token, slug, play=hit) for slug in ("cup-new", "cup-long")
    ][1:]
    for _ in range(TAPS):
        times["A new duel"].append(timed_tap(site, token, "cup-new", play=hit))
        times["2,000 events"].append(timed_tap(site, token, "cup-long", play=hit))
    undos = (timed_tap(site, token, "cup-long", undo=str(entry)) for entry in range(100, 120))
    return times | {"2,000 events, an undo": list(undos)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "site"))) as site:
        times = measure(site)
    print("| A play in | Median, ms | Slowest, ms |\n|---|--:|--:|")
    for name, each in times.items():
        print(f"| {name} | {statistics.median(each):.1f} | {max(each):.1f} |")


if __name__ == "__main__":
    main()
