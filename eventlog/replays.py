"""The replays that a process keeps, so that the next reader or writer of a stream resumes.

Nothing here is trusted. `store` checks a kept history against the log each time that it is used.
"""

import threading
from collections import OrderedDict
from typing import Any
from weakref import WeakValueDictionary

from eventlog.milestones import Milestones
from eventlog.streams import History

# In events, of which one at full depth takes about 2 KB.
# Each stream counts as some more, for the state that even a short one has.
MOST_WRITTEN, MOST_READ, _EACH_STREAM = 35_000, 15_000, 200


class _Shelf:
    """When it is full, the stream that has gone unused the longest makes room."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.streams: OrderedDict[str, Milestones[History[Any]]] = OrderedDict()

    def put(self, stream: str, kept: Milestones[History[Any]]) -> None:
        self.streams[stream] = kept
        excess = sum(map(_size, self.streams.values())) - self.room
        while excess > 0 and len(self.streams) > 1:
            excess -= _size(self.streams.popitem(last=False)[1])


def _size(kept: Milestones[History[Any]]) -> int:
    """With a hidden name in it, a stream is kept twice: as stored, and as shown."""
    copies = 2 if kept.newest_first()[0].screened.version else 1
    return _EACH_STREAM + copies * kept.version


class Replays:
    """Streams that this process writes have a shelf of their own, which no crawler can fill."""

    def __init__(self, most_written: int = MOST_WRITTEN, most_read: int = MOST_READ) -> None:
        self._written, self._read = _Shelf(most_written), _Shelf(most_read)
        self._lock = threading.Lock()
        self._folding: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()

    def of(self, stream: str) -> list[History[Any]]:
        """Newest first. Other threads have them too, so they may only be copied."""
        with self._lock:
            for shelf in (self._written, self._read):
                if kept := shelf.streams.get(stream):
                    shelf.streams.move_to_end(stream)
                    return kept.newest_first()
        return []

    def take(self, stream: str) -> History[Any] | None:
        """For a kind of stream that cannot be copied. Nobody else has it until it is kept again."""
        with self._lock:
            kept = self._remove(stream)
        return kept.newest_first()[0] if kept else None

    def keep(self, history: History[Any], *, written: bool = False) -> None:
        with self._lock:
            written = written or history.stream in self._written.streams
            kept = self._remove(history.stream) or Milestones()
            kept.add(history.version, history)
            (self._written if written else self._read).put(history.stream, kept)

    def forget(self, stream: str) -> None:
        with self._lock:
            self._remove(stream)

    def lock_for(self, stream: str) -> threading.Lock:
        """Held while a stream is replayed, so that those who need the same replay do it once."""
        with self._lock:
            return self._folding.setdefault(stream, threading.Lock())

    def _remove(self, stream: str) -> Milestones[History[Any]] | None:
        return self._written.streams.pop(stream, None) or self._read.streams.pop(stream, None)
