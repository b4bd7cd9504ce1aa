"""A choice of results, and each duellist's line over them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Case, F, Min, QuerySet, Sum, TextField, Value, When

from duellists.models.aliases import Aliases
from duellists.models.clubs import Club
from duellists.models.leaders import SUMS, Tally
from duellists.models.ratings import Rating
from duellists.models.roster import Duellist
from rules_engine.careers.handbook import CareerRecord, Listing
from rules_engine.careers.ratings import is_provisional
from rules_engine.core.divisions import division_title
from tournaments.results.models.championships import Championship

REAL_YEAR = "The real year, without the site's offset."


@dataclass(frozen=True)
class Selection:
    """`year` is the real one, and `club` the host."""

    year: int | None = None
    club: Club | None = None
    division: str = ""
    championship: Championship | None = None

    @property
    def title(self) -> str:
        year = self.year and self.year + settings.YEAR_OFFSET
        parts = (year, self.championship, self.club, division_title(self.division))
        return " · ".join(str(part) for part in parts if part) or "All time"

    def tallies(self) -> QuerySet[Tally]:
        return Tally.objects.filter(**self._chosen("id"))

    def duel_log(self, duellist: Duellist, figure: str) -> str:
        query = urlencode({"figure": figure} | self._chosen("slug"))
        return f"/duellists/{duellist.slug}/duels/?{query}"

    def _chosen(self, known_by: str) -> dict[str, Any]:
        return {name: getattr(one, known_by, one) for name, one in vars(self).items() if one}


@dataclass(eq=False)
class HandbookLine:
    duellist: Duellist
    record: CareerRecord
    selection: Selection

    @cached_property
    def listing(self) -> Listing:
        return self.record.listing(settings.YEAR_OFFSET)

    @property
    def rating(self) -> int | None:
        return self._rated[0] if self._rated else None

    @property
    def provisional(self) -> bool:
        return bool(self._rated and is_provisional(self._rated[1]))

    def duel_log(self, figure: str) -> str:
        return self.selection.duel_log(self.duellist, figure)

    @cached_property
    def _rated(self) -> tuple[int, int] | None:
        rating: Rating | None = getattr(self.duellist, "rating", None)
        return rating.at_end_of(self.selection.year) if rating else None


def lines_of(selection: Selection, among: Collection[str] | None = None) -> list[HandbookLine]:
    """Everyone with a result in it, by name. `among` are the only survivors wanted."""
    aliases, chosen = Aliases(), selection.tallies()
    if among is not None:
        chosen = chosen.filter(duellist__in=aliases.behind(among))
    tallies = by_survivor(chosen, aliases)
    records = summed(tallies)
    everyone = with_ratings().filter(
        id__in=tallies.values("survivor") if among is None else records
    )
    return [HandbookLine(duellist, records[duellist.id], selection) for duellist in everyone]


def with_ratings() -> QuerySet[Duellist]:
    return Duellist.objects.select_related("club", "rating").defer("rating__history_json")


def by_survivor(tallies: QuerySet[Tally], aliases: Aliases) -> QuerySet[Any]:
    survivor = Case(
        *(When(duellist=id, then=Value(into)) for id, into in aliases.survivors().items()),
        default=F("duellist"),
        output_field=TextField(),
    )
    return tallies.annotate(survivor=survivor)


def summed(tallies: QuerySet[Any]) -> dict[str, CareerRecord]:
    """`tallies` come from `by_survivor`."""
    rows = tallies.values("survivor").annotate(Min("first_year"), *(Sum(name) for name in SUMS))
    return {
        row["survivor"]: CareerRecord(
            first_year=row["first_year__min"], **{name: row[f"{name}__sum"] for name in SUMS}
        )
        for row in rows
    }
