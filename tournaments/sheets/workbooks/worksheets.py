"""Gathers what a reader finds into grids, and keeps the limits that all formats share."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules_engine import limits
from tournaments.sheets.grids import WIDEST, Grid, Row, too_many_rows
from tournaments.sheets.workbooks.refusals import damaged, too_much

# As in Excel.
LAST_ROW = 2**20
_ABOVE_HEADER = 200
_MOST_WORKSHEETS = 1_000
_MOST_CELLS = 10_000_000
_MOST_TEXT = 40 * 2**20
_MOST_MERGES = 100_000
# Cells and characters that are compressed together.
_BATCH = 2**12


class Merge(NamedTuple):
    """A merged range: its first row's number, its first column's index, and its size."""

    top: int
    left: int
    height: int
    width: int


class Workbook:
    def __init__(self) -> None:
        self._worksheets: list[Worksheet] = []
        self._cells = self._text = self._merges = 0

    def add_worksheet(self, name: str) -> "Worksheet":
        if len(self._worksheets) == _MOST_WORKSHEETS:
            raise too_much(f"more than {_MOST_WORKSHEETS:,} worksheets")
        self._worksheets.append(sheet := Worksheet(self, name))
        return sheet

    def count(self, *, cells: int = 0, text: int = 0, merges: int = 0) -> None:
        """Whatever is repeated, shared or merged counts each time that it would be read."""
        self._cells += cells
        self._text += text
        self._merges += merges
        if self._cells > _MOST_CELLS:
            raise too_much(f"more than {_MOST_CELLS:,} cells")
        if self._text > _MOST_TEXT:
            raise too_much(f"over {_MOST_TEXT // 2**20} MB of text in its cells")
        if self._merges > _MOST_MERGES:
            raise too_much(f"more than {_MOST_MERGES:,} merged ranges")

    def grids(self) -> list[Grid]:
        return [sheet.grid() for sheet in self._worksheets if sheet.is_visible]


class Worksheet:
    def __init__(self, book: Workbook, name: str) -> None:
        self.is_visible = True
        self._book, self._name = book, name
        self._rows = _PackedRows()
        self._count = self._last = 0
        self._merges: list[Merge] = []
        self._hidden_rows: set[int] = set()
        self._hidden_columns: set[int] = set()

    def add_row(
        self, number: int, cells: dict[int, Any], *, hidden: bool = False, times: int = 1
    ) -> None:
        """Rows come in order, each with its cells by index."""
        cells = {at: cell for at, cell in cells.items() if at < WIDEST and cell not in (None, "")}
        if not cells:
            return
        if number <= self._last or times < 1:
            raise damaged()
        self._count += times
        self._last = number + times - 1
        if self._count > limits.UPLOAD_ROWS + _ABOVE_HEADER or self._last > LAST_ROW:
            raise too_many_rows()
        row = [cells.get(at) for at in range(max(cells) + 1)]
        text = _text_in(cells.values())
        self._book.count(cells=len(row) * times, text=text * times)
        for each in range(number, number + times):
            self._rows.append((each, row), size=len(row) + text)
            if hidden:
                self._hidden_rows.add(each)

    def hide_columns(self, first: int, count: int) -> None:
        self._hidden_columns.update(range(max(first, 0), min(first + count, WIDEST)))

    def merge(self, top: int, left: int, height: int, width: int) -> None:
        width = min(width, WIDEST - left)
        if height > 0 and width > 0 and (height, width) != (1, 1):
            self._book.count(cells=height * width, merges=1)
            self._merges.append(Merge(top, left, height, width))

    def grid(self) -> Grid:
        merged = self._merged_values()
        return Grid(
            lambda: _with_gaps(_filled(self._rows, merged)),
            self._count,
            worksheet=self._name,
            hidden_rows=self._hidden_rows,
            hidden_columns=self._hidden_columns,
        )

    def _merged_values(self) -> dict[Merge, Any]:
        """What each merged range shows. XLSX names its ranges only after the last row."""
        values: dict[Merge, Any] = dict.fromkeys(sorted(self._merges))
        if not values:
            return values
        starting: dict[int, list[Merge]] = {}
        for merge in values:
            starting.setdefault(merge.top, []).append(merge)
        for number, cells in self._rows:
            for merge in starting.get(number, ()):
                if merge.left >= len(cells) or cells[merge.left] is None:
                    continue
                if merge.height > limits.UPLOAD_ROWS:
                    raise too_many_rows()
                values[merge] = value = cells[merge.left]
                text = _text_in([value]) * merge.height * merge.width
                self._book.count(cells=merge.height * merge.left, text=text)
        return values


class _PackedRows:
    """Rows, held compressed, so that a small file cannot take much memory before it is refused."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []
        self._loose: list[Row] = []
        self._size = 0

    def append(self, row: Row, size: int) -> None:
        self._loose.append(row)
        self._size += size
        if self._size > _BATCH:
            self._packed.append(zlib.compress(pickle.dumps(self._loose), level=1))
            self._loose, self._size = [], 0

    def __iter__(self) -> Iterator[Row]:
        for batch in [*self._packed, None]:
            rows = pickle.loads(zlib.decompress(batch)) if batch else self._loose
            for number, cells in rows:
                yield number, list(cells)


def _text_in(cells: Iterable[Any]) -> int:
    return sum(len(cell) for cell in cells if isinstance(cell, str))


def _filled(rows: Iterable[Row], merged: dict[Merge, Any]) -> Iterator[Row]:
    """Fills each merged range, and makes the rows that hold nothing but part of one."""
    waiting = list(reversed(merged))
    current: list[Merge] = []
    done = reach = 0
    for number, cells in rows:
        for between in range(done + 1, min(number, reach)):
            yield between, _covered(between, [], current, merged)
        while waiting and waiting[-1].top <= number:
            current.append(merge := waiting.pop())
            if merged[merge] is not None:
                reach = max(reach, merge.top + merge.height)
        yield number, _covered(number, cells, current, merged)
        done = number
    for below in range(done + 1, reach):
        yield below, _covered(below, [], current, merged)


def _covered(
    number: int, cells: list[Any], current: list[Merge], merged: dict[Merge, Any]
) -> list[Any]:
    """The row as the `current` ranges show it. Those that ended above it are dropped."""
    current[:] = [merge for merge in current if number < merge.top + merge.height]
    for merge in current:
        value, end = merged[merge], merge.left + merge.width
        if value is not None:
            cells += [None] * (end - len(cells))
        cells[merge.left : end] = [value] * len(cells[merge.left : end])
    return cells


def _with_gaps(rows: Iterable[Row]) -> Iterator[Row]:
    """One empty row stands for each run of them."""
    done = 0
    for number, cells in rows:
        if number > done + 1:
            yield done + 1, []
        yield number, cells
        done = number
