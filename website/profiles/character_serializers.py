from typing import Any

from rest_framework import serializers

from duellists.models.clubs import Club
from rules_engine.careers.characters import Death, OpeningTotals
from website.kit import api

_CAMPAIGN_TOTALS = ("prestige", "cash", "skill_points")


def _count(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, **options)


class TotalsSerializer(api.Strict):
    """Null was not counted."""

    first_year = _count(allow_null=True, help_text="The real year, without the site's offset.")
    duels = _count()
    wins = api.PointsField(required=False)
    deaths = _count(allow_null=True)
    shots = _count(allow_null=True)
    hits = _count(allow_null=True)
    combatants_killed = _count(allow_null=True)
    vehicle_kills = _count()
    prestige = api.PointsField(required=False)
    cash = api.PointsField(required=False)
    skill_points = _count(help_text="Earned so far, beyond the starting 30, whether spent or not.")

    def to_representation(self, instance: OpeningTotals) -> dict[str, Any]:
        hidden = () if self.context["campaign"] else _CAMPAIGN_TOTALS
        return {k: v for k, v in super().to_representation(instance).items() if k not in hidden}


class DatedSerializer(api.Strict):
    day = serializers.DateField(
        required=False, help_text="If absent, today, or the career's latest date if that is later."
    )


class IncidentSerializer(DatedSerializer):
    story = api.text_field()
    kills = _count()
    confirmed = serializers.BooleanField(required=False)
    death = api.EnumField(Death, required=False, allow_null=True)


class CharacterChangeSerializer(api.Strict):
    biography = api.text_field(required=False, allow_blank=True)
    retired_on = serializers.DateField(required=False, allow_null=True)


class CharacterSerializer(serializers.Serializer[Any]):
    biography = serializers.CharField()
    retired_on = serializers.DateField(source="character.retired_on", allow_null=True)
    totals = TotalsSerializer(source="character.totals")
    incidents = serializers.DictField(child=IncidentSerializer(), help_text="By entry.")


class StartingSkillsSerializer(api.Strict):
    skills = serializers.DictField(child=serializers.IntegerField(), help_text="Base level is 0.")


class RaiseSerializer(DatedSerializer):
    skill = api.name_field()


class AddedLineSerializer(DatedSerializer):
    account = api.name_field(help_text="prestige, cash, general, or a skill.")
    amount = api.PointsField()
    reason = api.text_field()


class StrikeSerializer(api.Strict):
    entry = serializers.IntegerField()


class TransferDaySerializer(api.Strict):
    day = serializers.DateField()


class TransferSerializer(DatedSerializer):
    club = api.slug_field(Club, allow_null=True, help_text="Null drops or declines a request.")
