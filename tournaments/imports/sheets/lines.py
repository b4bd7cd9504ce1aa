"""One row of cells to a sheet's line, and back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from duellists.output.tables import Cell, FormattedFigure
from rules_engine.core.errors import Invalid, Problem, Refused
from rules_engine.core.figures import plain
from rules_engine.core.text import ordinal
from rules_engine.duel.sheets import TALLIES, SheetLine, Status
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.cells import ResultWord
from tournaments.imports.sheets.numbers import Numbers

FACTS = tuple(field for field in SheetLine.__struct_fields__ if field != "duellist")

_FIGURES = ("points", *TALLIES)
# An empty cell in one of these columns is zero or no. Elsewhere it is not counted.
_EMPTY_IS_ZERO = ("kills", "combatants_killed", "mobility_kills", "firepower_kills", "died")


class _Reading(NamedTuple):
    """A cell's value, and any result word that it holds as well."""

    value: Any
    word: str = ""


class LineReader:
    """Reads rows that all have the same columns. A column that they lack was not counted."""

    def __init__(
        self, rows: Sequence[Mapping[str, Any]], mark: str | None = None, usual: str = "."
    ) -> None:
        self._numbers = {
            column: Numbers(_figures_in(rows, column), mark, usual) for column in _FIGURES
        }
        # Most cells repeat. The type is in the key because True equals 1.
        self._seen: dict[tuple[str, type, Any], _Reading] = {}

    def read(self, row: Mapping[str, Any], number: int) -> SheetLine:
        facts, words, problems = {}, {}, []
        for column, cell in row.items():
            if column not in SheetLine.__struct_fields__:
                continue
            try:
                if (key := (column, type(cell), cell)) not in self._seen:
                    self._seen[key] = self._read(column, cell)
                facts[column], word = self._seen[key]
                if word:
                    words[column] = word
            except Refused as refusal:
                problems.append(Problem(str(refusal), column, number))
        outcome = facts.get("place", ResultWord())
        for column, word in words.items():
            try:
                outcome = _with_word(outcome, word, column)
            except Refused as refusal:
                problems.append(Problem(str(refusal), column, number))
        if problems:
            raise Invalid(problems)
        facts["place"], facts["status"] = outcome
        facts.setdefault("combatants_killed", facts.get("kills"))
        return SheetLine(**facts)

    def _read(self, column: str, cell: Any) -> _Reading:
        match column:
            case "duellist":
                return _Reading(read_name(cell))
            case "place":
                return _Reading(cells.place(cell))
            case "status":
                word = "" if cells.is_missing(cell) else cells.text(cell)
                return _Reading(cells.status(cell), word)
            case "died":
                return _died(cell)
            case "points":
                return self._points(cell)
            case _ if column in TALLIES:
                return self._count(column, cell)
        return _Reading("" if cells.is_blank(cell) else cells.text(cell))

    def _points(self, cell: Any) -> _Reading:
        figure, word = cells.figure_and_word(cell)
        points = None if cells.is_missing(figure) else self._numbers["points"].read(figure)
        return _Reading(points, word)

    def _count(self, column: str, cell: Any) -> _Reading:
        figure, word = cells.figure_and_word(cell)
        if cells.is_missing(figure):
            return _Reading(0 if column in _EMPTY_IS_ZERO and cells.is_blank(cell) else None, word)
        # In a count, "2 wrecked" would speak of other cars, so it is no result word.
        return _Reading(self._numbers[column].count(cell if cells.is_fate(word) else figure), word)


def _figures_in(rows: Sequence[Mapping[str, Any]], column: str) -> list[Any]:
    return [cells.figure_and_word(cell)[0] for cell in {row.get(column) for row in rows}]


def _died(cell: Any) -> _Reading:
    try:
        return _Reading(cells.yes_or_no(cell))
    except Refused:
        # A DNF that is merged across the row reaches this column too.
        if (stated := cells.outcome(cell)) and stated.status is not Status.FOUGHT:
            return _Reading(None, cells.text(cell))
        raise


def _with_word(known: ResultWord, word: str, column: str) -> ResultWord:
    """Adds what a result word says to what the row's other cells have said."""
    said = cells.outcome(word) or ResultWord()
    if known.place and (cells.is_fate(word) or cells.is_draw(word)):
        return known
    if known.status and (said.place or said.status not in (known.status, Status.FOUGHT)):
        raise Refused(f"The place says {known.status}, but not this.")
    # Among figures, NC may as well mean "not counted", so it does not take away a place.
    unplaces = said.status is Status.DNF and column != "status"
    if known.place and (unplaces or said.place not in (None, known.place)):
        raise Refused(f"The place says {ordinal(known.place)}, but not this.")
    return ResultWord(known.place or said.place, known.status or said.status)


def read_name(cell: Any) -> str:
    if cells.is_blank(cell):
        raise Refused("The duellist's name is missing.")
    if cells.is_error(cell):
        raise Refused(f"{cells.quoted(cell)} is a spreadsheet's error, not a name.")
    return cells.text(cell)


def written_facts(line: SheetLine) -> dict[str, Cell]:
    """A line's facts as cells that `LineReader` reads back the same."""
    written: dict[str, Cell] = {fact: getattr(line, fact) for fact in FACTS}
    written["status"] = line.status.value
    written["points"] = None if line.points is None else FormattedFigure(plain(line.points))
    written["died"] = "yes" if line.died else ""
    for fact in _EMPTY_IS_ZERO:
        if getattr(line, fact) is None:
            written[fact] = cells.NOT_COUNTED
    return written
