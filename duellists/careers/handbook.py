"""The Duellist Handbook as a list. The page, its downloads, the API and the command share it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from duellists.models.careers import Career
from duellists.models.roster import Duellist
from duellists.output.tables import FormattedFigure, Table
from eventlog.database import is_postgresql


class HandbookColumn(NamedTuple):
    key: str
    heading: str
    meaning: str
    sorted_by: str


COLUMNS = (
    HandbookColumn("yr", "Yr", "Year of the first Duel", "first_year"),
    HandbookColumn("duels", "Duels", "Scheduled arena fights, in vehicles", "duels"),
    HandbookColumn("wins", "Wins", "Duels won; a shared first place is half", "half_wins"),
    HandbookColumn("wp", "WP", "Winning percentage: wins per Duel", "wp"),
    HandbookColumn("clone", "Clone", "O for the original, then one for each death", "deaths"),
    HandbookColumn("sp", "SP", "Survival percentage: Duels survived per Duel", "sp"),
    HandbookColumn("tha", "THA", "To-hit average: hits per shot", "tha"),
    HandbookColumn("cka", "CKA", "Combatant kill average: people killed per Duel", "cka"),
    HandbookColumn("ace", "Ace", "One for every five vehicle kills", "vehicle_kills"),
)
SORTS = {"duellist": "duellist__sort_name"} | {column.key: column.sorted_by for column in COLUMNS}


def careers() -> QuerySet[Career]:
    # Not a join, which counting the pages would have to make for every row. PostgreSQL guesses
    # that NOT IN drops half the rows, and then sorts them all. SQLite counts slowly with EXISTS.
    merged = Duellist.objects.filter(merged_into__isnull=False).values("id")
    if is_postgresql():
        rows = Career.objects.exclude(Exists(merged.filter(id=OuterRef("duellist"))))
    else:
        rows = Career.objects.exclude(duellist__in=merged)
    return rows.select_related("duellist__club").order_by("duellist__sort_name", "duellist__slug")


def with_duels(rows: QuerySet[Career], fewest: int) -> QuerySet[Career]:
    # The sum keeps SQLite off the index by Duels, and on the one that gives the order.
    return rows.alias(fought=F("duels") + 0).filter(fought__gte=fewest)


def sort(rows: QuerySet[Career], by: str) -> QuerySet[Career]:
    """By a column's key, or `-key` for highest first. A dash is no figure, so it comes last."""
    field = F(SORTS[by.removeprefix("-")])
    order = field.desc(nulls_last=True) if by.startswith("-") else field.asc(nulls_last=True)
    return rows.order_by(order, "duellist__sort_name", "duellist__slug")


def best(rows: QuerySet[Career], key: str) -> QuerySet[Career]:
    """Highest first, without the many who tie on nothing."""
    return sort(rows.filter(**{f"{SORTS[key]}__gt": 0}), f"-{key}")


def handbook_table(rows: Iterable[Career]) -> Table:
    return Table(
        "handbook",
        ["duellist", *(column.key for column in COLUMNS), "club"],
        (
            [
                career.duellist.name,
                *(FormattedFigure(getattr(career.listing, column.key)) for column in COLUMNS),
                career.duellist.club.name,
            ]
            for career in rows
        ),
    )
