from typing import Annotated, Any, NamedTuple

from rest_framework import serializers

from rules_engine.core.declaring import as_answer
from rules_engine.duel.arena.luck import Luck
from rules_engine.duel.variants.odds import USUAL_WEAPON
from rules_engine.duel.variants.ruleset import RuleChoice, options
from tournaments.championships.house_rules import choose_ruleset, plan_ruleset
from website.kit.api_fields import RulesetField
from website.kit.declared_serializers import Using, field_for, serializer_for
from website.rulesets.words import Rule

ChooseRulesetSerializer = serializer_for(choose_ruleset)
PlanRulesetSerializer = serializer_for(plan_ruleset)


class StatedSerializer(serializers.Serializer[Any]):
    ruleset = RulesetField(source="stated.ruleset", allow_null=True)
    rules = field_for(list[Rule], source="stated.rules", default=list)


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


@as_answer()
class ListedOption(NamedTuple):
    option: str
    title: str
    default: str
    choices: dict[str, RuleChoice]
    needs: Annotated[
        dict[str, list[str]],
        "It has an effect only while each of these options is one of those choices.",
    ]


RuleOptionSerializer = serializer_for(ListedOption)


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


@as_answer()
class DuellistLuck(NamedTuple):
    duellist: str
    name: str
    luck: Annotated[Luck | None, "Null while it is secret from you.", Using(LuckSerializer)]


DuellistLuckSerializer = serializer_for(DuellistLuck)


class SystemQuery(serializers.Serializer[Any]):
    system = serializers.ChoiceField(
        list(options()["dice"].choices),
        required=False,
        help_text="For `sheet`. If absent, that of the latest duel at full depth.",
    )
