"""A table for a spreadsheet or a terminal. Users' text stays text in all of them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

import openpyxl
import rich.box
import rich.table
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from rich.console import Console
from rich.text import Text

from rules_engine.core.stopping import stoppable

WORKSHEET = "Duelmaster"

_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
_NUMBER = re.compile(r"-?\d*\.?\d+")
_WIDE_COLUMNS = {
    "duel",
    "duellist",
    "team",
    "club",
    "championship",
    "decided_by",
    "basis",
    "arena",
    "record",
}


class FormattedFigure(str):
    """A figure that we formatted, such as `-0.5` or `.345`. Never a user's text."""

    __slots__ = ()


Cell = str | int | date | None


class Table(NamedTuple):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def as_csv(table: Table, line_end: str = "\n") -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator=line_end)
    writer.writerow(table.header)
    writer.writerows([_guarded(cell) for cell in row] for row in stoppable(table.rows))
    return out.getvalue()


def unguarded(text: str) -> str:
    """Undoes the apostrophe with which `as_csv` keeps a spreadsheet from running text."""
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text


def as_xlsx(table: Table) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(WORKSHEET)
    sheet.freeze_panes = "A2"
    header = [WriteOnlyCell(sheet, heading) for heading in table.header]
    for number, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        width = 28 if cell.value in _WIDE_COLUMNS else max(11, len(str(cell.value)) + 2)
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.append(header)
    out = io.BytesIO()
    try:
        for row in stoppable(table.rows):
            sheet.append([_xlsx_cell(sheet, value) for value in row])
    finally:
        # Even if it is stopped, since only saving deletes the worksheet's temporary file.
        book.save(out)
    return out.getvalue()


def as_text(table: Table) -> str:
    rows = list(table.rows)
    grid = rich.table.Table(box=rich.box.SIMPLE_HEAD, show_edge=False)
    for index, heading in enumerate(table.header):
        words = any(type(row[index]) is str for row in rows)
        grid.add_column(heading, justify="left" if words else "right")
    for row in rows:
        grid.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(file=io.StringIO(), width=400)
    with console.capture() as captured:
        console.print(grid)
    return captured.get()


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if type(cell) is str and _LIKE_A_FORMULA.match(cell) else cell


def _xlsx_cell(sheet: Any, value: Cell) -> Any:
    if not isinstance(value, str):
        return value
    if isinstance(value, FormattedFigure) and _NUMBER.fullmatch(value):
        cell = WriteOnlyCell(sheet, float(value))
        if len(value.partition(".")[2]) == 3:
            cell.number_format = "#.000"
        return cell
    if not value:
        return None
    # The library would take these for a formula or an error. Other text is quicker with no cell.
    if not value.startswith(("=", "#")):
        return str(value)
    cell = WriteOnlyCell(sheet, str(value))
    cell.data_type = "s"
    return cell
