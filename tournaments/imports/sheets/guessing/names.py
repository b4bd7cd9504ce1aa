"""Which columns name the entrants, and whether a row has one entrant or a whole game."""

import re
from collections import Counter

from rules_engine.core.errors import Refused
from rules_engine.core.text import and_list, name_key
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.columns import described
from tournaments.imports.sheets.headings import IGNORE, Certainty, outline, seat_field
from tournaments.imports.sheets.layouts.games import SCORELINE, SEATS, place_in_heading
from tournaments.imports.sheets.layouts.placings import placings_in_turn
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.tabs import Column, Tab

_SAYS_ORDER = re.compile("order|result|finish|plac|pos|rank|standing|podium", re.I)
_MEDALS = {"gold", "silver", "bronze"}


def guess_names(tab: Tab, interview: Interview) -> None:
    _guess_split_names(tab)
    _guess_medal_counts(tab)
    _guess_finishers(tab)
    _guess_seats(tab, interview)
    _guess_lists(tab, interview)
    _drop_lone_facts(tab)


def is_of_games(tab: Tab) -> bool:
    duellists = tab.holding("duellist", "opponent")
    if tab.first("order", "players", "finisher", "opponent") or _are_seats(duellists):
        return True
    return bool(tab.first("winner")) and not (duellists or tab.first("first_name", "last_name"))


def _are_seats(columns: list[Column]) -> bool:
    """Player 1 and Player 2 are two people, but a Player and a Character may well be one."""
    if len(columns) < 2:
        return False
    if all(column.chosen for column in columns):
        return True
    headings = {outline(column.heading) for column in columns}
    return len(headings) == 1 or any(seat_field(column.heading) for column in columns)


def _guess_split_names(tab: Tab) -> None:
    by_heading = {outline(column.heading): column for column in tab.columns}
    if {"first", "last"} <= by_heading.keys() and "second" not in by_heading:
        by_heading["first"].guess("first_name")
        by_heading["last"].guess("last_name")
    first, last, whole = (tab.first(field) for field in ("first_name", "last_name", "duellist"))
    half = first or last
    if whole and half and outline(whole.heading) == "name" and not (first and last):
        pairs = zip(half.texts, whole.texts, strict=True)
        repeats_it = all(name_key(part) in name_key(name) for part, name in pairs)
        if not (repeats_it or column_clues.mostly(lambda name: " " in name, whole.values)):
            whole.guess("last_name" if first else "first_name")
    halves = tab.holding("first_name", "last_name")
    if any(column.chosen for column in halves):
        for column in tab.holding("duellist"):
            column.guess(IGNORE)
    elif tab.first("duellist"):
        for column in halves:
            column.guess(IGNORE)


def _guess_medal_counts(tab: Tab) -> None:
    for column in tab.holding(""):
        if outline(column.heading) in _MEDALS and column_clues.mostly(
            column_clues.is_count, column.values
        ):
            column.guess("wins" if outline(column.heading) == "gold" else IGNORE)


def _guess_finishers(tab: Tab) -> None:
    """Columns of names under Winner, 2nd, Silver or DNF."""
    of_names = [column for column in tab.columns if column_clues.are_names(column.values)]
    placed = [c for c in of_names if c.field in ("", "winner", "finisher") and _is_placing(c)]
    for column in tab.holding("finisher"):
        if column not in of_names:
            column.guess("")
    has_a_row_each = tab.first("place", "points") and len(tab.holding("duellist")) == 1
    if not placed or (has_a_row_each and _has_own_result(tab)):
        for column in tab.holding("finisher"):
            column.guess(IGNORE)
        return
    for column in of_names:
        if column.field in ("", "died") and (column in placed or cells.outcome(column.heading)):
            column.guess("finisher")
    lone = tab.holding("duellist")
    if len(lone) == 1 and outline(lone[0].heading) == "name" and tab.first("finisher"):
        lone[0].guess("heat" if tab.first("duel") else "duel")


def _is_placing(column: Column) -> bool:
    is_medal = outline(column.heading) in _MEDALS
    return bool(column.field or is_medal or place_in_heading(column.heading))


def _has_own_result(tab: Tab) -> bool:
    """A lone "Name" beside finishers is the game's. Any other heading names an entrant."""
    return outline(tab.holding("duellist")[0].heading) != "name" or not tab.first("finisher")


def _guess_seats(tab: Tab, interview: Interview) -> None:
    marked = {column: seat_field(column.heading) for column in tab.holding("")}
    players = [c for c, field in marked.items() if field == "duellist" and _has_names(c)]
    if len(tab.holding(*SEATS)) + len(players) < 2:
        return
    if _is_beside_the_entrant(tab, players):
        for column in tab.holding("opponent"):
            column.guess(IGNORE)
        return
    for column, field in marked.items():
        if column in players or field not in ("", "duellist"):
            column.guess(field)
    seats = tab.holding("duellist")
    if not _are_seats(seats):
        return
    _refuse_tables_side_by_side(tab)
    if not tab.first("winner", "finisher", "points", "place"):
        names = and_list([cells.quoted(column.key) for column in seats], most=4)
        if _are_in_order(f"Are {names} in the order that they finished?", interview):
            for column in seats:
                column.field, column.chosen = "finisher", True


def _has_names(column: Column) -> bool:
    """The column of a fourth player is empty if no game had four."""
    return not column.values or column_clues.mostly(
        lambda text: not column_clues.is_number(text), column.values
    )


def _is_beside_the_entrant(tab: Tab, players: list[Column]) -> bool:
    """A second name on an entrant's own row, such as a team-mate's, makes no game of the row."""
    place, duel, own = tab.first("place"), tab.first("duel"), tab.first("duellist")
    if not (own and duel) or len(tab.holding("place")) > 1 or len(tab.holding("points")) > 1:
        return False
    others = [*players, *tab.holding("opponent")]
    pairs = {(a, b) for other in others for a, b in zip(own.texts, other.texts, strict=True)}
    if all((b, a) in pairs for a, b in pairs):
        return not pairs
    has_two_scores = any(seat_field(column.heading) == "points" for column in tab.holding(""))
    result = place or tab.first("points")
    is_one_figure = result is not None and column_clues.mostly(
        column_clues.is_number, result.values
    )
    return is_one_figure and not has_two_scores and max(Counter(duel.texts).values()) > 1


def _refuse_tables_side_by_side(tab: Tab) -> None:
    places = tab.holding("place")
    rows = [[column.text(row) for column in places] for row in tab.rows[:2]]
    if len(places) > 1 and len(rows) > 1 and all(len(set(row)) == 1 for row in rows):
        raise Refused(
            "This sheet seems to have several duels' tables side by side. "
            "Put them one under another, each with its title."
        )


def _guess_lists(tab: Tab, interview: Interview) -> None:
    """A cell of several names is the finishing order, or only says who played."""
    lists = [c for c in tab.holding("", "place", "duellist", "players") if _has_lists(tab, c)]
    if _has_an_entrant_a_row(tab, lists):
        lists = []
    for column in tab.holding("players"):
        is_beside_finishers = tab.first("finisher") and column_clues.are_names(column.values)
        if column not in lists and not is_beside_finishers:
            column.guess("")
    if not lists or tab.first("order") or (tab.first("finisher") and not lists[0].field):
        return
    column = lists[0]
    if _SAYS_ORDER.search(column.heading) or re.match("1|.*>", column.values[0]):
        column.guess("order")
    elif tab.first("winner") or placings_in_turn(column.values[0])[0].points:
        column.guess("players")
    elif column.field and not column.chosen:
        column.field = "players"
        if _are_in_order(f"Does {cells.quoted(column.key)} list them as they finished?", interview):
            column.field, column.chosen = "order", True


def _has_an_entrant_a_row(tab: Tab, lists: list[Column]) -> bool:
    """A cell such as "Quill, Mona" under "Name", or beside a place, is one person."""
    names = tab.holding("duellist")
    has_a_result = any(column not in lists for column in tab.holding("place", "points"))
    return len(names) == 1 and (has_a_result or not outline(names[0].heading).endswith("s"))


def _has_lists(tab: Tab, column: Column) -> bool:
    written = (column.cell(row) for row in tab.rows[:50])
    found = [placings_in_turn(cell) for cell in written if not cells.is_missing(cell)]
    lists = [
        one for one in found if len(one) > 1 and all(column_clues.is_name(p.name) for p in one)
    ]
    return 3 * len(lists) >= 2 * len(found) > 0


def _are_in_order(question: str, interview: Interview) -> bool:
    choices = {"yes": "Yes, the first one won", "no": "No, it only says who played"}
    return interview.ask("in-order", question, choices) == "yes"


def _drop_lone_facts(tab: Tab) -> None:
    """If a game's row gave the winner's score alone, the others would be taken to score nothing."""
    seats = tab.holding("duellist", "opponent") or tab.holding("winner", "finisher")
    points = tab.holding("points")
    if not is_of_games(tab) or len(points) != 1 or (len(seats) == 1 and not tab.first("players")):
        return
    if not tab.first("winner", "finisher", "place", "order"):
        return
    opponents = tab.first("opponent")
    is_mirrored = opponents and set(opponents.values) <= set(seats[0].values)
    if not is_mirrored and not column_clues.mostly(SCORELINE.fullmatch, points[0].values):
        points[0].guess("")


def guess_unheaded_names(tab: Tab, interview: Interview) -> None:
    """No heading that we know names anybody, so the names are in a column of words."""
    if tab.first(
        *SEATS,
        "first_name",
        "last_name",
        "order",
        "players",
        "duel_order",
        "player_places",
        "player_points",
    ):
        return
    columns = [
        c for c in tab.holding("", "team") if column_clues.mostly(_is_persons_name, c.values)
    ]
    if len(columns) > 1:
        choices = {(column.key, "duellist"): described(column) for column in columns[:6]}
        interview.ask_of_columns("Which column names the duellists?", choices)
    if columns:
        columns[0].guess("duellist")
        columns[0].claim = Certainty.LOOSE


def _is_persons_name(text: str) -> bool:
    return column_clues.is_name(text) and not column_clues.is_stage(text)
