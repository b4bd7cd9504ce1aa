"""python -m benchmarks.plays: what a duel's pages and plays cost, at 100 actions and at 3,000.

Both duels are at full depth: see `long_fight`. Each figure is the median of whole HTTP requests to
`serve`, one at a time, and the two duels take turns. In a round a car fires, each page is fetched
once, a scorer taps a checkpoint, and the shot is undone. So no page comes from a cache, and the
duels hardly grow. Pages are fetched by a visitor, and the console by a referee.

All is then measured again after a ruling has voided each duel's first hit, which puts every later
action in question. The ruling itself is timed once, since it decides all of those again.
"""

import secrets
import statistics
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.long_duels import act, add_long_duel
from benchmarks.serving import new_sessions, new_token, serving
from benchmarks.timing import table
from tests.processes import Site

LENGTHS, ROUNDS = (100, 3_000), 9
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

_PAGES = {
    "Duel page": "/duels/{}/",
    "Arena page": "/duels/{}/arena/",
    "Projector": "/duels/{}/projector/",
    "`live/SLUG/`": "/api/v1/live/{}/",
}


class Table:
    """One duel, with the milliseconds that each kind of request has taken."""

    def __init__(self, site: Site, token: str, cookie: str, slug: str) -> None:
        self.site, self.token, self.cookie, self.slug = site, token, cookie, slug
        self.times: dict[str, list[float]] = {}
        # Nobody has fired in the first phase of a new turn.
        while (state := act(site, token, slug))["phase"] != 1:
            pass
        self.firer, self.target, *_ = (car["duellist"] for car in state["vehicles"])

    def play_round(self, suffix: str = "") -> None:
        actions = f"fights/{self.slug}/actions/"
        shot = {"do": "fire", "who": self.firer, "target": self.target, "mounts": [0], "range": 2}
        with self._timed(f"An action{suffix}"):
            fired = self.site.api(actions, {"action": shot, "roll_rest": True}, self.token)
        for name, path in _PAGES.items():
            with self._timed(f"{name}{suffix}"):
                self.site.get(path.format(self.slug))
        with self._timed(f"Referee's console{suffix}"):
            self._open_console()
        play = {"play": "checkpoint", "duellist": self.firer}
        with self._timed(f"A play{suffix}"):
            tap = {"id": f"t{secrets.token_hex(8)}", "play": play}
            self.site.api(f"live/{self.slug}/taps/", tap, self.token)
        with self._timed(f"An undo{suffix}"):
            self.site.api(f"{actions}{fired['latest']['entry']}/undo/", {}, self.token)

    def void_first_hit(self) -> None:
        plays = self.site.api(f"live/{self.slug}/plays/")["results"]
        entry = next(one["entry"] for one in plays if one["play"] == "hit")
        ruling = {"kind": "play_voided", "duel": self.slug, "entry": entry, "reason": "Out of arc"}
        with self._timed("The ruling that voids the first hit"):
            self.site.api("rulings/", ruling, self.token)

    def _open_console(self) -> None:
        address = f"{self.site.url}/duels/{self.slug}/referee/"
        request = urllib.request.Request(address, headers={"Cookie": self.cookie})
        with _DIRECT.open(request, timeout=60) as response:
            assert response.url == address, "The referee is not signed in."
            response.read()

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.times.setdefault(name, []).append(1000 * (time.perf_counter() - started))


def _rows(tables: list[Table]) -> Iterator[list[str]]:
    for one in tables * ROUNDS:
        one.play_round()
    for one in tables:
        one.void_first_hit()
    for one in tables * ROUNDS:
        one.play_round(", after that")
    for name in tables[0].times:
        short, long = (statistics.median(one.times[name]) for one in tables)
        yield [name, f"{short:.0f}", f"{long:.0f}", f"{long / short:.1f}"]


def measure(site: Site) -> None:
    """It adds two clubs to the site, and serves it."""
    token, cookie = new_token(site), f"sessionid={new_sessions(site, 1, administrators=True)[0]}"
    slugs = [add_long_duel(site, length) for length in LENGTHS]
    with serving(site):
        tables = [Table(site, token, cookie, slug) for slug in slugs]
        table(("", *(f"{length:,} actions, ms" for length in LENGTHS), "Times"), _rows(tables))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "site"))) as site:
        site.run("verify")
        measure(site)


if __name__ == "__main__":
    main()
