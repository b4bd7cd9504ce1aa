"""What a spreadsheet does not show plainly: hidden rows, errors and formulas with no value."""

from collections.abc import Callable, Sequence
from typing import Any

from rules_engine.core.text import and_list
from rules_engine.duel.sheets import REPORTED
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.grids import UNSAVED
from tournaments.imports.sheets.headings import IGNORE
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.records import EntrantCells, rows_in_words
from tournaments.imports.sheets.tabs import Column, Row, Tab

_NOT_READ = {"", IGNORE, "total", "rank"}
# With one of these empty, a row would be taken for part of the duel above it.
_NAMING = {"duel", "duellist", "first_name", "last_name", "heat", "round", "date"}
_OF_A_WHOLE_DUEL = ("duel_places", "duel_points", "duel_order", "player_places", "player_points")

Flaw = tuple[Tab, Column, Row]


def ask_about_flaws(tabs: Sequence[Tab], interview: Interview) -> None:
    """Changes the tabs by the answers."""
    _ask_about_hidden_rows(tabs, interview)
    _ask_about_hidden_columns(tabs, interview)
    for _, column, row in _cells_that(_is_flawed, tabs):
        # These cannot change a table, and most often are a look-up that found nothing.
        if column.field in REPORTED:
            row.cells[column.position] = None
    if unsaved := _cells_that(lambda cell: cell is UNSAVED, tabs):
        text = (
            f"There are formulas that were never worked out in {_where(unsaved)}. For their "
            "values, open the file in a spreadsheet, save it and send it again. Or go on without?"
        )
        _mend(unsaved, interview.ask("formulas", text, _choices(unsaved)))
    if errors := _cells_that(cells.is_error, tabs):
        shown = and_list(list(dict.fromkeys(column.text(row) for _, column, row in errors)))
        text = (
            f"The spreadsheet shows {shown} in place of a value in {_where(errors)}. "
            "You can mend those cells and send it again. Or go on without them?"
        )
        _mend(errors, interview.ask("errors", text, _choices(errors)))


def _ask_about_hidden_rows(tabs: Sequence[Tab], interview: Interview) -> None:
    hidden = {tab: [row for row in tab.rows if row.number in tab.grid.hidden_rows] for tab in tabs}
    where = [
        f"{rows_in_words([row.number for row in rows])} of “{tab.name}”"
        for tab, rows in hidden.items()
        if rows
    ]
    if not where:
        return
    text = f"Some rows are hidden or filtered out: {and_list(where)}. Do they count?"
    choices = {"count": "Yes, import them too", "skip": "No, leave them out"}
    if interview.ask("hidden-rows", text, choices) == "skip":
        for tab, rows in hidden.items():
            tab.left_out.update(row.number for row in rows)


def _ask_about_hidden_columns(tabs: Sequence[Tab], interview: Interview) -> None:
    hidden = [
        column
        for tab in tabs
        for column in tab.holding(*_OF_A_WHOLE_DUEL)
        if column.position in tab.grid.hidden_columns
    ]
    if not hidden:
        return
    names = and_list([cells.quoted(column.key) for column in hidden], most=6)
    text = f"Some columns of results are hidden: {names}. Do they count?"
    choices = {"count": "Yes, import them too", "skip": "No, leave them out"}
    if interview.ask("hidden-columns", text, choices) == "skip":
        for column in hidden:
            column.field = IGNORE


def _choices(flaws: Sequence[Flaw]) -> dict[str, str]:
    choices = {"skip": "Leave out those rows"}
    if any(column.field not in _NAMING for _, column, _ in flaws):
        choices["empty"] = "Read those cells as not counted"
        if any(column.field in _NAMING for _, column, _ in flaws):
            choices["empty"] += ", and leave out a row only if it has lost its name, duel or date"
    return choices


def _mend(flaws: Sequence[Flaw], answer: str) -> None:
    for tab, column, row in flaws:
        if answer == "skip" or column.field in _NAMING:
            tab.left_out.add(row.number)
        else:
            row.cells[column.position] = cells.NOT_COUNTED


def is_kept(tab: Tab, record: EntrantCells) -> bool:
    """A row also goes if it takes its duel's name, round or date from a flawed cell above it."""
    if not tab.left_out:
        return True
    naming = (record.cells.get(field) for field in _NAMING)
    return not any(map(_is_flawed, naming)) and record.origin.row not in tab.left_out


def _is_flawed(cell: Any) -> bool:
    return cell is UNSAVED or cells.is_error(cell)


def _cells_that(test: Callable[[Any], bool], tabs: Sequence[Tab]) -> list[Flaw]:
    return [
        (tab, column, row)
        for tab in tabs
        for column in tab.columns
        if column.field not in _NOT_READ and any(map(test, column.different_cells()))
        for row in tab.rows
        if test(column.cell(row)) and row.number not in tab.left_out
    ]


def _where(flaws: Sequence[Flaw]) -> str:
    tab = flaws[0][0]
    rows = sorted({row.number for found, _, row in flaws if found is tab})
    headings = and_list(list(dict.fromkeys(cells.quoted(column.key) for _, column, _ in flaws)), 4)
    elsewhere = " and in other tabs" if any(found is not tab for found, _, _ in flaws) else ""
    of_tab = f" of “{tab.name}”" if tab.name else ""
    return f"{rows_in_words(rows)}{of_tab}{elsewhere}, under {headings}"
