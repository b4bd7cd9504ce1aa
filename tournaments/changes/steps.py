"""One event of a change, with as much of its stream as its words and its undoing need."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from duellists.roster.hiding import NameBlanker
from duellists.roster.projection import DUELLIST
from eventlog import codec, showing
from eventlog.database import batched
from eventlog.models import StoredEvent
from rules_engine.core.event import Event
from tournaments.changes.names import Names
from tournaments.changes.plays import NO_PLAYS
from tournaments.changes.undos import Lineage
from tournaments.imports.models import PastImport
from tournaments.imports.projection import IMPORT

E = TypeVar("E", bound=Event, covariant=True)
Types = tuple[type[Event], ...]
# These streams have the id of their owner.
_OWNERS = {"character": "duellist", "docket": "club"}


class _Stored(NamedTuple):
    position: int
    type: str
    schema: int
    payload: str
    command: str


class Command(NamedTuple):
    """What else was stored with a step."""

    streams: set[str]
    last_position: int


class Reading:
    """Reads a club's streams with no replay, so a long duel costs no more than a short one."""

    def __init__(self, club: str) -> None:
        self.club, self.names = club, Names(club)
        self._blanker = NameBlanker.in_club(club) if showing.screen() else None
        self._streams: dict[str, dict[int, _Stored]] = {}

    def step(self, stream: str, position: int, command: Command) -> "Step[Any]":
        event = self._decoded(stream, self._stored(stream)[position])
        return Step(self, stream, position, event, command)

    def blanked(self, text: str) -> str:
        return self._blanker(text) if self._blanker else text

    def latest(
        self, stream: str, types: Types, before: int | None = None, after: int = 0
    ) -> Iterator[Any]:
        """The stream's events of these types, newest first."""
        return (self._decoded(stream, one) for one in self._between(stream, types, before, after))

    def changes_after(
        self, stream: str, types: Types, after: int, fields: dict[str, object]
    ) -> Counter[str]:
        """The later commands that stored such an event. An undo counts under what it undid."""
        commands = {
            one.command
            for one in self._between(stream, types, None, after)
            if not fields or _first([self._decoded(stream, one)], fields)
        }
        return Counter(self._imports.get(one) or Lineage.of(one).original for one in commands)

    def is_first(self, stream: str, position: int) -> bool:
        return position == next(reversed(self._stored(stream)))

    @cached_property
    def _imports(self) -> dict[str, str]:
        """The import that each command made, undid or restored."""
        ids = PastImport.objects.filter(club=self.club).values_list("id", flat=True)
        found: dict[str, str] = {}
        for streams in batched([IMPORT.stream(id) for id in ids]):
            events = StoredEvent.objects.filter(stream__in=streams)
            found.update(events.values_list("command", "stream"))
        return found

    def _between(
        self, stream: str, types: Types, before: int | None, after: int
    ) -> Iterator[_Stored]:
        wanted = {event.TYPE for event in types}
        for stored in self._stored(stream).values():
            if stored.position <= after:
                return
            if stored.type in wanted and (before is None or stored.position < before):
                yield stored

    def _stored(self, stream: str) -> dict[int, _Stored]:
        if stream not in self._streams:
            events = StoredEvent.objects.filter(NO_PLAYS, stream=stream).order_by("-position")
            rows = events.values_list(*_Stored._fields)
            self._streams[stream] = {row[0]: _Stored(*row) for row in rows}
        return self._streams[stream]

    def _decoded(self, stream: str, stored: _Stored) -> Event:
        """A duellist's own words see to a hidden name, since a namesake keeps theirs."""
        blanker = None if stream.startswith(DUELLIST.stream("")) else self._blanker
        payload = blanker.json(stored.payload) if blanker else stored.payload
        return codec.decode(stored.type, stored.schema, payload)


@dataclass
class Step(Generic[E]):
    reading: Reading
    stream: str
    position: int
    event: E
    command: Command

    @property
    def kind(self) -> str:
        """Of what the stream is about."""
        kind = self.stream.partition(":")[0]
        return _OWNERS.get(kind, kind)

    @property
    def id(self) -> str:
        return self.stream.partition(":")[2]

    @property
    def names(self) -> Names:
        return self.reading.names

    @property
    def name(self) -> str:
        return self.names.of(self.kind, self.id)

    @property
    def row(self) -> Any:
        return self.names.row(self.kind, self.id)

    def earlier(self, *types: type[Event], **fields: object) -> Any:
        """The last event before this one that has one of these types, and these fields. Or None."""
        return _first(self.reading.latest(self.stream, types, self.position), fields)

    def following(self, *types: type[Event]) -> list[Any]:
        """The events of these types that its command went on to store in the same stream."""
        end = self.command.last_position + 1
        return list(self.reading.latest(self.stream, types, end, after=self.position))

    def as_left(self, *types: type[Event]) -> Any:
        """Like `earlier`, but up to the end of this step's command."""
        end = self.command.last_position + 1
        return _first(self.reading.latest(self.stream, types, end), {})

    def latest(self, *types: type[Event], **fields: object) -> Any:
        """Like `earlier`, but in the whole stream."""
        return _first(self.reading.latest(self.stream, types), fields)

    def later_changes(self, *types: type[Event], **fields: object) -> Counter[str]:
        return self.reading.changes_after(self.stream, types, self.command.last_position, fields)

    def is_overtaken(self, *types: type[Event], **fields: object) -> bool:
        """Whether a later change stored such an event, and has not been undone.

        Doing the opposite by hand is a change of its own, which an undo must not take back.
        """
        return any(count % 2 for count in self.later_changes(*types, **fields).values())

    @property
    def begins_stream(self) -> bool:
        return self.reading.is_first(self.stream, self.position)


def _first(events: Iterable[Any], fields: dict[str, object]) -> Any:
    fitting = (one for one in events if all(getattr(one, f) == fields[f] for f in fields))
    return next(fitting, None)
