"""Dates. A column is read as a whole, to settle what 03/04/2036 means."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any

from dateutil import parser

from rules_engine.core.errors import Refused
from tournaments.imports.sheets.cells import quoted, text

_YEAR_FIRST = re.compile(r"\d{4}([-/. ]|\d{4}\b)")
_DOTTED = re.compile(r"\d\d?\. ?\d\d?\. ?\d{2,4}\b")
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
_YEAR = re.compile(r"\d{4}|[-/. ']\d\d\b")
_IN_WORDS = re.compile(
    r"(?<!\d)(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}"
    r"|\d\d?(st|nd|rd|th)? [a-z]{3,9},? \d{4}|\b[a-z]{3,9} \d\d?(st|nd|rd|th)?,? \d{4})(?!\d)",
    re.I,
)
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class Dates:
    """Reads one column. `order` is `dmy` or `mdy` if the user stated it."""

    def __init__(self, column: Iterable[Any], order: str | None = None) -> None:
        self._order = order
        self.mixed = False
        if order is None:
            readings = map(_readings, {text(cell) for cell in column})
            telling = {next(iter(found)) for found in readings if len(found) == 1}
            self.mixed = len(telling) > 1
            self._order = telling.pop() if len(telling) == 1 else None

    def read(self, cell: Any) -> date:
        found = _readings(text(cell))
        if not found:
            raise Refused(f"{quoted(cell)} is not a whole date. Write it like 2036-04-03.")
        if len(set(found.values())) == 1:
            return next(iter(found.values()))
        if ambiguity := self.ambiguity([cell]):
            raise Refused(ambiguity)
        # Wherever dates are written with dots, the day comes first.
        return found[self._order or "dmy"]

    def ambiguity(self, column: Iterable[Any]) -> str:
        """What to ask about the first cell that could be either of two dates, if one could."""
        for cell in () if self._order else column:
            days = list(dict.fromkeys(_readings(text(cell)).values()))
            if len(days) > 1 and not _DOTTED.match(text(cell)):
                either = " or ".join(f"{day.day} {day:%B}" for day in days)
                return f"{quoted(cell)} could be {either}, and no other date settles it. Which?"
        return ""


def is_date(written: str) -> bool:
    """Only a column that is known to hold dates can say that a bare number is one."""
    return bool(_YEAR.search(written)) and not written.isdecimal() and bool(_readings(written))


def date_in(words: str) -> str:
    """The date in a title such as "Amateur Night, 7 March 2036", as it is written there."""
    found = _IN_WORDS.search(words)
    return found[0] if found and is_date(found[0]) else ""


def spelt(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


@lru_cache(maxsize=4096)
def _readings(written: str) -> dict[str, date]:
    """The date under each order that the text allows."""
    if serial := _SERIAL.fullmatch(written):
        return dict.fromkeys(("dmy", "mdy"), _EXCEL_DAY_ZERO + timedelta(int(serial[1])))
    written = re.sub(r"(?<=\d\.) (?=\d\d?\.|\d{4})|(?<=\d\d\d\d)\.$", "", written)
    if len(written) > 60 or not (month_first := _parse(written, day_first=False)):
        return {}
    if _YEAR_FIRST.match(written):
        numbers = re.findall(r"\d+", written)
        swapped = len(numbers) > 2 and not re.search("[a-z]{3}", written, re.I)
        if swapped and len(numbers[0]) == 4 and int(numbers[1]) != month_first.month:
            return {}
        return dict.fromkeys(("dmy", "mdy"), month_first)
    day_first = _parse(written, day_first=True) or month_first
    numeric = re.search(r"(?<![\d:])(\d\d?)[-/. ](\d\d?)[-/. ]\d{2,4}", written)
    if not numeric or int(numeric[1]) > 31:
        return dict.fromkeys(("dmy", "mdy"), month_first) if day_first == month_first else {}
    fits = {"dmy": (day_first, day_first.day), "mdy": (month_first, month_first.month)}
    return {order: day for order, (day, leading) in fits.items() if leading == int(numeric[1])}


def _parse(written: str, *, day_first: bool) -> date | None:
    """dateutil fills missing parts from a default, so two defaults show whether any was missing."""
    with suppress(ValueError, OverflowError, ArithmeticError):
        one, other = (
            parser.parse(written, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        return one if one == other else None
    return None
