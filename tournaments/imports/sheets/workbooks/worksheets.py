"""Makes a grid from a library's rows and a scan's notes, within the limits of every format."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from python_calamine import CalamineSheet

from rules_engine.core import limits
from tournaments.imports.sheets.grids import WIDEST, Grid, Row, too_many_rows
from tournaments.imports.sheets.workbooks.refusals import too_much

_ABOVE_HEADER = 200


class Limit:
    def __init__(self, most: int, what: str) -> None:
        self._most, self._what, self._total = most, what, 0

    def count(self, more: int) -> None:
        self._total += more
        if self._total > self._most:
            raise too_much(f"more than {self._most:,} {self._what}")


class WorkbookSize:
    """What a workbook holds. Whatever is repeated, shared or merged counts each time."""

    def __init__(self, most_cells: int = 5_000_000) -> None:
        self.worksheets = Limit(1_000, "worksheets")
        self.cells = Limit(most_cells, "cells, counting from A1 to the farthest that is filled")
        self.text = Limit(40_000_000, "characters in its cells")
        self.merges = Limit(100_000, "merged ranges")
        self.hidden_rows = Limit(2_000_000, "hidden rows")


class Worksheet:
    """Rows go by their numbers, from 1, and columns by their indexes, from 0."""

    def __init__(self, name: str, totals: WorkbookSize) -> None:
        totals.worksheets.count(1)
        self.name, self.totals = name, totals
        # By row and column, the cells that the library would get wrong.
        self.corrections: dict[int, dict[int, Any]] = defaultdict(dict)
        self._merges: list[tuple[range, range]] = []
        self._hidden_rows: list[range] = []
        self._hidden_columns: set[int] = set()
        self._height = self._width = 0

    def reach(self, height: int, width: int) -> None:
        """Counts the cells that a filled cell so far down and across adds to the sheet."""
        if height <= self._height and width <= self._width:
            return
        if height > limits.UPLOAD_ROWS + _ABOVE_HEADER:
            raise too_many_rows()
        before = self._height * self._width
        self._height, self._width = max(height, self._height), max(width, self._width)
        self.totals.cells.count(self._height * self._width - before)

    def hide_rows(self, numbers: range) -> None:
        self.totals.hidden_rows.count(1)
        self._hidden_rows.append(numbers)

    def hide_columns(self, first: int, beyond: int) -> None:
        self._hidden_columns.update(range(max(first, 0), min(beyond, WIDEST)))

    def merge(self, rows: range, columns: range) -> None:
        self.totals.merges.count(1)
        if rows and (columns := range(columns.start, min(columns.stop, WIDEST))):
            self.totals.cells.count(len(rows) * len(columns))
            self._merges.append((rows, columns))

    def grid(self, values: Iterable[list[Any]]) -> Grid:
        """`values` has every row, from cell A1."""
        rows = {number: _cells(row) for number, row in enumerate(values, 1)}
        for number, corrections in self.corrections.items():
            for column, value in corrections.items():
                _put(rows.setdefault(number, []), range(column, column + 1), value)
        for numbers, columns in self._merges:
            self._fill(rows, numbers, columns)
        rows = {number: cells for number, cells in sorted(rows.items()) if cells}
        # A run can go on to the millionth row.
        beyond = max(rows, default=0) + 1
        runs = (range(run.start, min(run.stop, beyond)) for run in self._hidden_rows)
        return Grid(
            partial(_with_gaps, rows),
            len(rows),
            worksheet=self.name,
            hidden_rows={number for run in runs for number in run if number in rows},
            hidden_columns=self._hidden_columns,
        )

    def _fill(self, rows: dict[int, list[Any]], numbers: range, columns: range) -> None:
        first_row = rows.get(numbers[0], [])
        value = first_row[columns[0]] if columns[0] < len(first_row) else None
        if value is not None:
            self.reach(numbers[-1], columns.stop)
        if isinstance(value, str):
            self.totals.text.count(len(value) * len(numbers) * len(columns))
        for number in numbers:
            if value is not None or number in rows:
                _put(rows.setdefault(number, []), columns, value)


def from_a1(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """calamine leaves out the empty columns at the left."""
    if sheet.start:
        margin = [""] * sheet.start[1]
        for row in sheet.iter_rows():
            yield margin + row


def _cells(row: list[Any]) -> list[Any]:
    return _trimmed([_cell(value) for value in row[:WIDEST]])


def _cell(value: Any) -> Any:
    """Every format gives the same cell for the same value."""
    match value:
        case str():
            # The libraries make a new string for every cell, though most cells repeat.
            return sys.intern(value) if value else None
        # Beyond fifteen digits a spreadsheet's number is not exact.
        case float() if value.is_integer() and abs(value) < 1e15:
            return int(value)
        case date() if not isinstance(value, datetime):
            return datetime.combine(value, time())
        case time():
            return clock(datetime.combine(date.min, value) - datetime.min)
        case timedelta():
            return clock(value)
    return value


def clock(length: timedelta) -> str:
    """A time of day or a length of time, as text such as "19:30:00"."""
    sign = "-" if length < timedelta() else ""
    minutes, milliseconds = divmod(round(abs(length).total_seconds() * 1000), 60_000)
    seconds = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{seconds}"


def _put(cells: list[Any], columns: range, value: Any) -> None:
    if columns.start < WIDEST:
        cells += [None] * (columns.stop - len(cells))
        cells[columns.start : columns.stop] = [value] * len(columns)
        _trimmed(cells)


def _trimmed(cells: list[Any]) -> list[Any]:
    while cells and cells[-1] is None:
        cells.pop()
    return cells


def _with_gaps(rows: dict[int, list[Any]]) -> Iterator[Row]:
    """One empty row stands for each run of them."""
    done = 0
    for number, cells in rows.items():
        if number > done + 1:
            yield done + 1, []
        yield number, list(cells)
        done = number
