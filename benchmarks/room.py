"""Tables that score while people watch. Each client does what its page does in a browser."""

import asyncio
import json
import re
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Coroutine, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from benchmarks.serving import Browser, Reply
from tests.processes import Site

PLAYS, SEEN, ON_CONSOLE = "plays", "seen", "on console"
_SEATS, _LINGER = 8, 15
_LISTENING = re.compile(r'data-address="([^"]+)"\s+data-basis="(\w+)"\s+data-version="(\d+)"')


class Table(NamedTuple):
    """`write` gives the body of the scorer's nth request, which goes to `path`."""

    slug: str
    path: str
    authorization: str
    write: Callable[[int], object]


@dataclass
class Room:
    """A play is timed from when it was due, so one that waits behind another is late."""

    site: Site
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    # For each duel, when the play that made each version was due.
    _due: dict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    # For each watcher: what it measures, its duel, and each version with when it was shown.
    _shown: list[tuple[str, str, list[tuple[int, float]]]] = field(default_factory=list)

    async def run(
        self, tables: list[Table], watchers: Iterable[Coroutine[Any, Any, None]], plays: int
    ) -> None:
        """Once everyone is watching, each table scores a play a second, spread over the second."""
        watching = []
        for watcher in watchers:
            watching.append(asyncio.create_task(watcher))
            await asyncio.sleep(0.01)
        await self._until(lambda: all(shown for _, _, shown in self._shown))
        start = time.monotonic() + 0.5
        await asyncio.gather(
            *(self._score(one, start + at / len(tables), plays) for at, one in enumerate(tables))
        )
        await self._until(lambda: not any(self._unseen(*one[1:]) for one in self._shown))
        for task in watching:
            if not task.cancel():
                task.result()
        for what, slug, shown in self._shown:
            self.errors[what] += self._unseen(slug, shown)
            for version, due in self._due[slug].items():
                self.seconds[what] += [at - due for seen, at in shown if seen >= version][:1]

    async def spectate(self, slug: str, page: str = "", session: str = "") -> None:
        """As live.js does. A play is seen when the parts or the page that show it have come."""
        self._shown.append((SEEN, slug, shown := []))
        with closing(Browser(self.site, session=session)) as browser:
            address, basis, _ = await self._fetch(browser, f"/duels/{slug}/{page}")
            async for version, data in Browser(self.site, session=session).listen(address):
                message = json.loads(data)
                if message["basis"] != basis or not message["parts"]:
                    _, basis, version = await self._fetch(browser, f"/duels/{slug}/{page}")
                shown.append((version, time.monotonic()))

    async def console(self, table: Table) -> None:
        self._shown.append((ON_CONSOLE, table.slug, shown := []))
        secret = table.authorization.removeprefix("Pass ")
        async for version, _ in Browser(self.site).listen(f"/score/{secret}/events/"):
            shown.append((version, time.monotonic()))

    async def _score(self, table: Table, start: float, plays: int) -> None:
        with closing(Browser(self.site, table.authorization)) as scorer:
            for number in range(plays):
                await asyncio.sleep((due := start + number) - time.monotonic())
                reply = await self._ask(PLAYS, scorer, table.path, table.write(number))
                self.seconds[PLAYS].append(time.monotonic() - due)
                if reply:
                    answer = json.loads(reply.body)
                    self._due[table.slug][answer.get("live", answer)["version"]] = due

    async def _fetch(self, browser: Browser, path: str) -> tuple[str, str, int]:
        found = _LISTENING.search((await browser.ask(path)).body.decode())
        assert found, f"{path} does not listen."
        return found[1], found[2], int(found[3])

    async def _ask(self, who: str, browser: Browser, path: str, body: object) -> Reply | None:
        try:
            if (reply := await browser.ask(path, body)).status == 200:
                return reply
        except (OSError, EOFError):
            pass
        self.errors[who] += 1
        return None

    def _unseen(self, slug: str, shown: list[tuple[int, float]]) -> int:
        return sum(not shown or version > shown[-1][0] for version in self._due[slug])

    async def _until(self, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _LINGER
        while not is_done() and time.monotonic() < deadline:
            await asyncio.sleep(0.1)


def begin_table(site: Site, token: str, championship: str, number: int, plays: int) -> Table:
    """Eight cars on the NOVA scale, scored by pass. The last play is a kill."""
    names = [f"driver-{(number * 3 + seat) % 40}" for seat in range(_SEATS)]
    heading = {"championship": championship, "name": f"Table {number}", "counts_shots": True}
    body = heading | {"scale": "nova", "entrants": [{"name": name} for name in names]}
    slug = site.api("live/", body | {"another": True}, token)["slug"]
    secret = site.api(f"live/{slug}/passes/", {}, token)["secret"]
    # A console names entrants by id.
    dice, ids = (
        Random(number),
        [one["id"] for one in site.api(f"live/{slug}/", token=token)["entrants"]],
    )

    def tap(nth: int) -> object:
        who, target = dice.sample(ids, 2)
        kind = "kill" if nth == plays - 1 else dice.choice(("shot", "hit"))
        play = {"play": kind, "duellist": who, "target": target, "turn": nth // 3 + 1}
        return {"id": f"t{secrets.token_hex(8)}", "play": play}

    return Table(slug, f"/api/v1/live/{slug}/taps/", f"Pass {secret}", tap)
