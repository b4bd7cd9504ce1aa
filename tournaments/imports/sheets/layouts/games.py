"""A row for each game: its finishers in order, or its players beside their scores.

date,winner,second        date,player 1,score 1,player 2,score 2        date,order
2036-03-07,Mona,Dutch     2036-03-07,Mona,9,Dutch,3                     2036-03-07,Mona > Dutch
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.headings import outline
from tournaments.imports.sheets.layouts.entrants import TOTAL
from tournaments.imports.sheets.layouts.placings import (
    WrittenPlacing,
    names_together,
    placing_named,
    placings_in_turn,
)
from tournaments.imports.sheets.lines import FACTS
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.records import (
    DUEL_FIELDS,
    EntrantCells,
    Findings,
    RowReader,
    SourceRow,
    bare_heading,
)
from tournaments.imports.sheets.tabs import Column, Row, Tab

SEATS = ("duellist", "opponent", "winner", "finisher")
# Both scores in one cell: "9-3".
SCORELINE = re.compile(r"(-?[\d.½]+) ?[-\u2013:] ?(-?[\d.½]+)")

_ASKING = {"who", "came", "was", "finished", "in", "place", "pos", "position", "name", "player"}

# One game's entrants, each as a record's cells, by the key of their name.
Entrants = dict[str, dict[str, Any]]


def game_records(tab: Tab, findings: Findings, interview: Interview) -> Iterator[EntrantCells]:
    seats = _Seats(tab, interview)
    # A sheet of "player, opponent" may list each game twice, once from each side.
    one_sided: dict[tuple[object, ...], Entrants] = {}
    games: list[tuple[EntrantCells, Entrants]] = []
    for row, game in games_in(tab, tab.rows, seats.headings):
        entrants = seats.read(row)
        seats.place(row, entrants, game.origin, findings)
        if _is_a_remark(tab, row) or not _was_played(tab, entrants):
            findings.note("it has no result, and was skipped.", game.origin)
            continue
        when = tuple(game.cells.values())
        if twin := one_sided.pop((when, *reversed(entrants)), None):
            own = next(iter(entrants))
            twin[own] |= entrants[own]
            continue
        if tab.first("opponent"):
            one_sided[when, *entrants] = entrants
        games.append((game, entrants))
    for game, entrants in games:
        for entrant in entrants.values():
            yield EntrantCells(game.origin, game.cells | entrant, game=game.origin.row)


def games_in(
    tab: Tab, rows: Sequence[Row], headings: dict[str, str]
) -> Iterator[tuple[Row, EntrantCells]]:
    """Each row's duel. A round or a date may be written only on the first of a night's games."""
    reader = RowReader(tab, tab.holding(*DUEL_FIELDS))
    reader.headings |= headings
    above: dict[str, Any] = {}
    for row in rows:
        game = reader.read(row)
        for field in ("round", "date"):
            if field in above and not cells.text(game.cells[field]):
                game.cells[field] = above[field]
        if (name := cells.text(game.cells.get("duel"))).isdecimal():
            game.cells["duel"] = f"{bare_heading(reader.headings['duel'])} {name}"
        above = game.cells
        yield row, game


def _was_played(tab: Tab, entrants: Entrants) -> bool:
    """A sheet may list games to come, with their results still empty."""
    if not tab.first("winner", "finisher", "place", "points", "status"):
        return bool(entrants)
    results = (one.get(fact) for one in entrants.values() for fact in ("place", "points", "status"))
    return not all(map(cells.is_missing, results))


def _is_a_remark(tab: Tab, row: Row) -> bool:
    if row.lone_cell == 0 and len(tab.columns) > 1:
        return True
    return bool(TOTAL.fullmatch(next(filter(None, map(cells.text, row.cells)))))


class _Seats:
    """The columns that name a game's entrants, and the facts that go with each."""

    def __init__(self, tab: Tab, interview: Interview) -> None:
        self._tab, self._interview = tab, interview
        self._players = tab.holding("duellist", "opponent") or tab.holding("winner", "finisher")
        self._places = _places(tab.holding("winner", "finisher"))
        self._facts = _facts_by_seat(tab, self._players)
        self._known = {name_key(name) for column in tab.holding(*SEATS) for name in column.values}
        self.headings = {column.field: column.key for column in reversed(tab.holding(*FACTS))}
        self.headings["duellist"] = tab.holding(*SEATS, "order", "players")[0].key

    def read(self, row: Row) -> Entrants:
        entrants: Entrants = {}
        for seat in self._players:
            for placing in self._placings(seat, row):
                facts = {fact.field: fact.cell(row) for fact in self._facts[seat]}
                said = {"points": placing.points, "status": placing.place}
                _enter(entrants, placing.name, facts | {f: v for f, v in said.items() if v})
        for column in self._tab.holding("order", "players"):
            for placing in placings_in_turn(column.cell(row)):
                facts = {"points": placing.points} if placing.points else {}
                if column.field == "order":
                    facts["place"] = placing.place
                if name_key(placing.name) in entrants and self._players:
                    entrants[name_key(placing.name)] |= facts
                else:
                    _enter(entrants, placing.name, facts)
        return entrants

    def place(self, row: Row, entrants: Entrants, origin: SourceRow, findings: Findings) -> None:
        """Applies the columns that say who won, or who came where."""
        if len(entrants) == 1 and any(seat.text(row).lower() == "bye" for seat in self._players):
            next(iter(entrants.values()))["place"] = "bye"
            return
        _part_scorelines(entrants)
        for column, place in self._places.items():
            if column not in self._players and cells.is_draw(column.cell(row)):
                for each in entrants.values():
                    each["place"] = 1
                continue
            names = [placing.name for placing in self._placings(column, row)]
            is_last = outline(column.heading) in ("loser", "last") and len(names) == 1
            for name in names:
                if entrant := entrants.get(self._meant(name, row, entrants)):
                    entrant["place"] = len(entrants) if is_last else place
                else:
                    message = f"{cells.quoted(name)} is not one of this game's players."
                    findings.problem(message, column.key, origin)
        _place_the_rest(entrants)

    def _meant(self, name: str, row: Row, entrants: Entrants) -> str:
        """A winner may be given as a column, such as "Player 2", "2" or "Home"."""
        if name_key(name) not in entrants and outline(name):
            for seat in self._players:
                if outline(seat.heading).endswith(outline(name)):
                    return name_key(seat.text(row))
        return name_key(name)

    def _placings(self, column: Column, row: Row) -> list[WrittenPlacing]:
        """A name may have its score, a DNF or a remark after it, in brackets."""
        text = column.text(row)
        if column_clues.is_nobody(text):
            return []
        placing = placing_named(text) if text.endswith(")") else WrittenPlacing(text)
        if placing.remark and not (placing.points or placing.place):
            question = f"In cells such as {cells.quoted(text)}, are the brackets part of the name?"
            choices = {"remark": "No, they are a remark", "name": "Yes, they tell people apart"}
            if self._interview.ask("brackets", question, choices) == "name":
                placing = WrittenPlacing(text)
        return [placing._replace(name=name) for name in self._names(placing.name)]

    def _names(self, text: str) -> list[str]:
        names = names_together(text)
        if len(names) == 1 or all(name_key(name) in self._known for name in names):
            return names
        answer = self._interview.ask(
            "shared-cells",
            f"Some cells, such as {cells.quoted(text)}, could name one duellist or several. Which?",
            {"several": "Several, who share the result", "one": "One, with that whole name"},
        )
        return names if answer == "several" else [text]


def _enter(entrants: Entrants, name: str, facts: dict[str, Any]) -> None:
    key = name_key(name)
    # A name that is there twice stays twice, and is reported when the duel is checked.
    while key in entrants:
        key += " "
    entrants[key] = {"duellist": name, **facts}


def place_in_heading(heading: str) -> int | None:
    """As in "2nd", "Place 2" or "Who came second?". "P2" may be only a seat."""
    words = [word for word in re.findall(r"\w+", heading.lower()) if word not in _ASKING]
    said = " ".join(words)
    is_seat = said.startswith("p") or (said.isdecimal() and re.match("name|player", heading, re.I))
    if is_seat or not column_clues.is_place(said):
        return None
    return cells.place(said).place


def _places(columns: Sequence[Column]) -> dict[Column, Any]:
    """What each column's heading says, such as 2nd or DNF. Failing that, they go left to right."""
    places: dict[Column, Any] = {}
    for number, column in enumerate(columns, 1):
        said = cells.outcome(column.heading)
        if column.field == "winner":
            places[column] = 1
        elif said and said.status:
            places[column] = column.heading
        else:
            places[column] = place_in_heading(column.heading) or number
    return places


def _facts_by_seat(tab: Tab, seats: Sequence[Column]) -> dict[Column, list[Column]]:
    """With a column of some fact for every seat, they pair off in order."""
    facts: dict[Column, list[Column]] = {seat: [] for seat in seats}
    for field in FACTS if seats else ():
        columns = tab.holding(field)
        for at, column in enumerate(columns):
            seat = seats[at] if len(columns) == len(seats) else _seat_before(column, seats)
            if rival := next((other for other in facts[seat] if other.field == field), None):
                names = f"{cells.quoted(rival.key)} and {cells.quoted(column.key)}"
                raise Refused(f"We cannot tell whose {names} are. Give each player one of them.")
            facts[seat].append(column)
    return facts


def _seat_before(column: Column, seats: Sequence[Column]) -> Column:
    """In "player, opponent, result", the result is the first player's."""
    before = [seat for seat in seats if seat.position < column.position]
    return before[-1] if 0 < len(before) < len(seats) else seats[0]


def _part_scorelines(entrants: Entrants) -> None:
    for entrant in entrants.values() if len(entrants) == 2 else ():
        for field in ("points", "place"):
            if scores := SCORELINE.fullmatch(cells.text(entrant.get(field))):
                del entrant[field]
                for each, score in zip(entrants.values(), scores.groups(), strict=True):
                    each["points"] = score


def _place_the_rest(entrants: Entrants) -> None:
    """Where a row says how only one side did, the other side follows from it."""
    said = [cells.text(entrant["place"]) for entrant in entrants.values() if "place" in entrant]
    if not said or cells.is_missing(said[0]) or not column_clues.is_place(said[0]):
        return
    has_lost = len(entrants) > 2 or (cells.place(said[0]).place == 1 and not cells.is_draw(said[0]))
    for entrant in entrants.values():
        entrant.setdefault("place", "lost" if has_lost else 1)
