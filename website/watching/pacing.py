"""In a busy room spectators' pages are redrawn in turn, so that plays do not wait behind them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from threading import Lock
from time import monotonic

from django.http import HttpResponse

from eventlog import counters

# For each process. Until more pages than this are changing, none is held back.
QUIET_ROOM = 10
# Turns are so many drawings apart, within these seconds: on a slow machine, drawing gives way.
_DRAWINGS_APART, _CLOSEST, _FURTHEST = 4, 0.05, 0.25
_FORGOTTEN_AFTER = 10
_EAGER = b'hx-trigger="every 1s"'


@dataclass
class _Page:
    asked: float = 0
    turn: float = 0
    # The site's epoch, the duel's version, and the page as it then was.
    drawn: tuple[int, int, bytes] = (0, 0, b"")

    def is_watched(self, now: float) -> bool:
        return now - max(self.asked, self.turn) < _FORGOTTEN_AFTER


class Pacer:
    def __init__(self) -> None:
        self._pages: dict[str, _Page] = {}
        self._lock, self._drawing = Lock(), Lock()
        self._next_turn = self._cost = 0.0

    def seconds(self, address: str) -> int:
        """Until the page's turn. Asking sooner would only put polls ahead of plays."""
        return max(1, ceil(self._pages.get(address, _Page()).turn - monotonic()))

    def answer(
        self, address: str, seen: int, latest: int, draw: Callable[[], HttpResponse]
    ) -> HttpResponse | None:
        """For a visitor whose page is out of date: a newer one, or 204. None in a quiet room."""
        now = monotonic()
        with self._lock:
            self._pages = {key: page for key, page in self._pages.items() if page.is_watched(now)}
            page = self._pages.setdefault(address, _Page())
            page.asked = now
            if len(self._pages) <= QUIET_ROOM:
                return None
            page.turn = page.turn or self._book(now)
        epoch = counters.read(counters.EPOCH)
        wanted = now >= page.turn and page.drawn[:2] != (epoch, latest)
        if wanted and self._drawing.acquire(blocking=False):
            try:
                if (response := draw()).status_code != 200:
                    return response
                page.drawn, done = (epoch, latest, response.content), monotonic()
                with self._lock:
                    self._cost += (done - now - self._cost) / 8
                    page.turn = self._book(done)
            finally:
                self._drawing.release()
        then, version, content = page.drawn
        # A page from before a name was hidden is never sent.
        if then != epoch or version <= seen:
            return HttpResponse(status=204)
        trigger = _EAGER.replace(b"1", b"%d" % self.seconds(address))
        return HttpResponse(content.replace(_EAGER, trigger))

    def _book(self, now: float) -> float:
        """Spaced turns also spread the polls, which would otherwise all come in one second."""
        turn = max(now, self._next_turn)
        self._next_turn = turn + min(max(_DRAWINGS_APART * self._cost, _CLOSEST), _FURTHEST)
        return turn
