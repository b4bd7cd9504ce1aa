"""A room of tables that score while spectators watch, all from one address and with the usual
throttles. It adds a club to the site."""

import asyncio
import re
import secrets
import statistics
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from benchmarks.serving import Browser, Reply, new_token, serving, settled
from benchmarks.timing import table
from tests.processes import Site

TABLES, SPECTATORS, SECONDS, CHAMPIONSHIPS, SEATS = 50, 500, 60, 5, 8
_POLL = re.compile(rb'hx-get="([^"]+/since/(\d+)/)"\s+hx-trigger="every (\d+)s"')
_SEEN, _LINGER = "From a play until a spectator sees it", 15
_THROTTLES = {"DUELMASTER_ANONYMOUS_RATE": "", "DUELMASTER_ACCOUNT_RATE": ""}


class Duel(NamedTuple):
    slug: str
    entrants: list[str]
    authorization: str


@dataclass
class Log:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)

    async def ask(self, who: str, browser: Browser, path: str, body: object = None) -> Reply | None:
        """Follows a redirect. Anything but success is an error."""
        try:
            reply = await browser.ask(path, body)
            if reply.status == 302:
                reply = await browser.ask(reply.headers["location"])
        except (OSError, EOFError):
            reply = None
        if reply and reply.status in (200, 204):
            return reply
        self.errors[who] += 1
        return None


async def _score(site: Site, log: Log, duel: Duel, number: int, start: float) -> None:
    """A play is timed from when it was due, so one that waits behind another is late."""
    dice = Random(number)
    with closing(Browser(site, duel.authorization)) as console:
        for second in range(SECONDS):
            who, target = dice.sample(duel.entrants, 2)
            kind = "kill" if second == SECONDS - 1 else dice.choice(("shot", "hit"))
            play = {"play": kind, "duellist": who, "target": target, "turn": second // 3 + 1}
            due = start + second + number / TABLES
            await asyncio.sleep(due - time.monotonic())
            tap = {"id": f"t{secrets.token_hex(8)}", "play": play}
            await log.ask("Plays", console, f"/api/v1/live/{duel.slug}/taps/", tap)
            log.seconds["Plays"].append(time.monotonic() - due)


async def _watch(site: Site, log: Log, page: bytes, spectator: int, start: float) -> None:
    """As htmx does: at the page's own interval, which starts again when the page is replaced.

    It stays until it has seen the last play.
    """
    due, scored = start + Random(spectator).random(), start + spectator % TABLES / TABLES
    address, first, interval = _poll_in(page)
    seen = 0
    with closing(Browser(site)) as browser:
        while seen < SECONDS and due < start + SECONDS + _LINGER:
            await asyncio.sleep(due - time.monotonic())
            reply = await log.ask("Polls", browser, address)
            log.seconds["Polls"].append((now := time.monotonic()) - due)
            if reply and reply.body:
                address, version, interval = _poll_in(reply.body)
                log.seconds[_SEEN] += [now - scored - play for play in range(seen, version - first)]
                seen, due = version - first, now
            due = max(due + interval, now)
    log.errors[_SEEN] += SECONDS - seen


def _poll_in(page: bytes) -> tuple[str, int, int]:
    found = _POLL.search(page)
    assert found, "The duel's page no longer polls."
    return found[1].decode(), int(found[2]), int(found[3])


async def _room(site: Site, duels: list[Duel]) -> Log:
    log, pages = Log(), [site.get(f"/duels/{duel.slug}/") for duel in duels]
    start = time.monotonic() + 0.5
    await asyncio.gather(
        *(_score(site, log, duel, number, start) for number, duel in enumerate(duels)),
        *(_watch(site, log, pages[n % TABLES], n, start) for n in range(SPECTATORS)),
    )
    return log


def _begin(site: Site, token: str, season: str, number: int) -> Duel:
    names = [f"driver-{(number * 3 + seat) % 40}" for seat in range(SEATS)]
    heading = {"championship": season, "name": f"Table {number}", "counts_shots": True}
    body = heading | {"scale": "nova", "entrants": [{"name": name} for name in names]}
    slug = site.api("live/", body | {"another": True}, token)["slug"]
    secret = site.api(f"live/{slug}/passes/", {}, token)["secret"]
    return Duel(slug, names, f"Pass {secret}")


def _evening(site: Site, token: str, club: str) -> tuple[Log, list[object]]:
    """What was asked, and the standings once every duel is closed."""
    seasons = [
        site.api("championships/", {"club": club, "name": secrets.token_hex(4)}, token)["slug"]
        for _ in range(CHAMPIONSHIPS)
    ]
    duels = [_begin(site, token, seasons[n % CHAMPIONSHIPS], n) for n in range(TABLES)]
    paths = [f"championships/{season}/standings/" for season in seasons]
    for path in paths:
        settled(site, path)
    log = asyncio.run(_room(site, duels))
    for duel in duels:
        site.api(f"live/{duel.slug}/close/", {}, token)
    columns = ("duellist", "rank", "points", "duels", "wins", "kills")
    return log, [[[row[key] for key in columns] for row in settled(site, path)] for path in paths]


def measure(site: Site) -> None:
    token, club, rows, standings = new_token(site), "", [], []
    for processes in (1, 2):
        with serving(site, processes, processes, **_THROTTLES):
            club = club or site.api("clubs/", {"name": secrets.token_hex(4)}, token)["slug"]
            log, tables = _evening(site, token, club)
        standings.append(tables)
        for who, seconds in sorted(log.seconds.items()):
            cuts = statistics.quantiles(seconds, n=20)
            times = (f"{1000 * cuts[at]:,.0f}" for at in (9, 18))
            rows.append([who, processes, f"{len(seconds):,}", log.errors[who], *times])
    headings = ("Web processes and workers", "Count", "Errors", "Median, ms", "95th percentile, ms")
    table((f"{TABLES} tables, {SPECTATORS} spectators, {SECONDS} s", *headings), rows)
    assert all(standings[0]), "A table is empty."
    assert standings[0] == standings[1], "Two web processes and workers gave different tables."
    print("Two web processes and two workers gave the same standings as one.\n")
