from typing import Any

from rest_framework import serializers

from tournaments.results.models.standings import StandingLine, StandingProspect
from website.kit.declared_serializers import serializer_for


class LineSerializer(serializers.Serializer[Any]):
    duel = serializers.SerializerMethodField()
    place = serializers.IntegerField(allow_null=True)
    status = serializers.CharField()
    points = serializers.CharField()
    basis = serializers.CharField()
    counted = serializers.BooleanField(help_text="False if the table rule drops it.")
    dropped = serializers.CharField(help_text="Why, if it does.")
    ruling = serializers.IntegerField(allow_null=True, help_text="If the line is an adjustment.")

    def get_duel(self, line: StandingLine) -> str | None:
        """The duel's slug. Null for an adjustment or a bye, or if the table is behind a removal."""
        duel = self.context["view"].duels.get(line.duel)
        return str(duel.slug) if duel else None


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    duellist = serializers.CharField(source="duellist.slug", allow_null=True)
    name = serializers.CharField()
    team = serializers.CharField()
    points = serializers.CharField()
    status = serializers.CharField(help_text="Or disqualified, withdrawn, ineligible or entered.")
    tied = serializers.BooleanField()
    decided_by = serializers.CharField()
    duels = serializers.IntegerField()
    wins = serializers.CharField()
    kills = serializers.IntegerField(allow_null=True)
    lines = LineSerializer(many=True)
    prospect = serializer_for(StandingProspect)(
        allow_null=True, help_text="In a league with rounds left, if its rule bounds the points."
    )
