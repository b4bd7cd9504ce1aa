"""Python runs one thread at a time, so a busy lane would slow every query of a play."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from time import monotonic

# Several plays' worth. An import, or a write that waits for a lock, is not waited out.
_LONGEST_PAUSE = 0.1


class RightOfWay:
    """A lane pauses while writes are being made, for at most half of its time."""

    def __init__(self) -> None:
        self._writes = 0
        self._clear = Event()
        self._clear.set()
        # How long the lane may yet pause, and when that was worked out.
        self._allowance, self._since = _LONGEST_PAUSE, monotonic()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Only the event loop calls this, so the count needs no lock."""
        self._writes += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._writes -= 1
            if not self._writes:
                self._clear.set()

    def give_way(self) -> None:
        """The lane's thread calls this at each stopping point. It earns a pause by working."""
        if self._clear.is_set():
            return
        began = monotonic()
        allowance = min(_LONGEST_PAUSE, self._allowance + began - self._since)
        # Many short pauses would cost the lane more than they gave the writes.
        if allowance >= _LONGEST_PAUSE / 10:
            self._clear.wait(allowance)
            self._since = monotonic()
            self._allowance = allowance - (self._since - began)
