"""Marks that let a record, or an operation's signature, be the one declaration of its fields.

The website makes serializers, OpenAPI schemas and simple forms from what is marked here. A string
in `Annotated` describes a field in the API. No mark changes how a stored value is decoded.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from rules_engine.core import limits

T = TypeVar("T")


@dataclass(frozen=True)
class Exposure:
    is_input: bool
    names: tuple[str, ...]
    about: str | None
    # In the OpenAPI document, where that is not the declaration's own name.
    schema_name: str = ""


EXPOSURES: dict[Any, Exposure] = {}


def as_input(*names: str, about: str | None = None, schema_name: str = "") -> Callable[[T], T]:
    """A request may give these fields or arguments. With no names, it may give every field."""
    return _exposing(Exposure(True, names, about, schema_name))


def as_answer(*names: str, about: str | None = None, schema_name: str = "") -> Callable[[T], T]:
    """The API shows these fields and properties. With no names, it shows every field."""
    return _exposing(Exposure(False, names, about, schema_name))


def _exposing(exposure: Exposure) -> Callable[[T], T]:
    def expose(declaration: T) -> T:
        EXPOSURES[declaration] = exposure
        return declaration

    return expose


@dataclass(frozen=True)
class Label:
    """Puts a field on forms. It is required there unless its default is empty."""

    text: str
    hint: str = ""
    required: bool | None = None
    least: int | None = None
    most: int | None = None


@dataclass(frozen=True)
class Longest:
    """Limits a request. msgspec's `max_length` would limit what is already stored, too."""

    length: int


@dataclass(frozen=True)
class Called:
    """The field's name in the API, where that is not its name here."""

    name: str


@dataclass(frozen=True)
class IdOf:
    """A request gives a slug of this model, and the operation gets the id. A list gives many."""

    model: type


class Mark(Enum):
    BLANK = auto()  # It may be "", as may any text whose default is "".
    NOT_BLANK = auto()
    NOT_NULL = auto()
    WRITE_ONLY = auto()
    SLUG = auto()
    PARAGRAPHS = auto()
    AMOUNT = auto()
    PRICE = auto()
    WALL_CLOCK = auto()
    BY_SLUG = auto()
    AS_TEXT = auto()
    AS_FLOAT = auto()
    AS_OBJECT = auto()
    FIGURE = auto()


Name = Annotated[str, Longest(limits.NAME_LENGTH)]
Text = Annotated[str, Longest(limits.TEXT_LENGTH), Mark.PARAGRAPHS]
Slug = Annotated[str, Mark.SLUG, Mark.NOT_BLANK]
# Dollars or points. On a form, a comma parts thousands.
Amount = Annotated[Decimal, Mark.AMOUNT]
# Dollars and cents, never negative on a form.
Price = Annotated[Decimal, Mark.PRICE]
# A time on the venue's clock, with no zone.
WallClock = Annotated[datetime, Mark.WALL_CLOCK]
# `None` only stands for a field that was left out, so a request cannot send null.
Omittable = Annotated[T | None, Mark.NOT_NULL]
Blankable = Annotated[T, Mark.BLANK]
ABOUT_VERSION = "The version that you read. If it is old, the answer is 409."
Version = Annotated[Omittable[int], ABOUT_VERSION]

# In an answer: a row as its slug alone, an enum as free text, and a printed figure or else null.
BySlug = Annotated[T, Mark.BY_SLUG]
AsText = Annotated[T, Mark.AS_TEXT]
Figure = Annotated[str, Mark.FIGURE]
# In an answer: a fraction as the nearest float, and a typed dict whose keys the schema leaves open.
AsFloat = Annotated[Fraction, Mark.AS_FLOAT]
AsObject = Annotated[T, Mark.AS_OBJECT]
