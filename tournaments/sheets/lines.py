"""One row of cells to a sheet's line, and back."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from duellists.web.tables import Cell, Figure
from rules_engine.errors import Invalid, Problem, Refused
from rules_engine.figures import plain
from rules_engine.sheets import TALLIES, SheetLine, Status
from tournaments.sheets import cells
from tournaments.sheets.numbers import Numbers

FACTS = tuple(field for field in SheetLine.__struct_fields__ if field != "duellist")

# An empty cell in one of these columns is zero or no. Elsewhere it is not counted.
_EMPTY_IS_ZERO = ("kills", "combatants_killed", "died")


class LineReader:
    """Reads rows that all have the same columns. A column that they lack was not counted."""

    def __init__(
        self, rows: Sequence[Mapping[str, Any]], mark: str | None = None, usual: str = "."
    ) -> None:
        self._numbers = {
            column: Numbers((row.get(column) for row in rows), mark, usual)
            for column in ("points", *TALLIES)
        }
        self._readers: dict[str, Callable[[str, Any], Any]] = {
            "duellist": lambda _, cell: read_name(cell),
            "place": lambda _, cell: cells.place(cell),
            "status": lambda _, cell: cells.status(cell),
            "team": lambda _, cell: "" if cells.is_blank(cell) else cells.text(cell),
            "died": lambda _, cell: cells.yes_or_no(cell),
            "points": self._points,
            **dict.fromkeys(TALLIES, self._count),
        }
        # Most cells repeat. The type is in the key because True equals 1.
        self._seen: dict[tuple[str, type, Any], Any] = {}

    def read(self, row: Mapping[str, Any], number: int) -> SheetLine:
        facts, problems = {}, []
        for column, cell in row.items():
            if column not in self._readers:
                continue
            try:
                if (key := (column, type(cell), cell)) not in self._seen:
                    self._seen[key] = self._readers[column](column, cell)
                facts[column] = self._seen[key]
            except Refused as refusal:
                problems.append(Problem(str(refusal), column, number))
        facts["place"], status = facts.get("place", (None, Status.FOUGHT))
        if status and facts.get("status", status) not in (status, Status.FOUGHT):
            problems.append(Problem(f"The place says {status}, but not this.", "status", number))
        if problems:
            raise Invalid(problems)
        facts["status"] = status or facts.get("status", Status.FOUGHT)
        facts.setdefault("combatants_killed", facts.get("kills"))
        return SheetLine(**facts)

    def _points(self, column: str, cell: Any) -> Decimal | None:
        return None if cells.is_missing(cell) else self._numbers[column].read(cell)

    def _count(self, column: str, cell: Any) -> int | None:
        if cells.is_missing(cell):
            return 0 if column in _EMPTY_IS_ZERO and cells.is_blank(cell) else None
        return self._numbers[column].count(cell)


def read_name(cell: Any) -> str:
    if cells.is_blank(cell):
        raise Refused("The duellist's name is missing.")
    if cells.text(cell) in ("#N/A", "#REF!", "#NAME?", "#VALUE!"):
        raise Refused(f"{cells.quoted(cell)} is a spreadsheet's error, not a name.")
    return cells.text(cell)


def written_facts(line: SheetLine) -> dict[str, Cell]:
    """A line's facts as cells that `LineReader` reads back the same."""
    written: dict[str, Cell] = {fact: getattr(line, fact) for fact in FACTS}
    written["status"] = line.status.value
    written["points"] = None if line.points is None else Figure(plain(line.points))
    written["died"] = "yes" if line.died else ""
    for fact in _EMPTY_IS_ZERO:
        if getattr(line, fact) is None:
            written[fact] = cells.NOT_COUNTED
    return written
