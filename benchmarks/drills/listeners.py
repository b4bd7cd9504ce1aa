"""The web process is killed while programs listen to duels. Each must end with every play, once."""

import asyncio
import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

from benchmarks.drills.faults import kill_children
from benchmarks.drills.load import REMATCH, STARTED, TAPPED, Load, Write
from benchmarks.drills.rigs import CHAMPION, CUP, PATIENCE, Rig
from benchmarks.serving import Browser

# More plays than one event lists, so the last event alone cannot supply them.
_PLAYS = 40
_RETRY_SECONDS = 0.25


@dataclass
class _Listener:
    slug: str
    # The id of each event, and the number of each play, as they came.
    ids: list[int] = field(default_factory=list)
    plays: list[int] = field(default_factory=list)
    connections: int = 0

    @property
    def heard(self) -> int | None:
        return self.ids[-1] if self.ids else None

    async def follow(self, rig: Rig) -> None:
        """As the manual says to: a play is new if its number is past the last event's id."""
        while True:
            self.connections += 1
            with suppress(OSError, EOFError):
                path = f"/api/v1/live/{self.slug}/events/"
                async for event in Browser(rig.site).listen(path, self.heard):
                    recent = (play["entry"] for play in reversed(json.loads(event.data)["recent"]))
                    self.plays += [entry for entry in recent if entry > (self.heard or 0)]
                    self.ids.append(event.id)
            await asyncio.sleep(_RETRY_SECONDS)


def kill_web(rig: Rig, load: Load) -> str:
    tables, count, pause = (1, 10, 0.05) if load.is_quick else (5, 500, 0.25)
    slugs = [_begin(load) for _ in range(tables)]
    listeners = [_Listener(slugs[number % tables]) for number in range(count)]
    asyncio.run(_evening(rig, load, slugs, listeners, pause))
    stored = {slug: _plays_of(rig, slug) for slug in slugs}
    for listener in listeners:
        assert listener.connections > 1, "a listener was never cut off"
        if listener.plays != stored[listener.slug] or listener.ids != sorted(set(listener.ids)):
            load.faults.append(f"Of {stored[listener.slug]}, this was heard: {listener}.")
    return f"{count} listeners, each with {len(stored[slugs[0]])} plays"


async def _evening(
    rig: Rig, load: Load, slugs: list[str], listeners: list[_Listener], pause: float
) -> None:
    following = [asyncio.create_task(listener.follow(rig)) for listener in listeners]
    async with asyncio.timeout(PATIENCE):
        while not all(listener.ids for listener in listeners):
            await asyncio.sleep(0.05)
        for number in range(_PLAYS):
            if number == _PLAYS // 2:
                kill_children(rig.site.web)
            for slug in slugs:
                await asyncio.to_thread(load.write, _award(slug, number))
            await asyncio.sleep(pause)
        last = {slug: rig.api(f"live/{slug}/")["version"] for slug in slugs}
        while any(listener.heard != last[listener.slug] for listener in listeners):
            await asyncio.sleep(0.05)
    for task in following:
        task.cancel()


def _begin(load: Load) -> str:
    name, entrants = f"heard-{secrets.token_hex(4)}", [{"name": "Ada"}, {"name": "Bo"}]
    start = {"championship": CUP, "name": name, "scale": "kills", "entrants": entrants}
    load.write(Write(name, "live/", start | REMATCH, STARTED))
    return f"{CUP}-{name}"


def _award(slug: str, number: int) -> Write:
    play = {"play": "award", "duellist": CHAMPION, "amount": "1"}
    return Write(f"{slug}-{number}", f"live/{slug}/plays/", play, TAPPED)


def _plays_of(rig: Rig, slug: str) -> list[int]:
    return [play["entry"] for play in rig.api(f"live/{slug}/plays/")["results"]]
