"""Narrowing and sorting the Handbook. The page, the API and the command share it."""

import django_filters
from django.db.models import QuerySet

from duellists.careers.handbook import SORTS, sort, with_duels
from duellists.models.careers import Career
from duellists.roster.finding import duellists_matching


class HandbookFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(method="by_name", label="Part of a name", max_length=200)
    club = django_filters.CharFilter("duellist__club__slug", label="A club's slug")
    min_duels = django_filters.NumberFilter(method="by_duels", label="Fewest Duels", min_value=0)
    sort = django_filters.ChoiceFilter(
        method="by_column",
        label="A column; with a minus, highest first",
        choices=[(sign + key, sign + key) for key in SORTS for sign in ("", "-")],
    )

    def by_name(self, rows: QuerySet[Career], name: str, value: str) -> QuerySet[Career]:
        return rows.filter(duellist__in=duellists_matching(value))

    def by_duels(self, rows: QuerySet[Career], name: str, value: int) -> QuerySet[Career]:
        return with_duels(rows, value)

    def by_column(self, rows: QuerySet[Career], name: str, value: str) -> QuerySet[Career]:
        return sort(rows, value)
