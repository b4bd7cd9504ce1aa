"""What every event has in common."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec

from rules_engine.core.errors import Refused

T = TypeVar("T")
Upcaster = Callable[[dict[str, Any]], dict[str, Any]]


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Data that may be stored in an event. Defaults are not stored, so never change one.

    None can be in a cycle, and the collector's visits would take half of a long replay.
    """


class Event(Value, frozen=True):
    """Something that happened.

    `TYPE` is stored, and never changes. To change the fields, append to `UPCASTERS` a function
    from the previous payload to the new one: that raises the schema version by one.
    """

    TYPE: ClassVar[str]
    UPCASTERS: ClassVar[tuple[Upcaster, ...]] = ()

    @classmethod
    def schema(cls) -> int:
        return len(cls.UPCASTERS) + 1


class UnknownEvent(Exception):
    """A stored event that this version cannot read. Skipping it would falsify history."""


def in_range(value: T, shape: Any, what: str = "That") -> T:
    """Limits are checked on decoding, so a value that was built in code is taken through that."""
    try:
        checked: T = msgspec.convert(msgspec.to_builtins(value), shape)
    except msgspec.ValidationError as error:
        raise Refused(f"{what} is out of range: {error}.") from error
    return checked


class CommandSpan(NamedTuple):
    """The positions of one command's events, which are always next to each other in the log."""

    first: int
    last: int
