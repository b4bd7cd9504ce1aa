"""Which columns say what duel a row belongs to."""

import re

from tournaments.sheets import looks
from tournaments.sheets.dates import is_date
from tournaments.sheets.headings import Claim, outline
from tournaments.sheets.tabs import Column, Tab

_WHOLE_EVENTS = ("tournament", "tourney", "competition", "event", "meet")


def guess_duels(tab: Tab) -> None:
    # A club may number its duels under the heading that our downloads use.
    for column in tab.holding("duel_id"):
        if not any(re.match(r"v\d+-", value, re.I) for value in column.values):
            column.guess("heat" if tab.first("duel") else "duel")
    for column in tab.holding("date"):
        if outline(column.heading) == "played" and looks.mostly(_is_small_count, column.values):
            column.guess("duels")
    if not tab.first("duel", "date", "round"):
        for column in tab.unknown():
            if all(map(is_date, column.values)):
                column.guess("date")
    _guess_by_track(tab)
    # Of "Event" and "Heat", the first names the duel, and the second tells its duels apart.
    for column in sorted(tab.holding("duel"), key=_breadth)[1:]:
        if column.chosen or column.values:
            column.field = "heat"
        else:
            column.guess("")


def _is_small_count(text: str) -> bool:
    return looks.is_count(text) and len(text) < 4


def _breadth(column: Column) -> tuple[bool, ...]:
    heading = outline(column.heading)
    return (
        not column.chosen,
        not column.values,
        column.claim is not Claim.OWN_NAME,
        column.claim is not Claim.USUAL,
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
    elif track.claim is Claim.LOOSE:
        naming = tab.holding("duel", "heat", "round", "date")
        visits = {
            tuple(c.text(row) for c in (*naming, track)) for row in tab.rows if track.text(row)
        }
        if len({visit[:-1] for visit in visits}) < len(visits):
            track.guess("heat")
