"""Numbers, with either decimal mark. A column is read as a whole, to settle what 1,250 means."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from rules_engine.core.errors import Refused
from tournaments.imports.sheets.cells import quoted, text

_PATTERNS = {
    mark: re.compile(
        rf"[-+]?(?=[.,]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[{other} '\u2019]\d{{3}})+)(?:[{mark}]\d*)?"
        r"(?:e[-+]?\d{1,2})?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
_UNITS = re.compile(r"[$€£] ?| ?(?:pts?\.?|points?|[$€£])$")


class Numbers:
    """Reads one column. `mark` is the decimal mark if the user stated it.

    Otherwise the column's own cells decide. Where none does, `usual` is assumed for a number that
    has that mark, and any other number that reads two ways is refused.
    """

    def __init__(self, column: Iterable[Any], mark: str | None = None, usual: str = ".") -> None:
        self._usual = usual
        self._mark = mark
        if mark is None:
            readings = [_readings(cell) for cell in set(column) if isinstance(cell, str)]
            telling = {next(iter(found)) for found in readings if len(found) == 1}
            self._mark = telling.pop() if len(telling) == 1 else None

    def read(self, cell: Any) -> Decimal:
        found = _readings(cell)
        if not found:
            raise Refused(f"{quoted(cell)} is not a number.")
        if len(set(found.values())) == 1:
            return next(iter(found.values()))
        if not isinstance(cell, str):
            return found["."]
        if self._mark or (self._usual and self._usual in cell):
            return found[self._mark or self._usual]
        raise Refused(f"{_either(cell)} Write it with no thousands separator.")

    def ambiguity(self, column: Iterable[Any]) -> str:
        """What to ask about the first cell that could be either of two numbers, if one could."""
        for cell in () if self._mark else column:
            two_ways = isinstance(cell, str) and len(set(_readings(cell).values())) > 1
            if two_ways and not (self._usual and self._usual in cell):
                return f"{_either(cell)} Which is the decimal mark?"
        return ""

    def count(self, cell: Any) -> int:
        number = self.read(cell)
        if number != number.to_integral_value():
            raise Refused(f"{quoted(cell)} is not a whole number.")
        return int(number)


def _either(cell: Any) -> str:
    low, high = sorted(_readings(cell).values(), key=abs)
    return f"{quoted(cell)} could be {low} or {high}."


def _readings(cell: Any) -> dict[str, Decimal]:
    written = text(cell).lower()
    if len(written) > 40:
        return {}
    if written.isascii() and written.isdecimal():
        return dict.fromkeys(_PATTERNS, Decimal(written))
    written = re.sub(r"(\d?) ?½", r"\1.5", written)
    written = re.sub("[\u2212\u2013] ?", "-", unicodedata.normalize("NFKC", written))
    written = re.sub(r"^\((.*)\)$", r"-\1", _UNITS.sub("", written))
    return {
        mark: Decimal(re.sub(rf"[^-+\de{mark}]", "", written).replace(mark, "."))
        for mark, pattern in _PATTERNS.items()
        if pattern.fullmatch(written)
    }
