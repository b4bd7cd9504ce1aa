"""Rows of cells, whichever kind of file they came from."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

from rules_engine.core import limits
from rules_engine.core.errors import Refused

# Cells kept from each row.
WIDEST = 300

# A row's number as a spreadsheet shows it, and its cells from column A on.
Row = tuple[int, list[Any]]


class _Formula(Enum):
    UNSAVED = "formula"

    def __str__(self) -> str:
        return self.value


# The cell of a formula whose value was never worked out, as when a script wrote the file.
UNSAVED = _Formula.UNSAVED


@dataclass
class Grid:
    """One way to read a file: a worksheet, or text split on one separator.

    A cell is None or "" when empty, else text, a number, a truth value, a date or UNSAVED. An
    error is its text, such as "#REF!". Each cell of a merged range has the value of the first.
    Rows may differ in length, and an empty one may be left out. Hidden rows are among the rest.
    """

    rows: Callable[[], Iterator[Row]]
    length: int
    worksheet: str = ""
    separator: str = ""
    encoding: str = ""
    # By number.
    hidden_rows: Container[int] = ()
    # By index, from 0.
    hidden_columns: Container[int] = ()


def too_many_rows() -> Refused:
    return Refused(f"The sheet is over the limit of {limits.UPLOAD_ROWS:,} rows.", "file")
