from typing import Any

import msgspec
from rest_framework import serializers

from rules_engine.championship.tables.rule import TableRule
from rules_engine.core import limits
from website.kit import api


def _places(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=api.PointsField(), max_length=limits.LAST_PLACE, **options)


def _count(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, allow_null=True, help_text=help_text)


class FieldPlacesSerializer(api.Strict):
    at_least = serializers.IntegerField()
    places = _places()


class RoundMultiplierSerializer(api.Strict):
    round = api.name_field(help_text="A round or, failing that, a duel.")
    times = api.PointsField()


class TableRuleSerializer(api.Strict):
    places = _places(required=False)
    add_score = serializers.BooleanField(required=False)
    best = _count("Count only this many results.")
    tiebreaks = serializers.ListField(
        child=api.name_field(),
        required=False,
        help_text="In order, from: countback, countback:N, wins, kills, head-to-head, score.",
    )
    by_field = FieldPlacesSerializer(many=True, required=False)
    per_rival = api.PointsField(required=False)
    participation = api.PointsField(required=False)
    bye = api.PointsField(required=False)
    multipliers = RoundMultiplierSerializer(many=True, required=False)
    min_field = _count("A duel with fewer does not count.")
    min_duels = _count("A duellist with fewer has no rank.")
    monthly_cap = _count("Count only this many results from a calendar month.")
    best_per_round = serializers.BooleanField(required=False)
    lowest_wins = serializers.BooleanField(required=False, help_text="The lowest total is first.")

    def validate(self, attrs: dict[str, Any]) -> TableRule:
        return msgspec.convert(attrs, TableRule)
