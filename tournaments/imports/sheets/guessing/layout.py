"""Gives every column of a results sheet a field. The fields then say which layout it has."""

from enum import StrEnum

from rules_engine.duel.sheets import TALLIES
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.columns import described, fits, settle_rivals
from tournaments.imports.sheets.guessing.duels import guess_duels, guess_unheaded_duels
from tournaments.imports.sheets.guessing.names import guess_names, guess_unheaded_names, is_of_games
from tournaments.imports.sheets.guessing.series import (
    guess_duel_columns,
    guess_order_columns,
    guess_player_columns,
)
from tournaments.imports.sheets.headings import IGNORE, RESULTS
from tournaments.imports.sheets.layouts.totals import CAREER_FIELDS
from tournaments.imports.sheets.layouts.wide import OF_A_DUEL, OF_A_PLAYER
from tournaments.imports.sheets.lines import FACTS
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.records import DUEL_FIELDS
from tournaments.imports.sheets.tabs import Tab


class Layout(StrEnum):
    ENTRANTS = "a row for each entrant"
    GAMES = "a row for each game"
    DUEL_COLUMNS = "a row for each player, and a column for each duel"
    PLAYER_COLUMNS = "a row for each game, and a column for each player"
    ORDER_COLUMNS = "a row for each place, and a column for each duel"
    TOTALS = "a row of totals for each duellist"


_NAMES = ("duellist", "first_name", "last_name")
_ANY_NUMBER_OF = {IGNORE, "", "heat", "total", "finisher", "duel_order", *OF_A_DUEL, *OF_A_PLAYER}
_ONE_OF = RESULTS.fields.keys() - _ANY_NUMBER_OF
_CARRIED = RESULTS.fields.keys() - {"winner", "finisher", "opponent", "order", "players"}
_READ = {
    Layout.ENTRANTS: _CARRIED - {"total", "rank", "duels", "wins", "first_year"} | {"winner"},
    Layout.GAMES: RESULTS.fields.keys() - {"total", "rank", "duels", "wins", "first_year"},
    Layout.DUEL_COLUMNS: {*_NAMES, *OF_A_DUEL, "team", "vehicle", "club", "total", "rank"},
    Layout.PLAYER_COLUMNS: {*DUEL_FIELDS, *OF_A_PLAYER},
    Layout.ORDER_COLUMNS: {"place", "duel_order"},
    Layout.TOTALS: {*_NAMES, *CAREER_FIELDS},
}


def guess_layout(tab: Tab, interview: Interview) -> Layout | None:
    """None if no column names anybody."""
    guess_duels(tab)
    guess_names(tab, interview)
    guess_order_columns(tab)
    guess_player_columns(tab, interview)
    guess_unheaded_names(tab, interview)
    if is_of_games(tab) and not tab.first(*OF_A_PLAYER):
        layout = Layout.GAMES
        settle_rivals(tab, RESULTS, interview, _ONE_OF - {"duellist", "winner", *FACTS})
    else:
        settle_rivals(tab, RESULTS, interview, _NAMES)
        guess_duel_columns(tab, interview)
        if (found := _layout_of(tab)) is None:
            return None
        layout = found
        if layout is Layout.ENTRANTS:
            _guess_result(tab, interview)
            guess_unheaded_duels(tab, interview)
    for column in tab.columns:
        if column.field not in (*_READ[layout], "", IGNORE):
            column.field = IGNORE
    if layout is not Layout.GAMES:
        settle_rivals(tab, RESULTS, interview, _ONE_OF)
    return layout


def _layout_of(tab: Tab) -> Layout | None:
    if tab.first(*OF_A_PLAYER):
        return Layout.PLAYER_COLUMNS
    if tab.first("duel_order"):
        return Layout.ORDER_COLUMNS
    if not tab.first(*_NAMES):
        return None
    if tab.first(*OF_A_DUEL):
        return Layout.DUEL_COLUMNS
    if tab.first("duel", "round", "date"):
        return Layout.ENTRANTS
    has_only_tallies = tab.first(*CAREER_FIELDS) and not tab.first("place", "points", "winner")
    is_totals = tab.first("duels", "wins") or (has_only_tallies and not tab.unknown())
    return Layout.TOTALS if is_totals else Layout.ENTRANTS


def _guess_result(tab: Tab, interview: Interview) -> None:
    """Finds an entrant's place or score where the headings gave neither, or gave two."""
    places = tab.holding("place")
    for column in places if len(places) > 1 and not tab.first("status") else ():
        if column.values and all(cells.outcome(value) for value in column.values):
            column.guess("status")
            break
    for column in places:
        if (
            not column.chosen
            and column_clues.mostly(column_clues.is_number, column.values)
            and not fits(column)
        ):
            choices = {
                (column.key, "points"): "They are scores",
                (column.key, IGNORE): "Ignore them",
            }
            interview.ask_of_columns(
                f"The figures under {cells.quoted(column.key)} are not places. What are they?",
                choices,
            )
    _guess_by_total(tab, interview)
    if not (tab.first("place", "points", "winner", "total") or _status_names_winners(tab)):
        _guess_unheaded_result(tab, interview)


def _guess_by_total(tab: Tab, interview: Interview) -> None:
    in_a_duel = tab.first("duel", "round", "date", "heat")
    if (total := tab.first("total")) and not tab.first("points"):
        if not in_a_duel:
            interview.ask_of_columns(
                f"This sheet has totals under {cells.quoted(total.key)}, but no duels. A season's "
                "table cannot be imported without the results behind it. Is it a single duel?",
                {(total.key, "points"): "Yes, those are the scores of one duel"},
            )
        elif not tab.first("place"):
            total.guess("points")


def _guess_unheaded_result(tab: Tab, interview: Interview) -> None:
    if (wins := tab.first("wins")) and set(wins.values) <= {"0", "1"}:
        wins.guess("winner")
        return
    figures = [
        column
        for column in tab.unknown()
        if column_clues.mostly(column_clues.is_result, column.values)
    ]
    if tab.first(*TALLIES):
        # Such a sheet may be kept for its tallies alone.
        figures = [column for column in figures if {"1", "2"} <= set(column.values)]
    if figures and not interview.waiting:
        choices = {}
        for column in figures[:3]:
            choices[column.key, "place"] = f"Places are under {described(column)}"
            choices[column.key, "points"] = f"Scores are under {described(column)}"
        choices[figures[0].key, IGNORE] = f"{cells.quoted(figures[0].key)} is neither"
        interview.ask_of_columns("No heading that we know says who won. Where is that?", choices)


def _status_names_winners(tab: Tab) -> bool:
    status = tab.first("status")
    return bool(status and any(cells.outcome(v) == cells.ResultWord(1) for v in status.values))
