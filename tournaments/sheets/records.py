"""The rows under a header, each as its known columns' cells."""

from collections.abc import Iterator
from typing import Any

from eventlog.progress import Progress, track
from rules_engine import limits
from rules_engine.errors import Invalid, Problem
from rules_engine.text import counted
from tournaments.sheets import cells
from tournaments.sheets.columns import Header
from tournaments.sheets.workbooks import too_many_rows

Record = tuple[int, dict[str, Any]]

_MOST_PROBLEMS = 100


class Findings:
    """Problems and notes, gathered so that a user sees them all at once."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._problems: list[Problem] = []
        self._noted: dict[str, list[int]] = {}

    def problem(self, message: str, column: str | None, row: int | None) -> None:
        self._problems.append(Problem(message, self._header.heading(column), row))
        if len(self._problems) == _MOST_PROBLEMS:
            more = Problem(f"These are the first {_MOST_PROBLEMS} problems; there may be more.")
            raise Invalid([*self._in_order(), more])

    def note(self, message: str, row: int) -> None:
        self._noted.setdefault(message, []).append(row)

    def raise_problems(self) -> None:
        if self._problems:
            raise Invalid(self._in_order())

    def notes(self) -> list[str]:
        notes = list(self._header.notes)
        for message, (first, *rest) in self._noted.items():
            others = f" and {counted(len(rest), 'other')}" if rest else ""
            notes.append(f"Row {first}{others}: {message}")
        return notes

    def _in_order(self) -> list[Problem]:
        return sorted(self._problems, key=lambda problem: problem.row or 0)


def records(header: Header, findings: Findings, progress: Progress) -> Iterator[Record]:
    """Skips empty rows and repeats of the header, and reports rows that were split wrongly."""
    grid, count = header.grid, 0
    headings = [cell.lower() for cell in header.cells if cell]
    for number, row in track(grid.rows(), "Reading the file", grid.length, progress):
        if number <= header.row or not any(row_text := [cells.text(cell) for cell in row]):
            continue
        if (count := count + 1) > limits.UPLOAD_ROWS:
            raise too_many_rows()
        if [cell.lower() for cell in row_text if cell] == headings:
            continue
        if grid.separator and _is_misread(header, number, row, findings):
            continue
        row += [None] * (len(header.cells) - len(row))
        yield number, {column: row[position] for column, position in header.positions.items()}


def _is_misread(header: Header, number: int, row: list[str], findings: Findings) -> bool:
    separator, width = header.grid.separator, len(header.cells)
    if any(cell.strip() for cell in row[width:]):
        message = (
            f"It has {len(row)} cells, but the header has {width}. "
            f"Put quotation marks around any cell that holds {separator!r}."
        )
        findings.problem(message, None, number)
        return True
    for position, cell in enumerate(row):
        if "\n" not in cell and "\r" not in cell:
            continue
        swallowed = any(line.count(separator) >= width - 1 for line in cell.splitlines()[1:])
        if swallowed or (len(row) < width and separator in cell):
            message = "A quotation mark here is never closed, so it swallows what follows."
            findings.problem(message, header.cells[min(position, width - 1)], number)
            return True
    return False
