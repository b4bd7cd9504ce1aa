"""The record that says how one type of event is told, and how it is taken back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

from django.urls import reverse

from eventlog.operations import Caller
from rules_engine.core.event import Event
from rules_engine.core.text import and_list
from tournaments.changes.steps import Step, Types

E = TypeVar("E", bound=Event)

# An operation that has been given all but its caller.
Undo = Callable[[Caller], object]


class Instead(NamedTuple):
    """Why there is no Undo, or where to go for it."""

    advice: str
    url: str = ""


class Weight(IntEnum):
    """One command can store many events. Only its weightiest are told, and undone."""

    SLIGHT = 0
    MINOR = 1
    USUAL = 2
    MAJOR = 3
    WHOLE = 4
    IMPORT = 5


@dataclass(frozen=True)
class Words(Generic[E]):
    event: type[E]
    # What its author did, such as "renamed Tex to Tess".
    says: Callable[[Step[E]], str]
    undo: Callable[[Step[E]], Undo | Instead] | None = None
    # The events that set the same thing. A later one that stands means it has changed since.
    rivals: Types = ()
    # The fields that say which thing that is, where one stream has many.
    per: tuple[str, ...] = ()
    # For a change whose undoing and redoing are events of their own.
    undone_by: Types = ()
    weight: Weight = Weight.USUAL
    # For one command that did this many times. It is given the first step, and their number.
    says_of_many: Callable[[Step[E], int], str] | None = None
    # Its undoing is for the whole command, so the first step stands for the rest.
    stands_for_all: bool = False
    # The route of a page of its own that confirms its undoing. Such an operation does slow work
    # before it takes a lock, and checks for itself what has changed since.
    confirmed_at: str = ""
    allowed_when_closed: bool = False

    def has_changed(self, step: Step[E]) -> bool:
        which = {field: getattr(step.event, field) for field in self.per}
        types: Types = (self.event, *self.rivals)
        if step.later_changes(*types, **which):
            return step.is_overtaken(*types, **which)
        # Its own command may have gone on to change it.
        return bool(step.latest(*types, **which) != step.event)


@dataclass(frozen=True)
class Untold:
    """Events that are left out on purpose."""

    why: str
    events: Sequence[type[Event]]


Subject = Sequence[Words[Any] | Untold]


def on_page(advice: str, route: str) -> Callable[[Step[Any]], Instead]:
    """The route takes the slug of what the stream is about."""
    return lambda step: Instead(advice, reverse(route, args=[step.row.slug]))


def listed(phrases: Sequence[str], most: int = 6) -> str:
    if len(phrases) > most:
        phrases = [*phrases[: most - 1], f"{len(phrases) - most + 1:,} more"]
    return and_list(phrases, most) or "nothing"


def at_desk(advice: str, row: Any) -> Instead:
    page = f"admin:tournaments_{row._meta.model_name}_change"
    return Instead(advice, reverse(page, args=[row.pk]))
