"""python -m benchmarks.large_championship: scorers beside a championship of 2,000 entrants.

Its entrants are drawn into heats of eight for eleven rounds, and ten are played: 2,500 duels and
20,000 results. A real `serve` with no broker is then timed over loopback HTTP.

- A heat is recorded, a disqualification from the championship is previewed, and the rank chart is
  fetched. Each figure is the median of three. The site has caught up before each, and a result has
  changed since the last, so nothing is answered from a cache.
- A scorer at another club taps ten times a second: first alone, then while eight visitors ask for
  `results.xlsx?after_round=N`, hang up after a second and ask again, and then while they wait for
  their files. Each asks for a new address every time. A run ends after eight seconds, or when the
  tap that it is waiting for is answered. A tap that takes over a minute counts as a minute.
"""

import itertools
import secrets
import socket
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.serving import peak_megabytes
from benchmarks.timing import table
from tests.processes import Site, eventually

ENTRANTS, PLAYED, VISITORS, SECONDS = 2_000, 10, 8, 8
NAMES = [f"driver-{number}" for number in range(8)]

FILL = f"""
from decimal import Decimal
from random import Random
from duellists.clubs.operations import found_club
from eventlog import store, summaries, tasks
from eventlog.operations import OPERATOR, operation
from rules_engine.championship.programmes.programme import PlannedRound, Programme
from rules_engine.championship.tables.rule import TableRule
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tournaments.championships.entries.operations import enter_duellists
from tournaments.championships.operations import create_championship
from tournaments.championships.programmes.operations import draw_round, take_step
from tournaments.duels.operations import new_duel_decider
from tournaments.results.projections.championships import CHAMPIONSHIP

tasks.EAGER_SECONDS = 0
club, dice = found_club(OPERATOR, name="Worlds"), Random(1)
rule = TableRule(
    places=tuple(map(Decimal, (10, 8, 6, 5, 4, 3, 2, 1))), tiebreaks=("countback", "kills")
)
stages = tuple(PlannedRound(str(number + 1)) for number in range({PLAYED + 1}))
worlds = create_championship(
    OPERATOR, club=club, name="Worlds", rule=rule, programme=Programme(stages=stages)
)
enter_duellists(OPERATOR, championship=worlds, names=[f"Racer {{n}}" for n in range({ENTRANTS})])
draw_round(OPERATOR, championship=worlds, number=1, seed=1)
for number in range(len(stages)):
    take_step(OPERATOR, championship=worlds, number=number + 1, step="publish")

@operation
def play(writer):
    decider = new_duel_decider(writer, club, worlds)
    draws, names = store.load(CHAMPIONSHIP, worlds).state.proceedings.draws, decider.name_book.names
    for stage in stages[:-1]:
        for heat in draws[stage.key].heats:
            order = enumerate(dice.sample(heat.seats, len(heat.seats)), 1)
            lines = [SheetLine(names[who], place, kills=dice.randrange(3)) for place, who in order]
            decider.record(Heading(heat.name, stage.name), lines)
    writer.save(*decider.finish())
    return worlds

play(OPERATOR)
summaries.catch_up()
"""


def _seconds(request: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    request(*arguments)
    return time.perf_counter() - started


def _caught_up(site: Site) -> None:
    eventually(lambda: not site.stale(), seconds=300, pause=0.25)


def _officials(site: Site, token: str) -> Iterator[tuple[str, str]]:
    last = site.api(f"championships/worlds/stages/{PLAYED + 1}/", token=token)
    ruling = {"kind": "disqualified", "championship": "worlds", "reason": "Overweight"}
    turns = []
    for heat in last["heats"][:3]:
        seated = [seat["duellist"] for seat in heat["seats"]]
        sheet = [{"name": who["name"], "place": place} for place, who in enumerate(seated, 1)]
        duel = {"championship": "worlds", "round": str(PLAYED + 1), "name": heat["name"]}
        recording = _seconds(site.api, "duels/", duel | {"sheet": sheet}, token)
        _caught_up(site)
        draft = ruling | {"duellist": seated[0]["slug"]}
        preview = _seconds(site.api, "rulings/preview/", draft, token)
        turns.append((recording, preview, _seconds(site.get, "/championships/worlds/ranks/")))
    names = ("Recording one heat", "A ruling's preview", "The rank chart")
    for name, times in zip(names, zip(*turns, strict=True), strict=True):
        yield name, f"{1000 * statistics.median(times):.0f}"


@contextmanager
def _visitors(site: Site, patience: float) -> Iterator[None]:
    over, asked, address = threading.Event(), itertools.count(), urlsplit(site.url)

    def visit() -> None:
        while not over.is_set():
            n, leaving = next(asked), time.monotonic() + patience
            path = f"/championships/worlds/results.xlsx?after_round={PLAYED - n % PLAYED}&n={n}"
            with socket.create_connection((address.hostname, address.port), 0.1) as browser:
                browser.sendall(f"GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
                while not over.is_set() and time.monotonic() < leaving:
                    with suppress(TimeoutError):
                        if not browser.recv(2**20):
                            break

    threads = [threading.Thread(target=visit) for _ in range(VISITORS)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        over.set()
        for thread in threads:
            thread.join()


def _p95_of_taps(site: Site, token: str) -> str:
    hit, times = {"play": "hit", "duellist": NAMES[0], "target": NAMES[1], "turn": 1}, []
    ending = time.monotonic() + SECONDS
    while time.monotonic() < ending:
        time.sleep(0.1)
        tap = {"id": f"t{secrets.token_hex(8)}", "play": hit}
        try:
            times.append(1000 * _seconds(site.api, "live/cup-heat/taps/", tap, token))
        except TimeoutError:
            times.append(60_000)
    return f"{sorted(times)[len(times) * 95 // 100]:.0f}"


def _scorer(site: Site, token: str) -> Iterator[tuple[str, str]]:
    site.api("clubs/", {"name": "Club"}, token)
    site.api("championships/", {"club": "club", "name": "Cup"}, token)
    duel = {"championship": "cup", "name": "Heat", "scale": "nova", "counts_shots": True}
    site.api("live/", duel | {"entrants": [{"name": who} for who in NAMES]}, token)
    _caught_up(site)
    yield "A play on an idle site, p95", _p95_of_taps(site, token)
    for what, patience in (("hang up", 1), ("wait", SECONDS)):
        with _visitors(site, patience):
            p95 = _p95_of_taps(site, token)
        yield f"A play while {VISITORS} visitors ask for workbooks and {what}, p95", p95


def measure(site: Site) -> None:
    """`site` is empty, and is not being served."""
    site.run("migrate")
    token = site.token()
    site.python(FILL)
    site.serve()
    rows = itertools.chain(_officials(site, token), _scorer(site, token))
    table((f"With {ENTRANTS:,} entrants", "ms"), rows)
    print(f"The web process's peak memory was {peak_megabytes(site)} MB.\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "site"))) as empty:
        measure(empty)
