"""The record book, with its names and duels looked up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from django.conf import settings

from duellists.careers.ladders import ladders_among, rungs_of
from duellists.careers.records import span_of
from duellists.models.leaders import RecordPart
from duellists.models.roster import Duellist
from duellists.output.tables import FormattedFigure, Table
from rules_engine.careers.leaders import BOOK, STATISTICS, Span
from rules_engine.core.declaring import BySlug, as_answer
from tournaments.careers.handbook.selection import REAL_YEAR, Selection
from tournaments.results.models.duels import Duel

# How many holders of one record a page names.
NAMED = 10


@as_answer("year", "duel", "last_duel")
class RecordHolder(NamedTuple):
    duellist: Duellist
    year: Annotated[int | None, REAL_YEAR]
    duel: BySlug[Duel] | None
    last_duel: BySlug[Duel] | None
    duel_log: str


@as_answer("category", "statistic", "title", "value", "fewest_duels", "holders", "holder_count")
@dataclass
class RecordBookEntry:
    category: Annotated[str, "duel, streak, season or career."]
    statistic: str
    value: str = ""
    holder_count: int = 0
    holders: list[RecordHolder] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return BOOK[self.category].title

    @property
    def title(self) -> str:
        return STATISTICS[self.statistic].title

    @property
    def fewest_duels(self) -> int:
        return BOOK[self.category].fewest_duels if STATISTICS[self.statistic].is_ratio else 0


def entries(most: int | None = None) -> list[RecordBookEntry]:
    """The records that someone holds, each with its holders or the `most` earliest."""
    records = ladders_among(RecordPart.objects.all())
    holders = {ladder: ladder.outline.level_with(0) for ladder in records.values()}
    rungs = rungs_of(RecordPart, {ladder: held[:most] for ladder, held in holders.items()})
    spans = {ladder: list(map(span_of, found)) for ladder, found in rungs.items()}
    listed = [span for found in spans.values() for span in found]
    duellists = Duellist.objects.order_by().in_bulk({span.duellist for span in listed})
    duels = Duel.objects.order_by().in_bulk(
        {id for span in listed for id in (span.duel, span.last_duel) if id}
    )

    def holder(span: Span, figure: str) -> RecordHolder:
        duellist = duellists[span.duellist]
        log = Selection(span.year).duel_log(duellist, figure)
        first, last = duels.get(span.duel), duels.get(span.last_duel)
        return RecordHolder(duellist, span.year, first, last, log)

    book = []
    for name, category in BOOK.items():
        for key in category.statistics:
            if ladder := records.get((name, key)):
                statistic = STATISTICS[key]
                value = statistic.printed(rungs[ladder][0].value)
                named = [
                    holder(span, statistic.figure)
                    for span in spans[ladder]
                    if span.duellist in duellists
                ]
                book.append(RecordBookEntry(name, key, value, len(holders[ladder]), named))
    return [entry for entry in book if entry.holders]


def records_table(shown: Sequence[RecordBookEntry]) -> Table:
    return Table(
        "records",
        ["category", "record", "value", "duellist", "year", "date", "duel", "last_duel"],
        (
            [
                entry.category,
                entry.title,
                FormattedFigure(entry.value),
                held.duellist.name,
                held.year and held.year + settings.YEAR_OFFSET,
                held.duel.played_on if held.duel else None,
                *(duel.name if duel else "" for duel in (held.duel, held.last_duel)),
            ]
            for entry in shown
            for held in entry.holders
        ),
    )
