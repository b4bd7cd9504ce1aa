from typing import Any

from rest_framework import serializers

from duellists.models.clubs import Club
from rules_engine.duel.staging import Feature, Staging
from tournaments.duels.scenarios.briefings import OptionInWords, ScaleInWords, SuppliedCar
from website.kit import api
from website.kit.api_fields import ScaleField
from website.kit.declared_serializers import field_for, with_fields_of


class BriefingSerializer(serializers.Serializer[Any]):
    scenario = serializers.CharField(source="scenario.key")
    name = serializers.CharField(source="scenario.name")
    summary = serializers.CharField(source="briefing.summary")
    credit = serializers.CharField(source="briefing.source")
    sections = serializers.DictField(
        source="briefing.sections", child=serializers.ListField(child=serializers.CharField())
    )
    options = field_for(list[OptionInWords])
    supplied = field_for(list[SuppliedCar])
    scales = field_for(list[ScaleInWords])
    arena = serializers.CharField()
    features = field_for(list[Feature])
    kinds = field_for(list[Feature], help_text="What can be described, with usual figures.")


class DescribedArenaSerializer(serializers.Serializer[Any]):
    scenario = serializers.CharField(source="scenario.key")
    arena = serializers.CharField()
    features = field_for(list[Feature])


@with_fields_of(Staging)
class StagingSerializer(api.Strict):
    scenario = api.name_field(allow_null=True, help_text="Null takes it away.")
    scale = ScaleField(required=False, help_text="If absent: that in use, or the scenario's own.")

    field_order = ("scenario", "scale")


class InRoundQuery(serializers.Serializer[Any]):
    round = serializers.IntegerField(required=False, help_text="Its position in the programme.")


class ArenasQuery(serializers.Serializer[Any]):
    club = api.slug_field(Club)
