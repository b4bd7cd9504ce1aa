"""The record book, with its names and duels looked up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from django.conf import settings

from duellists.models.leaders import Best
from duellists.models.roster import Duellist
from duellists.output.tables import FormattedFigure, Table
from rules_engine.careers.leaders import BOOK, STATISTICS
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
    book = {
        (name, key): RecordBookEntry(name, key) for name in BOOK for key in BOOK[name].statistics
    }
    rows = Best.objects.filter(order__lt=most) if most else Best.objects.all()
    bests = list(rows.select_related("duellist").order_by("order"))
    named = {id for best in bests for id in (best.duel, best.last_duel) if id}
    duels = Duel.objects.order_by().in_bulk(named)
    for best in bests:
        entry, figure = book[best.category, best.statistic], STATISTICS[best.statistic].figure
        log = Selection(best.year).duel_log(best.duellist, figure)
        first, last = duels.get(best.duel), duels.get(best.last_duel)
        entry.value, entry.holder_count = best.value, best.holders
        entry.holders.append(RecordHolder(best.duellist, best.year, first, last, log))
    return [entry for entry in book.values() if entry.holders]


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
