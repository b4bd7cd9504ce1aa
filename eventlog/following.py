"""What has changed since a process last looked. It reads the database, so it needs no broker."""

from collections.abc import Collection
from dataclasses import dataclass

from eventlog import counters, store
from eventlog.database import batched
from eventlog.models import Counter, Publication
from eventlog.streams import Mark


@dataclass(frozen=True)
class Changes:
    """The streams that have grown, and the summaries that were published again."""

    streams: set[str]
    summaries: set[Mark]
    # After a new epoch any page may differ, as when a name is hidden.
    everything: bool

    def touch(self, streams: Collection[str], summaries: Collection[Mark]) -> bool:
        is_apart = self.streams.isdisjoint(streams) and self.summaries.isdisjoint(summaries)
        return self.everything or not is_apart


class Bookmark:
    """Positions are gapless and in commit order, so no event can slip in behind one."""

    def __init__(self) -> None:
        self._epoch: int | None = None
        self._position = 0
        self._editions: dict[Mark, int] = {}

    def advance(self, summaries: Collection[Mark] = ()) -> Changes:
        """Of the summaries, only those that are named are looked at."""
        now = dict(Counter.objects.values_list("name", "value"))
        epoch, position = now[counters.EPOCH], now[counters.POSITION]
        everything = epoch != self._epoch
        streams = set()
        if position != self._position and not everything:
            streams = store.streams_between(self._position, position)
        editions = _editions(summaries)
        published = {mark for mark in editions if editions[mark] != self._editions.get(mark)}
        self._epoch, self._position, self._editions = epoch, position, editions
        return Changes(streams, published, everything)


def _editions(summaries: Collection[Mark]) -> dict[Mark, int]:
    found = {}
    for batch in batched(summaries):
        names, keys = {mark.summary for mark in batch}, {mark.key for mark in batch}
        rows = Publication.objects.filter(summary__in=names, key__in=keys)
        for name, key, edition in rows.values_list("summary", "key", "edition"):
            found[Mark(name, key)] = edition
    return found
