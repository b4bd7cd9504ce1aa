"""Who has a lane, and who is next. Waiting is done on the event loop, and holds no thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import NamedTuple

from django.conf import settings

# A browser that has been told to wait comes back in a second. This allows for a poor signal.
_PLACE_KEPT_SECONDS = 20


class _KeptPlace(NamedTuple):
    arrived: float
    until: float


class LaneQueue:
    """First come, first served. Whoever gives up and soon asks again has not lost their place."""

    def __init__(self, name: str) -> None:
        self.thread = ThreadPoolExecutor(1, name)
        self._taken = False
        # When each of them first arrived.
        self._waiting: dict[asyncio.Future[None], float] = {}
        self._kept: dict[object, _KeptPlace] = {}

    async def enter(self, address: object, seconds: float) -> bool:
        """False if the queue is full, or the turn does not come in time. If true, `leave` later."""
        now = monotonic()
        self._kept = {key: place for key, place in self._kept.items() if place.until > now}
        kept = self._kept.pop(address, None)
        if not self._taken:
            self._taken = True
            return True
        if len(self._waiting) >= settings.LANE_PLACES and not kept:
            return False
        called, arrived = asyncio.Future[None](), kept.arrived if kept else now
        self._waiting[called] = arrived
        try:
            await asyncio.wait([called], timeout=seconds)
        except asyncio.CancelledError:
            if called.done():
                self.leave()
            raise
        finally:
            self._waiting.pop(called, None)
        if not called.done():
            self._kept[address] = _KeptPlace(arrived, monotonic() + _PLACE_KEPT_SECONDS)
        return called.done()

    def leave(self) -> None:
        if not self._waiting:
            self._taken = False
            return
        first = min(self._waiting, key=self._waiting.__getitem__)
        del self._waiting[first]
        first.set_result(None)
