"""Narrowing lists of sponsors, backings and contracts."""

from typing import Any

import django_filters
from django.db.models import QuerySet

from duellists.roster.finding import ids_behind
from website.kit import api


class OfSponsorFilter(django_filters.FilterSet):
    sponsor = django_filters.CharFilter("sponsor__slug")
    championship = django_filters.CharFilter("championship__slug")
    duel = django_filters.CharFilter("duel__slug")
    duellist = django_filters.CharFilter(method="of_duellist")

    def of_duellist(self, rows: QuerySet[Any], name: str, slug: str) -> QuerySet[Any]:
        return rows.filter(duellist__in=ids_behind(slug))


class BackingFilter(OfSponsorFilter):
    club = django_filters.CharFilter("club__slug")


class SponsorFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")
