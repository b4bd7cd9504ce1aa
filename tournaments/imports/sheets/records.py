"""Every layout comes down to records: one entrant's cells, by field, and where they were."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules_engine.core.errors import Invalid, Problem
from rules_engine.core.text import and_list, counted
from tournaments.imports.sheets.tabs import Column, Row, Tab

# The fields that describe a whole duel.
DUEL_FIELDS = ("duel", "heat", "round", "date", "kind", "division", "arena")

_MOST_PROBLEMS = 100
_LEADING_QUOTE = re.compile("^“[^”]*”")


class SourceRow(NamedTuple):
    """A row of the file, and what the file calls each field there."""

    tab: str
    row: int
    headings: Mapping[str, str]


@dataclass(slots=True)
class EntrantCells:
    origin: SourceRow
    cells: dict[str, Any]
    # Tells apart the duels that the layout itself divides, such as the rows of a sheet of games.
    game: int | None = None
    # What the file calls its duel outside the table, as in a caption.
    caption: str = ""


class RowReader:
    """Takes some columns' cells from each row. Columns that hold one field are joined."""

    def __init__(self, tab: Tab, columns: Sequence[Column]) -> None:
        self._tab = tab
        self._names = [
            c for field in ("first_name", "last_name") for c in columns if c.field == field
        ]
        self._heats = [column for column in columns if column.field == "heat"]
        self._plain = [c for c in columns if c not in self._names and c not in self._heats]
        self.headings = {column.field: column.heading or column.key for column in columns}
        if self._names:
            self.headings["duellist"] = self._names[-1].key

    def read(self, row: Row) -> EntrantCells:
        found = {column.field: row.cells[column.position] for column in self._plain}
        if self._names:
            found["duellist"] = " ".join(column.text(row) for column in self._names).strip()
        if self._heats:
            found["heat"] = tuple(_heat(column, row) for column in self._heats)
        return EntrantCells(SourceRow(self._tab.name, row.number, self.headings), found)


def _heat(column: Column, row: Row) -> str:
    """A bare 2 under "Table" is Table 2."""
    text = column.text(row)
    return f"{bare_heading(column.heading)} {text}".strip() if 0 < len(text) <= 2 else text


def bare_heading(heading: str) -> str:
    """Gives Game for both "game no." and "GAME_ID"."""
    return re.sub(r"[ _]*(#|no\.?|number|id)$", "", heading, flags=re.I).capitalize()


class Findings:
    """Problems and notes, gathered so that a user sees them all at once, and each only once."""

    def __init__(self, tabs: int = 1) -> None:
        self._names_tabs = tabs > 1
        self._problems: dict[tuple[str, str | None, str], tuple[str, list[int]]] = {}
        self._noted: dict[str, list[SourceRow]] = {}

    def problem(self, message: str, field: str | None, origin: SourceRow) -> None:
        heading = origin.headings.get(field, field) if field else None
        # Two cells with the same fault are one problem, whatever each of them says.
        kind = (origin.tab, heading, _LEADING_QUOTE.sub("", message))
        self._problems.setdefault(kind, (message, []))[1].append(origin.row)
        if len(self._problems) == _MOST_PROBLEMS:
            more = Problem(f"These are the first {_MOST_PROBLEMS} problems; there may be more.")
            raise Invalid([*self._in_order(), more])

    def note(self, message: str, origin: SourceRow) -> None:
        self._noted.setdefault(message, []).append(origin)

    def raise_problems(self) -> None:
        if self._problems:
            raise Invalid(self._in_order())

    def notes(self) -> Iterator[str]:
        for message, (first, *rest) in self._noted.items():
            others = f" and {counted(len(rest), 'other')}" if rest else ""
            tab = f" of “{first.tab}”" if self._names_tabs else ""
            yield f"Row {first.row}{tab}{others}: {message}"

    def _in_order(self) -> list[Problem]:
        problems = []
        for (tab, heading, _), (message, rows) in self._problems.items():
            first, *rest = dict.fromkeys(rows)
            if rest:
                message += f" The same goes for {rows_in_words(rest)}."
            if self._names_tabs:
                message = f"In the tab “{tab}”: {message}"
            problems.append((tab, Problem(message, heading, first)))
        return [problem for _, problem in sorted(problems, key=lambda one: (one[0], one[1].row))]


def rows_in_words(rows: Sequence[int]) -> str:
    return f"{'row' if len(rows) == 1 else 'rows'} {and_list([str(row) for row in rows], most=6)}"
