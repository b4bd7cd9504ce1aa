from typing import Any

from rest_framework import serializers

from rules_engine.championship.programmes.programme import Programme
from tournaments.championships.programmes.showing import RoundView
from website.kit import api
from website.kit.declarations import build
from website.kit.declared_serializers import with_fields_of


@with_fields_of(Programme)
class ProgrammeSerializer(api.Strict):
    def validate(self, attrs: dict[str, Any]) -> Programme:
        """With no time zone, the operation keeps the one that it has."""
        return build(Programme, {"time_zone": ""} | attrs)


@with_fields_of(RoundView, "number", "title", "state", "stage", "draw")
class StageSummarySerializer(serializers.Serializer[Any]):
    pass


@with_fields_of(RoundView)
class StageDetailSerializer(serializers.Serializer[Any]):
    provisional = serializers.BooleanField(source="cut.provisional", default=False)
