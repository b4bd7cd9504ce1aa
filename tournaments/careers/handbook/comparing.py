"""Two duellists side by side, and the Duels in which they met."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, QuerySet

from duellists.careers.handbook import COLUMNS
from duellists.careers.played import duels_played
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.leaders import Tally
from duellists.models.roster import Duellist
from duellists.output.tables import Table
from duellists.roster.finding import duellists_matching
from rules_engine.careers.handbook import DUEL_KINDS, DUEL_STATUSES, CareerRecord
from rules_engine.careers.leaders import STATISTICS, Number
from rules_engine.careers.rivalry import Meetings, contestants, head_to_head
from rules_engine.core.declaring import BySlug, as_answer
from rules_engine.duel.results import Result
from tournaments.careers.handbook.selection import (
    HandbookLine,
    Selection,
    by_survivor,
    summed,
)
from tournaments.results.models.duels import Duel

_MOST_OFFERED = 12


@as_answer("duel", "played_on", "a", "b")
class Meeting(NamedTuple):
    duel: BySlug[Duel]
    a: Result
    b: Result

    @property
    def played_on(self) -> date | None:
        return self.duel.played_on

    @property
    def ahead(self) -> str:
        return "a" if self.a.outplaces(self.b) else "b" if self.b.outplaces(self.a) else ""


class Cell(NamedTuple):
    line: HandbookLine
    value: str | int | None
    duel_log: str
    better: bool


class ComparisonRow(NamedTuple):
    heading: str
    meaning: str
    cells: list[Cell]


@dataclass
class Comparison:
    """`tally` is from `a`'s side, and `meetings` are newest first."""

    a: HandbookLine
    b: HandbookLine
    tally: Meetings
    meetings: list[Meeting]

    def rows(self) -> Iterator[ComparisonRow]:
        pair = (self.a, self.b)
        ratings = [line.rating for line in pair]
        yield ComparisonRow(
            "Rating", "Strength, judged by who was outplaced", self._cells(ratings, ratings)
        )
        for key, heading, meaning, _ in COLUMNS:
            merit = STATISTICS.get("kills" if key == "ace" else key) if key != "duels" else None
            exact = [merit.value(line.record) if merit else None for line in pair]
            printed = [getattr(line.listing, key) for line in pair]
            yield ComparisonRow(heading, meaning, self._cells(printed, exact, key))

    def _cells(
        self,
        printed: Sequence[str | int | None],
        exact: Sequence[Number | None],
        figure: str = "duels",
    ) -> list[Cell]:
        """A lead too small to print is not marked."""
        known = [value for value in exact if value is not None]
        best = max(known) if len(known) == 2 and printed[0] != printed[1] else None
        return [
            Cell(line, shown, line.duel_log(figure), best is not None and value == best)
            for line, shown, value in zip((self.a, self.b), printed, exact, strict=True)
        ]


def compare(a: Duellist, b: Duellist, aliases: Aliases) -> Comparison:
    ids = aliases.behind([a.id, b.id])
    records = summed(by_survivor(Tally.objects.filter(duellist__in=ids), aliases))
    shared = _fought(a, aliases).filter(duel__in=_fought(b, aliases).values("duel")).values("duel")
    played = duels_played(ResultLine.objects.filter(duel__in=shared, duellist__in=ids), aliases)
    found = Duel.objects.filter(id__in=shared).select_related("club", "championship")
    duels = {duel.id: duel for duel in found}
    fields = map(contestants, reversed(played))
    return Comparison(
        HandbookLine(a, records.get(a.id, CareerRecord()), Selection()),
        HandbookLine(b, records.get(b.id, CareerRecord()), Selection()),
        head_to_head(a.id, played).get(b.id, Meetings()),
        [Meeting(duels[field[a.id].duel], field[a.id], field[b.id]) for field in fields],
    )


def candidates(query: str, other: Duellist | None) -> list[Duellist]:
    rows = duellists_matching(query).select_related("club")
    return list((rows.exclude(id=other.id) if other else rows)[:_MOST_OFFERED])


def usual_opponents(duellist: Duellist, aliases: Aliases) -> list[tuple[Duellist, int]]:
    """Those met most often, with how often."""
    lines = _in_duels().filter(duel__in=_fought(duellist, aliases).values("duel"))
    met: Counter[str] = Counter()
    for id, duels in lines.values_list("duellist").annotate(Count("id")).order_by("duellist_id"):
        met[aliases.survivor(id)] += duels
    del met[duellist.id]
    most = dict(met.most_common(_MOST_OFFERED))
    found = Duellist.objects.filter(id__in=most).select_related("club")
    return sorted(((one, most[one.id]) for one in found), key=lambda pair: -pair[1])


def meetings_table(comparison: Comparison) -> Table:
    pair = (comparison.a.duellist, comparison.b.duellist)
    return Table(
        "-and-".join(duellist.slug for duellist in pair),
        ["date", "championship", "duel", "duellist", "place", "status", "ahead"],
        (
            [
                met.duel.played_on,
                str(met.duel.championship or ""),
                met.duel.name,
                duellist.name,
                result.place,
                result.status.value,
                "yes" if met.ahead == side else "",
            ]
            for met in comparison.meetings
            for side, duellist, result in zip("ab", pair, (met.a, met.b), strict=True)
        ),
    )


def _in_duels() -> QuerySet[ResultLine]:
    return ResultLine.ranked().filter(kind__in=DUEL_KINDS, status__in=DUEL_STATUSES)


def _fought(duellist: Duellist, aliases: Aliases) -> QuerySet[ResultLine]:
    return _in_duels().filter(duellist__in=aliases.behind([duellist.id]))
