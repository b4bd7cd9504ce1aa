"""What one command did to each stream that it wrote to."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from eventlog import store
from eventlog.streams import KINDS, History, S
from rules_engine.core.event import CommandSpan, Event
from rules_engine.core.removal import Removed, Restored

E = TypeVar("E", bound=Event)


@dataclass(eq=False)
class Footprint(Generic[S]):
    """`history` is the stream as it is now. The states are replayed only if they are asked for."""

    history: History[S]
    span: CommandSpan

    @cached_property
    def events(self) -> list[Event]:
        first, last = self.span
        return [entry.event for entry in self.history.entries if first <= entry.position <= last]

    @cached_property
    def later(self) -> list[Event]:
        return [entry.event for entry in self.history.entries if entry.position > self.span.last]

    @cached_property
    def before(self) -> S:
        return self._up_to(self.span.first - 1)

    @cached_property
    def after(self) -> S:
        return self._up_to(self.span.last)

    @property
    def brought(self) -> bool:
        """The command began the stream, or restored it."""
        return self.history.entries[0].position >= self.span.first or bool(self.of_type(Restored))

    @property
    def removed(self) -> bool:
        return bool(self.of_type(Removed))

    def of_type(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def _up_to(self, position: int) -> S:
        kind = self.history.kind
        state = kind.start()
        for entry in self.history.entries:
            if entry.position <= position:
                kind.evolve(state, entry.event)
        return state


def footprints_in(span: CommandSpan, but: Iterable[str] = ()) -> dict[str, Footprint[Any]]:
    """By stream, in the order in which the streams began."""
    ids: dict[str, list[str]] = {}
    for stream in store.streams_between(span.first - 1, span.last).difference(but):
        kind, _, id = stream.partition(":")
        ids.setdefault(kind, []).append(id)
    found = (one for kind, own in ids.items() for one in store.load_many(KINDS[kind], own).values())
    in_order = sorted(found, key=lambda history: history.entries[0].position)
    return {history.stream: Footprint(history, span) for history in in_order}
