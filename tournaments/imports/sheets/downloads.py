"""The columns that our own results downloads add to a sheet."""

import dataclasses
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from duellists.output.tables import WORKSHEET, unguarded
from rules_engine.core.errors import Refused
from tournaments.imports.sheets.grids import Grid, Row

# Each heading, and how the column chooser describes it.
DOWNLOAD_COLUMNS = {
    "ruling": "Rulings, in a download",
    "duel_id": "A duel's id, in a download",
    "ruling_data": "Rulings' data, in a download",
    "championship_data": "The championship's data, in a download",
}

# Someone may have typed a title there.
_ROWS_ABOVE_HEADER = 10
_STAMP = re.compile(r"v([1-9][0-9]{0,5})-([0-9a-f]{20})")


class Stamp(NamedTuple):
    """Which duel a row was downloaded from, and at which version."""

    duel: str
    version: int

    def __str__(self) -> str:
        # No spreadsheet takes text that begins with "v" for a number, a date or a formula.
        return f"v{self.version}-{self.duel}"

    @classmethod
    def read(cls, written: str) -> "Stamp | None":
        """None for anything else, since a club may number its duels under the same heading."""
        if found := _STAMP.fullmatch(written.lower()):
            return cls(found[2], int(found[1]))
        if re.match(r"v\d+-[0-9a-f]{8}", written.lower()):
            message = "This duel's id has been altered. Put it back, or clear it for a new duel."
            raise Refused(message, "duel_id")
        return None


def without_guards(grid: Grid) -> Grid:
    """Our CSV, saved as a workbook, keeps the apostrophe that we put before text like "=Reds".

    Our own workbooks have no such guards, and in anyone else's an apostrophe is the user's text.
    """
    top = islice(grid.rows(), _ROWS_ABOVE_HEADER + 1)
    if grid.worksheet == WORKSHEET or not any("duel_id" in cells for _, cells in top):
        return grid

    def rows() -> Iterator[Row]:
        for number, cells in grid.rows():
            yield number, [unguarded(cell) if isinstance(cell, str) else cell for cell in cells]

    return dataclasses.replace(grid, rows=rows)
