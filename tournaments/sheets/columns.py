"""Finding a sheet's header, and what each of its columns holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from duellists.naming import fold
from rules_engine.errors import Invalid, Problem, Refused
from tournaments.sheets.cells import quoted, text
from tournaments.sheets.files import Grid

_ROWS_SEARCHED = 200
# Brackets that say how to fill a column in. Any other, as in "Hits (taken)", changes its meaning.
_HINT = re.compile(
    r"\((optional|required|pts|points|total|#|y(es)?/no?|[dmy]+[-/.][-/.dmy]+)\)", re.I
)


@dataclass(frozen=True)
class Vocabulary:
    """A kind of sheet's columns, each with the other headings it goes by, space-separated."""

    columns: Mapping[str, str]
    required: tuple[str, ...]

    def column(self, heading: str) -> str | None:
        whole = _outline(heading)
        bare = _outline(_HINT.sub("", heading))
        for key in (whole, bare):
            for column, others in self.columns.items():
                if key == _outline(column) or key in others.split():
                    return column
        return None


@dataclass
class Header:
    grid: Grid
    row: int
    cells: list[str]
    positions: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def heading(self, column: str | None) -> str | None:
        """What the file itself calls a column."""
        return self.cells[self.positions[column]] if column in self.positions else column


def find_header(grids: Sequence[Grid], vocabulary: Vocabulary) -> Header:
    """The first row that names every required column. Anything above it is a title."""
    candidates = [found for grid in grids if (found := _likeliest_row(grid, vocabulary))]
    if not candidates:
        raise Refused("The sheet is empty.")
    complete = [(header, named) for header, named in candidates if named >= {*vocabulary.required}]
    if not complete:
        raise _no_header(*max(candidates, key=lambda found: len(found[1])), vocabulary)
    if complete[0][0].grid.worksheet:
        header = complete[0][0]
        header.notes += [
            f"Only the worksheet {quoted(header.grid.worksheet)} was read, "
            f"not {quoted(other.grid.worksheet)}."
            for other, _ in complete[1:]
        ]
    else:
        header = max(complete, key=lambda found: len(found[1]))[0]
    _assign(header, vocabulary)
    return header


def _likeliest_row(grid: Grid, vocabulary: Vocabulary) -> tuple[Header, set[str]] | None:
    best: tuple[Header, set[str]] | None = None
    for number, row in islice(grid.rows(), _ROWS_SEARCHED):
        cells = [_heading(cell) for cell in row]
        named = {column for cell in cells if cell and (column := vocabulary.column(cell))}
        if named >= {*vocabulary.required}:
            return Header(grid, number, cells), named
        if any(cells) and (best is None or len(named) > len(best[1])):
            best = Header(grid, number, cells), named
    return best


def _heading(cell: Any) -> str:
    return text(cell)[:100]


def _assign(header: Header, vocabulary: Vocabulary) -> None:
    claims: dict[str, list[int]] = {}
    for position, cell in enumerate(header.cells):
        if column := vocabulary.column(cell):
            claims.setdefault(column, []).append(position)
        elif cell:
            header.notes.append(f"The column {quoted(cell)} is not one we know, and was ignored.")
    for column, positions in claims.items():
        # A column's own name beats any other that it goes by.
        exact = [at for at in positions if _outline(header.cells[at]) == _outline(column)]
        if len(chosen := exact or positions) > 1:
            rivals = " and ".join(quoted(header.cells[at]) for at in chosen)
            message = f"{rivals} could each be the {column} column. Rename or remove one."
            raise Invalid([Problem(message, header.cells[chosen[1]], header.row)])
        header.positions[column] = chosen[0]
        header.notes += [
            f"The column {quoted(header.cells[at])} was ignored: there is a {column} column."
            for at in positions
            if at != chosen[0]
        ]


def _no_header(header: Header, named: set[str], vocabulary: Vocabulary) -> Refused:
    missing = " or ".join(f"“{column}”" for column in vocabulary.required if column not in named)
    seen = ", ".join(quoted(cell) for cell in header.cells[:12] if cell)
    message = f"No column is headed {missing}. The likeliest header reads {seen}."
    return Invalid([Problem(message, row=header.row)])


def _outline(heading: str) -> str:
    return re.sub("[^a-z0-9%]", "", fold(heading))
