"""A tab is one table of a file: a worksheet, or the whole of a text file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter

from tournaments.imports.sheets import cells
from tournaments.imports.sheets.grids import Grid
from tournaments.imports.sheets.headings import Certainty


class Row(NamedTuple):
    """It has a cell for every column. `part` goes up each time that the header is repeated."""

    number: int
    cells: list[Any]
    part: int = 0

    @property
    def lone_cell(self) -> int | None:
        """Where a row's only filled cell is, as in a caption or a footer."""
        filled = [at for at, cell in enumerate(self.cells) if cells.text(cell)]
        return filled[0] if len(filled) == 1 else None


@dataclass(eq=False)
class Column:
    """`key` is what the user calls it by: its heading, made unique. `field` is "" if unknown."""

    position: int
    heading: str
    key: str
    rows: list[Row] = field(repr=False)
    field: str = ""
    claim: Certainty = Certainty.NONE
    # The user said what it holds, so no guess may change that.
    chosen: bool = False

    def guess(self, field: str) -> None:
        if not self.chosen:
            self.field = field

    def cell(self, row: Row) -> Any:
        return row.cells[self.position]

    def different_cells(self) -> set[Any]:
        return {row.cells[self.position] for row in self.rows}

    def text(self, row: Row) -> str:
        return cells.text(row.cells[self.position])

    @cached_property
    def texts(self) -> list[str]:
        return [cells.text(row.cells[self.position]) for row in self.rows]

    @cached_property
    def values(self) -> list[str]:
        """Each different thing that its cells say."""
        return [text for text in dict.fromkeys(self.texts) if not cells.is_missing(text)]


@dataclass(eq=False)
class Tab:
    grid: Grid
    header_row: int
    columns: list[Column]
    rows: list[Row]
    # The last line of text above the header.
    title: str = ""
    notes: list[str] = field(default_factory=list)
    # Rows that the user leaves out, by number. They may still name the duel of the rows below.
    left_out: set[int] = field(default_factory=set)

    @classmethod
    def of(
        cls, grid: Grid, header_row: int, headings: Iterable[str], rows: list[Row], title: str = ""
    ) -> "Tab":
        columns = [
            Column(position, heading, key, rows)
            for position, (heading, key) in enumerate(_with_keys(headings))
        ]
        return cls(grid, header_row, columns, rows, title)

    @property
    def name(self) -> str:
        return self.grid.worksheet

    def holding(self, *fields: str) -> list[Column]:
        return [column for column in self.columns if column.field in fields]

    def first(self, *fields: str) -> Column | None:
        return next(iter(self.holding(*fields)), None)

    def unknown(self) -> list[Column]:
        return [column for column in self.holding("") if column.values]


def _with_keys(headings: Iterable[str]) -> Iterator[tuple[str, str]]:
    seen: dict[str, int] = {}
    for number, heading in enumerate(headings, 1):
        key = heading or f"Column {get_column_letter(number)}"
        times = seen[key.casefold()] = seen.get(key.casefold(), 0) + 1
        yield heading, key if times == 1 else f"{key} ({times})"
