"""In a busy room spectators' pages are redrawn in turn, so that plays do not wait behind them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from threading import Lock
from time import monotonic

from django.http import HttpResponse

from eventlog import counters

# For each process. Until more pages than this are changing, none is held back.
DRAWS_A_SECOND = 10
_FORGOTTEN_AFTER = 10
_EAGER = b'hx-trigger="every 1s"'


@dataclass
class _Page:
    asked: float = 0
    due: float = 0
    # The site's epoch, the duel's version, and the page as it then was.
    drawn: tuple[int, int, bytes] = (0, 0, b"")


class Pacer:
    def __init__(self) -> None:
        self._pages: dict[str, _Page] = {}
        self._lock, self._drawing = Lock(), Lock()
        self._rested = 0.0

    @property
    def seconds(self) -> int:
        """Between a page's turns. Asking more often would only put polls ahead of plays."""
        return ceil(len(self._pages) / DRAWS_A_SECOND)

    def _trigger(self) -> bytes:
        return _EAGER.replace(b"1", b"%d" % self.seconds)

    def answer(
        self, address: str, seen: int, latest: int, draw: Callable[[], HttpResponse]
    ) -> HttpResponse | None:
        """For a visitor whose page is out of date: a newer one, or 204. None in a quiet room."""
        now = monotonic()
        with self._lock:
            self._pages = {k: p for k, p in self._pages.items() if now - p.asked < _FORGOTTEN_AFTER}
            page = self._pages.setdefault(address, _Page())
            page.asked, changing = now, len(self._pages)
        if changing <= DRAWS_A_SECOND:
            return None
        epoch = counters.read(counters.EPOCH)
        wanted = now >= max(page.due, self._rested) and page.drawn[:2] != (epoch, latest)
        if wanted and self._drawing.acquire(blocking=False):
            try:
                if (response := draw()).status_code != 200:
                    return response
                done = monotonic()
                page.drawn = epoch, latest, response.content.replace(_EAGER, self._trigger())
                page.due = done + changing / DRAWS_A_SECOND
                # On a machine that cannot keep up, it is the drawing that gives way.
                self._rested = done + (done - now)
            finally:
                self._drawing.release()
        then, version, content = page.drawn
        # A page from before a name was hidden is never sent.
        return (
            HttpResponse(content) if then == epoch and version > seen else HttpResponse(status=204)
        )
