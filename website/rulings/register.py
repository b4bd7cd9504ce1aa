"""The public list of rulings. The page and the API filter it alike."""

from typing import Any

import django_filters

from duellists.roster.finding import ids_behind
from rules_engine.duel.play import spelt_out
from rules_engine.duel.rulings.kinds import KINDS
from website.kit.filters import YesOrNoFilter

KIND_CHOICES = [(kind, spelt_out(kind).capitalize()) for kind in sorted(KINDS)]


class RulingFilter(django_filters.FilterSet):
    club = django_filters.CharFilter("club__slug")
    championship = django_filters.CharFilter("championship__slug")
    duel = django_filters.CharFilter("duel__slug")
    duellist = django_filters.CharFilter(method="by_duellist")
    kind = django_filters.ChoiceFilter(choices=KIND_CHOICES)
    in_force = YesOrNoFilter("overturned_by", "isnull")

    def by_duellist(self, rows: Any, name: str, slug: str) -> Any:
        return rows.filter(parties__in=ids_behind(slug)).distinct()
