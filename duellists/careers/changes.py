"""What a mark tells the ratings and the records, and what follows from it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from duellists.careers.played import FIXTURE_COLUMNS
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from eventlog.database import batched
from rules_engine.careers.chronology import Fixture, Moment, moments_of


def change_to(duellist: str, duel: str = "", championship: str | None = None) -> str:
    """One result or, with no duel, all of a duellist's.

    A line that is deleted must name its championship, which can no longer be looked up.
    """
    return f"{duellist} {duel} {championship or ''}"


@dataclass
class Changed:
    # Those whose results changed: the profiles that were named, and their survivors.
    duellists: set[str]
    duels: set[str]
    # One duel can move any other in its championship. These are the moments of them all, and the
    # survivors who have results in them.
    moments: Mapping[str, Moment]
    entrants: set[str]


def follow(changes: Collection[str], aliases: Aliases) -> Changed:
    named = [change.split(" ") for change in changes]
    duellists = {duellist for duellist, _, _ in named}
    duels = {duel for _, duel, _ in named if duel}
    championships = {championship for _, _, championship in named if championship}

    whole_careers = aliases.behind(aliases.survivor(who) for who, duel, _ in named if not duel)
    unplaced = {duel for _, duel, championship in named if duel and not championship}
    alone = set()
    for lines in _lines(ResultLine.objects.all(), duellist=whole_careers, duel=unplaced):
        for duel, championship in lines.values_list("duel", "championship"):
            duels.add(duel)
            if championship:
                championships.add(championship)
            else:
                alone.add(duel)

    fixtures, entrants = set(), set()
    for lines in _lines(ResultLine.ranked(), championship=championships, duel=alone):
        for duellist, *facts in lines.values_list("duellist", *FIXTURE_COLUMNS):
            fixtures.add(Fixture(*facts))
            entrants.add(aliases.survivor(duellist))
    duellists |= set(map(aliases.survivor, duellists))
    return Changed(duellists, duels, moments_of(fixtures), entrants)


def _lines(among: QuerySet[ResultLine], **wanted: Iterable[str]) -> list[QuerySet[ResultLine]]:
    """Those that have any of these values in any of these columns, a batch at a time."""
    return [
        among.filter(**{f"{column}__in": batch})
        for column, values in wanted.items()
        for batch in batched(values)
    ]
