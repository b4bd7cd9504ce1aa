"""Which columns say what duel a row belongs to."""

import re
from collections import Counter
from collections.abc import Sequence

from tournaments.imports.sheets import column_clues
from tournaments.imports.sheets.columns import described
from tournaments.imports.sheets.dates import is_date
from tournaments.imports.sheets.headings import IGNORE, Certainty, outline
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.tabs import Column, Tab

Key = tuple[str, ...]

_WHOLE_EVENTS = ("tournament", "tourney", "competition", "event", "meet")


def guess_duels(tab: Tab) -> None:
    # A club may number its duels under the heading that our downloads use.
    for column in tab.holding("duel_id"):
        if not any(re.match(r"v\d+-", value, re.I) for value in column.values):
            column.guess("heat" if tab.first("duel") else "duel")
    _guess_dates(tab)
    _guess_by_track(tab)
    _guess_heats(tab)


def _guess_dates(tab: Tab) -> None:
    for column in tab.holding("date"):
        if outline(column.heading) == "played" and column_clues.mostly(
            _is_small_count, column.values
        ):
            column.guess("duels")
        elif not tab.first("duel") and column_clues.mostly(_is_day_with_no_year, column.values):
            column.guess("duel")
    if not tab.first("duel", "date", "round"):
        for column in tab.unknown():
            if all(map(is_date, column.values)):
                column.guess("date")


def _guess_heats(tab: Tab) -> None:
    """Of "Event" and "Heat", the first names the duel, and the second tells its duels apart."""
    for column in sorted(tab.holding("duel"), key=_breadth)[1:]:
        if column.chosen or column.values:
            column.field = "heat"
        else:
            column.guess("")


def _is_day_with_no_year(text: str) -> bool:
    return column_clues.is_stage(text) and not (is_date(text) or text.isdecimal())


def _is_small_count(text: str) -> bool:
    return column_clues.is_count(text) and len(text) < 4


def _breadth(column: Column) -> tuple[bool, ...]:
    heading = outline(column.heading)
    return (
        not column.chosen,
        not column.values,
        column.claim is not Certainty.OWN_NAME,
        column.claim is not Certainty.USUAL,
        not heading.startswith(_WHOLE_EVENTS),
        heading == "heat",
    )


def _guess_by_track(tab: Tab) -> None:
    """A track or an arena names the duel if nothing else does, or if an event visits several."""
    track, duel = tab.first("arena"), tab.first("duel")
    if track is None or not track.values:
        return
    if duel is None:
        track.guess("duel")
    elif track.claim is Certainty.LOOSE:
        naming = tab.holding("duel", "heat", "round", "date")
        visits = {
            tuple(c.text(row) for c in (*naming, track)) for row in tab.rows if track.text(row)
        }
        if len({visit[:-1] for visit in visits}) < len(visits):
            track.guess("heat")


def guess_unheaded_duels(tab: Tab, interview: Interview) -> None:
    """Where rows cannot all be one duel, a column that we do not know may part them."""
    naming = tab.holding("duel", "heat", "round", "date")
    spare = [column for column in tab.holding("", IGNORE, "division", "arena") if not column.chosen]
    unknown = [column for column in spare if 1 < len(column.values) <= (len(tab.rows) + 1) / 2]
    is_written_out = all(all(column.texts) for column in naming)
    if not (unknown and is_written_out) or _are_duels(tab, naming):
        return
    # Two teams, each of one place, would pass for two duels.
    place = tab.first("place")
    unknown = [
        c
        for c in unknown
        if not place or len({*zip(c.texts, place.texts, strict=True)}) > len(c.values)
    ]
    parting = [column for column in unknown if _are_duels(tab, [*naming, column])]
    field = "heat" if tab.first("duel") else "duel"
    if len(parting) > 1:
        choices = {(column.key, field): described(column) for column in parting[:6]}
        interview.ask_of_columns("Which column says what duel each row is in?", choices)
    if parting:
        parting[0].guess(field)


def _are_duels(tab: Tab, naming: Sequence[Column]) -> bool:
    """Whether each group of rows names nobody twice, and has one order of places."""
    names, place = tab.holding("duellist", "first_name", "last_name"), tab.first("place")
    entrants, firsts, seconds = Counter[Key](), Counter[Key](), Counter[Key]()
    for row in tab.rows:
        duel = tuple(column.text(row) for column in naming)
        entrants[(*duel, *(column.text(row) for column in names))] += 1
        if place and place.text(row) in ("1", "1st"):
            firsts[duel] += 1
        elif place and place.text(row) in ("2", "2nd"):
            seconds[duel] += 1
    two_orders = any(count > 1 and seconds[duel] > 1 for duel, count in firsts.items())
    return max(entrants.values()) == 1 and not two_orders
