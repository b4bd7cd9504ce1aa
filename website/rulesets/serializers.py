from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules_engine.core.errors import Refused
from rules_engine.duel.variants.odds import USUAL_WEAPON
from rules_engine.duel.variants.ruleset import Ruleset, clean_ruleset, options, preset
from website.kit import api

_CHOICES = {
    field: {"type": "string", "description": f"{option.title}: {', '.join(option.choices)}."}
    for field, option in options().items()
}


@extend_schema_field(
    {
        "oneOf": [
            {"type": "string"},
            {"type": "object", "properties": {"name": {"type": "string"}, **_CHOICES}},
        ],
        "description": "A preset's key, or an object. An option that is left out is as in Classic.",
    }
)
class RulesetField(serializers.Field[Ruleset, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Ruleset:
        try:
            if isinstance(data, str):
                return preset(data)
            return clean_ruleset(msgspec.convert(data, Ruleset))
        except (msgspec.ValidationError, Refused, UnicodeError) as error:
            raise serializers.ValidationError(str(error)) from error

    def to_representation(self, value: Ruleset) -> Any:
        return msgspec.structs.asdict(value)


class ChooseRulesetSerializer(api.Strict):
    ruleset = RulesetField()


class PlanRulesetSerializer(api.Strict):
    ruleset = RulesetField(allow_null=True, help_text="Null leaves it to the wider setting.")
    round = serializers.IntegerField(required=False, min_value=1, help_text="Its number.")
    heat = api.name_field(required=False)


class RuleInForceSerializer(serializers.Serializer[Any]):
    option = serializers.CharField()
    title = serializers.CharField()
    choice = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    words = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    departs = serializers.BooleanField(help_text="It is not Classic's choice.")


class StatedSerializer(serializers.Serializer[Any]):
    ruleset = RulesetField(source="stated.ruleset", allow_null=True)
    rules = RuleInForceSerializer(source="stated.rules", many=True, default=list)


class ListedRulesetSerializer(StatedSerializer):
    key = serializers.CharField()


class HouseRulesSerializer(StatedSerializer):
    house_rules = serializers.CharField(help_text="The organizer's own text.")


class OverrideSerializer(HouseRulesSerializer):
    round = serializers.IntegerField(source="part.number")
    heat = serializers.CharField(source="part.heat", help_text="Empty for the whole round.")


class ChampionshipRulesSerializer(HouseRulesSerializer):
    overrides = OverrideSerializer(many=True)


class DuelRulesSerializer(HouseRulesSerializer):
    settled = serializers.BooleanField(help_text="A vehicle is fielded, or the duel has ended.")


class RuleChoiceSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    words = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]


class RuleOptionSerializer(serializers.Serializer[Any]):
    option = serializers.CharField()
    title = serializers.CharField()
    default = serializers.CharField()
    choices = serializers.DictField(child=RuleChoiceSerializer())
    needs = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="It has an effect only while each of these options is one of those choices.",
    )


class UsedQuery(serializers.Serializer[Any]):
    club = serializers.SlugField(required=False, help_text="Adds those it has used. For officials.")


class OddsQuery(serializers.Serializer[Any]):
    weapon = serializers.IntegerField(
        min_value=2, max_value=12, default=USUAL_WEAPON, help_text="Its to-hit number."
    )


class ShotOddsSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="The least on two dice, or the most on three.")
    chance = serializers.FloatField()
    exactly = serializers.CharField(source="chance", help_text="A fraction.")


class OddsSerializer(serializers.Serializer[Any]):
    modifiers = serializers.IntegerField(help_text="Their sum, with the Gunner bonus.")
    classic = ShotOddsSerializer()
    advanced = ShotOddsSerializer()


class LuckSerializer(serializers.Serializer[Any]):
    rolled = serializers.IntegerField(help_text="Shots for which dice were rolled.")
    hits = serializers.IntegerField()
    expected = serializers.FloatField()
    exactly = serializers.CharField(source="expected", help_text="`expected`, as a fraction.")


class DuellistLuckSerializer(serializers.Serializer[Any]):
    duellist = serializers.CharField()
    name = serializers.CharField()
    luck = LuckSerializer(allow_null=True, help_text="Null while it is secret from you.")


class ScoresSerializer(serializers.Serializer[Any]):
    driving = serializers.IntegerField()
    gunnery = serializers.IntegerField()
    mechanic = serializers.IntegerField()
    prestige = serializers.IntegerField()
    wealth = serializers.IntegerField()


class SystemQuery(serializers.Serializer[Any]):
    system = serializers.ChoiceField(
        list(options()["dice"].choices),
        required=False,
        help_text="For `sheet`. If absent, that of the latest duel at full depth.",
    )


class CharacterSheetSerializer(serializers.Serializer[Any]):
    system = serializers.CharField()
    skills = serializers.DictField(child=serializers.CharField(), help_text="Such as Gunner 12.")
    scores = ScoresSerializer(allow_null=True, help_text="In the gamebook system: as last fielded.")
