"""Typed attributes over the named integers, or figures, that events store.

A class declares each attribute with its stored name, as in `speed = Count("speed")`. Reading it
gives a plain value. Within a `Scene`, assigning to it records a `Change`. Anywhere else it is
read-only, because only an event may change the arena.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar, overload

from rules_engine.duel.arena.outcomes import Change

T = TypeVar("T")
# Which one of several, such as a mount's number, or a section and a face.
Place = tuple[int | str, ...]


@lru_cache(maxsize=4096)
def _name(pattern: str, place: Place) -> str:
    return pattern.format(".".join(str(key) for key in place if key != ""))


class Figure(Generic[T]):
    """One attribute. A `{}` in its stored name stands for the place. Until it is set, it is 0."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __set_name__(self, owner: type["Record"], attribute: str) -> None:
        self.owner = owner

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: "Record", owner: type) -> T: ...
    def __get__(self, record: "Record | None", owner: type) -> Self | T:
        if record is None:
            return self
        return self.decode(record.figures.get(_name(self.pattern, record.place), 0))

    def __set__(self, record: "Record", value: T) -> None:
        record.piece.store(self.name(*record.place), self.encode(value))

    def name(self, *place: int | str) -> str:
        return _name(self.pattern, place)

    def at(self, *place: int | str) -> "Slot":
        return Slot(self, place)

    def holding(self, value: T, *place: int | str) -> tuple[str, int]:
        """The name and the number that an event stores for this value."""
        return self.name(*place), self.encode(value)

    def decode(self, stored: int) -> T:
        raise NotImplementedError

    def encode(self, value: T) -> int:
        raise NotImplementedError


class Count(Figure[int]):
    def decode(self, stored: int) -> int:
        return stored

    def encode(self, value: int) -> int:
        return int(value)


class Flag(Figure[bool]):
    def decode(self, stored: int) -> bool:
        return bool(stored)

    def encode(self, value: bool) -> int:
        return int(value)


class Position(Figure[int | None]):
    """A position in a list, or none. It is stored counting from 1."""

    def decode(self, stored: int) -> int | None:
        return stored - 1 if stored else None

    def encode(self, value: int | None) -> int:
        return 0 if value is None else value + 1


class Choice(Figure[T]):
    """It is stored as its position among the `options`, so their order never changes."""

    def __init__(self, pattern: str, options: Sequence[T]) -> None:
        super().__init__(pattern)
        self.options = options

    def decode(self, stored: int) -> T:
        return self.options[stored]

    def encode(self, value: T) -> int:
        return self.options.index(value)


class Slot:
    """A figure at one place, such as the ammunition of the second mount."""

    def __init__(self, figure: Figure[Any], place: Place) -> None:
        self.figure, self.place, self.name = figure, place, figure.name(*place)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slot) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)


class Record:
    """A group of one piece's figures. It shares the piece's values, so it is never out of date."""

    place: Place = ()

    def __init__(self, piece: "Piece", *place: int | str) -> None:
        self._piece, self.figures, self.place = piece, piece.figures, place

    @property
    def piece(self) -> "Piece":
        return self._piece

    def add(self, figure: Count, by: int) -> None:
        """Change a count by an amount, stopping at 0.

        Unlike `+=`, it stores the difference, which still holds if an earlier hit is voided.
        """
        assert isinstance(self, figure.owner), "That figure is another record's."
        name = figure.name(*self.place)
        if by := max(by, -self.piece.stored(name)):
            self.piece.record(Change(self.piece.who, name, by))


@dataclass
class Piece(Record):
    """A vehicle or a thing. A `Scene` gives its own copy of each a `recorder`."""

    who: str
    figures: dict[str, int]
    recorder: Callable[[Change], None] | None = field(
        default=None, init=False, repr=False, compare=False
    )

    @property
    def piece(self) -> "Piece":
        return self

    def stored(self, name: str) -> int:
        """For a name that comes from an event or a form. Rules read the attributes."""
        return self.figures.get(name, 0)

    def store(self, name: str, to: int) -> None:
        if self.stored(name) != to:
            self.record(Change(self.who, name, to=to))

    def record(self, change: Change) -> None:
        if not self.recorder:
            raise AttributeError(f"Only a rule, in its scene, can change {change.figure}.")
        self.recorder(change)

    def apply(self, change: Change) -> None:
        moved = max(0, self.stored(change.figure) + change.by)
        self.figures[change.figure] = moved if change.to is None else change.to
