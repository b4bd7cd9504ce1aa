"""Kinds of stream, and one stream's replayed history."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from django.db.models import Model

from eventlog import codec, showing
from eventlog.milestones import Milestones
from rules_engine.core.event import Event

S = TypeVar("S")


class Entry(msgspec.Struct, frozen=True, gc=False):
    event: Event
    position: int
    recorded_at: str
    actor: str


class Mark(NamedTuple):
    """One thing that a worker must work out again.

    `change` tells a summary that can resume what has changed. With none, it starts from nothing.
    """

    summary: str
    key: str
    change: str = ""


@dataclass(frozen=True, eq=False)
class StreamKind(Generic[S]):
    """How one kind of stream is folded and projected.

    `rows` is a pure function from a history to all of that stream's rows. `tables` names, for each
    model among them, the column that holds the stream's id. `stale` is given every row that came
    or went, and says which summaries that outdates.

    If the rows also depend on something outside the stream, `given` looks that up for a batch, and
    `rows` takes it as well. Whoever changes it must then call `Writer.reproject`, unless
    `moved_by` names the streams: it is shown all that a command is about to save. `reads` are
    the kinds whose rows `given` looks at. They are always projected first.

    A kind that many read while it is being written has a `copy`, which lets them share one replay.
    It gives a state that can evolve apart from the original, and has nothing left to work out.
    """

    name: str
    events: tuple[type[Event], ...]
    start: Callable[[], S]
    evolve: Callable[[S, Event], None]
    tables: Mapping[type[Model], str]
    rows: Callable[..., Iterable[Model]]
    stale: Callable[[Any], Iterable[Mark]] = lambda row: ()
    given: Callable[[Sequence["History[S]"]], Any] | None = None
    moved_by: Callable[[Sequence["History[Any]"]], Iterable[str]] | None = None
    reads: tuple["StreamKind[Any]", ...] = ()
    copy: Callable[[S], S] | None = None

    def stream(self, id: str) -> str:
        return f"{self.name}:{id}"

    def new(self) -> "History[S]":
        return History(self, new_id(), self.start())


@dataclass(eq=False)
class History(Generic[S]):
    """A stream as replayed. Events given to `add` are in `state` at once, and stored later."""

    kind: StreamKind[S]
    id: str
    state: S
    entries: list[Entry] = field(default_factory=list)
    hash: str = ""
    pending: list[Event] = field(default_factory=list)
    # What a screen has made of it lately. Its copies share this.
    screened: Milestones[Any] = field(default_factory=Milestones)
    # As it was when it was recalled, if its kind can be copied. Other threads have this too.
    as_recalled: "History[S] | None" = None

    @property
    def stream(self) -> str:
        return self.kind.stream(self.id)

    @property
    def version(self) -> int:
        return len(self.entries)

    def copy(self) -> "History[S]":
        if not self.kind.copy:
            raise TypeError(f"A {self.kind.name} cannot be copied.")
        state = self.kind.copy(self.state)
        entries, pending = self.entries.copy(), self.pending.copy()
        return replace(self, state=state, entries=entries, pending=pending, as_recalled=None)

    def add(self, events: Iterable[Event]) -> "History[S]":
        for event in map(codec.as_stored, events):
            for restore in showing.RESTORERS:
                event = restore(self, event)
            self.kind.evolve(self.state, event)
            self.pending.append(event)
        return self


# In the order of projection: each comes after those that it reads.
KINDS: dict[str, StreamKind[Any]] = {}


def register(*kinds: StreamKind[Any]) -> None:
    for kind in kinds:
        register(*kind.reads)
        KINDS[kind.name] = kind
        codec.register(kind.events)


def new_id() -> str:
    return secrets.token_hex(10)
