"""Wide sheets, which have a column for each duel or for each player.

rank,driver,R1,R2,total        date,Mona,Dutch        place,Heat A,Heat B
1,Mona,1,2,9                   2036-03-07,1,2         1,Mona,Dutch
"""

import re
from collections.abc import Iterator
from typing import Any

from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_label, round_title
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.dates import date_in, is_date
from tournaments.imports.sheets.grids import WIDEST
from tournaments.imports.sheets.headings import RESULTS
from tournaments.imports.sheets.layouts.games import games_in
from tournaments.imports.sheets.layouts.own_table import OwnTable, rows_of_results
from tournaments.imports.sheets.records import EntrantCells, Findings, RowReader, SourceRow
from tournaments.imports.sheets.tabs import Column, Row, Tab

# The field of a line that each kind of column gives.
OF_A_DUEL = {"duel_places": "place", "duel_points": "points", "duel_kills": "kills"}
OF_A_PLAYER = {"player_places": "place", "player_points": "points"}

_OF_THE_PLAYER = ("duellist", "first_name", "last_name", "team", "vehicle", "club")


def duel_and_fact(heading: str) -> tuple[str, str]:
    """Parts "R1 Pts" into "R1" and "points". With no such word at either end, the fact is ""."""
    words = re.split(r"[ _]+|(?<=[a-z]{3})(?=\d+$)", heading)
    for word, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        if rest and (fact := RESULTS.field(word)) in OF_A_DUEL.values():
            return " ".join(rest).strip(" -:"), fact
    return heading, ""


def duel_column_records(tab: Tab, own: OwnTable, findings: Findings) -> Iterator[EntrantCells]:
    _require_whole(tab)
    reader = RowReader(tab, tab.holding(*_OF_THE_PLAYER))
    players = [(row, reader.read(row).cells) for row in rows_of_results(tab, findings)]
    for game, (name, columns) in enumerate(_duels(tab)):
        if _is_unplayed(columns, [row for row, _ in players]):
            tab.notes.append("A duel in which everyone has 0 was taken to be one not yet played.")
            continue
        headings = reader.headings | {OF_A_DUEL[column.field]: column.key for column in columns}
        for row, player in players:
            if facts := _facts(columns, row, own):
                origin = SourceRow(tab.name, row.number, headings)
                yield EntrantCells(origin, _heading(name) | player | facts, game=game)


def player_column_records(tab: Tab, findings: Findings) -> Iterator[EntrantCells]:
    _require_whole(tab)
    for row, game in games_in(tab, rows_of_results(tab, findings), {}):
        for column in tab.holding(*OF_A_PLAYER):
            if facts := _facts([column], row, OwnTable()):
                line = {"duellist": column.heading, **facts}
                headings = {**game.origin.headings, **dict.fromkeys(line, column.key)}
                origin = SourceRow(tab.name, row.number, headings)
                yield EntrantCells(origin, game.cells | line, game=row.number)


def order_column_records(tab: Tab) -> Iterator[EntrantCells]:
    """With no column of places, the rows are in order."""
    _require_whole(tab)
    places = tab.first("place")
    for column in tab.holding("duel_order"):
        headings = {"duellist": column.key, "place": places.key if places else column.key}
        for number, row in enumerate(tab.rows, 1):
            if not cells.is_missing(name := column.cell(row)):
                line = {"duellist": name, "place": places.cell(row) if places else number}
                origin = SourceRow(tab.name, row.number, headings)
                yield EntrantCells(origin, _heading(column.heading) | line, game=column.position)


def _is_unplayed(columns: list[Column], rows: list[Row]) -> bool:
    """A formula fills the weeks to come with zeros."""
    entries = [column_clues.entry_of(column.text(row)) for column in columns for row in rows]
    return all(entry and entry.figure == 0 for entry in entries)


def _require_whole(tab: Tab) -> None:
    if len(tab.columns) >= WIDEST and tab.columns[WIDEST - 1].heading:
        raise Refused(f"A sheet can have {WIDEST - 1} columns. Split this one in two.", "file")


def _duels(tab: Tab) -> list[tuple[str, list[Column]]]:
    """Each duel's name, and its columns: "R1 Pos" and "R1 Pts" are one duel's."""
    duels: list[tuple[str, list[Column]]] = []
    for column in tab.holding(*OF_A_DUEL):
        name = duel_and_fact(column.heading)[0]
        for known, columns in duels:
            if known == name and all(other.field != column.field for other in columns):
                columns.append(column)
                break
        else:
            duels.append((name, [column]))
    return duels


def _heading(name: str) -> dict[str, Any]:
    if is_date(name):
        return {"date": name}
    if (label := round_label(name)).isdecimal():
        return {"duel": round_title(label), "round": label}
    return {"duel": name, "date": date_in(name)}


def _facts(columns: list[Column], row: Row, own: OwnTable) -> dict[str, Any]:
    """Nothing for a player who was not in the duel."""
    facts = {}
    for column in columns:
        field = OF_A_DUEL.get(column.field) or OF_A_PLAYER[column.field]
        text = column.text(row)
        entry = column_clues.entry_of(text)
        if column_clues.is_absence(text) or (field == "place" and entry and entry.figure == 0):
            facts[field] = ""
        elif entry and own.is_dropped(entry):
            facts[field] = entry.written.lstrip("-")
        elif entry and not entry.bracketed and entry.written != text:
            facts[field] = entry.written
        else:
            facts[field] = column.cell(row)
    was_there = any(cells.text(cell) for field, cell in facts.items() if field != "kills")
    return facts if was_there else {}
