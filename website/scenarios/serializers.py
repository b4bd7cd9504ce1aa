from typing import Any

from rest_framework import serializers

from duellists.models.clubs import Club
from rules_engine.core import limits
from rules_engine.duel.staging import Feature
from website.kit import api
from website.scales.api import ScaleField


class FeatureSerializer(api.Strict):
    kind = api.name_field(help_text="One of the scenario's `kinds`.")
    name = api.name_field()
    dp = serializers.IntegerField(required=False, help_text="A building's is for one breach.")
    breaches = serializers.IntegerField(required=False, help_text="That bring a building down.")
    weight = serializers.IntegerField(required=False)

    def validate(self, attrs: dict[str, Any]) -> Feature:
        return Feature(**attrs)


class ScenarioOptionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    about = serializers.CharField(source="label")
    least = serializers.IntegerField()
    most = serializers.IntegerField()
    names = serializers.ListField(child=serializers.CharField(), help_text="From `least` up.")
    value = serializers.IntegerField()
    words = serializers.CharField()


class SuppliedSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="In `stock-cars/`.")
    model = serializers.CharField()


class BriefedLineSerializer(serializers.Serializer[Any]):
    play = serializers.CharField()
    points = serializers.CharField()
    victim = serializers.CharField()
    conditions = serializers.CharField()


class BriefedScaleSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    rules = serializers.ListField(child=serializers.CharField())
    lines = BriefedLineSerializer(many=True)


class BriefingSerializer(serializers.Serializer[Any]):
    scenario = serializers.CharField(source="scenario.key")
    name = serializers.CharField(source="scenario.name")
    summary = serializers.CharField(source="briefing.summary")
    credit = serializers.CharField(source="briefing.source")
    sections = serializers.DictField(
        source="briefing.sections", child=serializers.ListField(child=serializers.CharField())
    )
    options = ScenarioOptionSerializer(many=True)
    supplied = SuppliedSerializer(many=True)
    scales = BriefedScaleSerializer(many=True)
    arena = serializers.CharField()
    features = FeatureSerializer(many=True)
    kinds = FeatureSerializer(many=True, help_text="What can be described, with usual figures.")


class DescribedArenaSerializer(serializers.Serializer[Any]):
    scenario = serializers.CharField(source="scenario.key")
    arena = serializers.CharField()
    features = FeatureSerializer(many=True)


class StagingSerializer(api.Strict):
    scenario = api.name_field(allow_null=True, help_text="Null takes it away.")
    scale = ScaleField(required=False, help_text="If absent: that in use, or the scenario's own.")
    options = serializers.DictField(child=serializers.IntegerField(), required=False)
    arena = api.name_field(required=False, allow_blank=True)
    features = FeatureSerializer(many=True, required=False, max_length=limits.ARENA_FEATURES)  # type: ignore[call-arg]


class InRoundQuery(serializers.Serializer[Any]):
    round = serializers.IntegerField(required=False, help_text="Its position in the programme.")


class ArenasQuery(serializers.Serializer[Any]):
    club = api.slug_field(Club)
