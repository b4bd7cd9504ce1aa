"""What a heading or a column looks like, for working out a sheet's layout."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from rules_engine.core.errors import Refused
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.dates import is_date
from tournaments.imports.sheets.numbers import Numbers

_STAGE = re.compile(
    r"(r|rd|rnd|round|race|heat|h|duel|game|g|match|m|week|wk|w|event|ev|e|leg|night|day|session"
    r"|stage|table|pod|gp|q|f)[ .#_-]*(\d{1,3}[a-z]?|(?<= )[a-z]|one|two|three|four|five|six)\b.*"
    r"|\d{1,2}(st|nd|rd|th) (round|race|heat|duel|game|week|leg)"
    r"|(grand |semi|quarter)?[ -]?finals?( \w)?|semis?( \w)?|quarters?|qf|sf|prelims?|qualifiers?"
    r"|(\d\d?(st|nd|rd|th)?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?([ -]'?\d{1,4})?"
    r"|#?\d{1,3}|\d\d?[/.]\d\d?\.?",
    re.I,
)
_BRACKETED = re.compile(r"[(\[] ?(.+?) ?[)\]]")
_ABSENT = {"x", ".", "/", "·"}
_NOBODY = {"bye", "none", "nobody", "tbd", "tba", "cancelled", "canceled", "postponed", "no game"}


class WideCell(NamedTuple):
    """A cell of a wide sheet. `figure` is None for a bare word, such as DNF."""

    written: str
    figure: Decimal | None
    # In brackets, as a result that does not count towards the total is written.
    bracketed: bool
    # "2nd" and "Win" can only be places.
    is_place: bool


@lru_cache(maxsize=4096)
def entry_of(text: str) -> WideCell | None:
    """None unless the text is a place, a score or a result word."""
    text = text.rstrip("*†‡ ") or text
    brackets = _BRACKETED.fullmatch(text)
    written = brackets[1] if brackets else text
    figure, word = cells.figure_and_word(written)
    for mark in ".,":
        with suppress(Refused):
            return WideCell(written, Numbers([], mark).read(figure), bool(brackets), False)
    if not is_place(word or written):
        return None
    place = cells.place(word or written).place
    return WideCell(written, None if place is None else Decimal(place), bool(brackets), bool(place))


def is_absence(text: str) -> bool:
    return cells.is_missing(text) or text.lower() in _ABSENT


def is_nobody(text: str) -> bool:
    """Whether a cell that is meant for a name says that there is none."""
    return cells.is_missing(text) or text.lower() in _NOBODY


def are_names(values: Sequence[str]) -> bool:
    return mostly(is_name, [value for value in values if not is_nobody(value)])


def is_stage(heading: str) -> bool:
    """Whether a heading reads as one duel of a series: R1, Heat B, Semi, March or a date."""
    return bool(_STAGE.fullmatch(heading)) or is_date(heading)


def is_result(text: str) -> bool:
    return entry_of(text) is not None


def is_number(text: str) -> bool:
    entry = entry_of(text)
    return bool(entry and entry.figure is not None and not entry.is_place)


def is_count(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}([.,]0)?", text))


def is_place(text: str) -> bool:
    return reads(cells.place, text)


@lru_cache(maxsize=4096)
def place_in(text: str) -> int | None:
    return cells.place(text).place if is_place(text) else None


def is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not (is_result(text) or is_date(text))


def reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except Refused:
        return False
    return True


def mostly(test: Callable[[str], object], values: Sequence[str]) -> bool:
    """A stray cell does not change what a column is. It is reported when the column is read."""
    sample = [value for value in values[:200] if not is_absence(value)]
    return 3 * sum(bool(test(value)) for value in sample) >= 2 * len(sample) > 0


def is_ranking(figures: Sequence[Decimal]) -> bool:
    """Whether these could be one duel's places: 1, 2, 3, or with ties 1, 1, 3 or 1, 1, 2."""
    ordered = sorted(figures)
    return all(
        figure == figure.to_integral_value() and 1 <= figure <= rank
        for rank, figure in enumerate(ordered, 1)
    )
