from typing import Annotated, Any, NamedTuple

from rest_framework import serializers

from rules_engine.core.declaring import as_answer
from rules_engine.duel.variants.odds import USUAL_WEAPON, Odds
from rules_engine.duel.variants.ruleset import RuleChoice, options
from tournaments.championships.house_rules import choose_ruleset, plan_ruleset
from website.kit.api_fields import RulesetField
from website.kit.declared_serializers import field_for, serializer_for, with_fields_of
from website.rulesets.queries import ChampionshipRules, DuellistLuck, DuelRules, Override
from website.rulesets.words import Rule, Stated

ChooseRulesetSerializer = serializer_for(choose_ruleset)
PlanRulesetSerializer = serializer_for(plan_ruleset)


class StatedSerializer(serializers.Serializer[Any]):
    ruleset = RulesetField(source="stated.ruleset", allow_null=True)
    rules = field_for(list[Rule], source="stated.rules", default=list)


@as_answer("key")
class ListedRuleset(NamedTuple):
    key: str
    stated: Stated


@with_fields_of(ListedRuleset)
class ListedRulesetSerializer(StatedSerializer):
    pass


@with_fields_of(Override)
class OverrideSerializer(StatedSerializer):
    round = serializers.IntegerField(source="part.number")
    heat = serializers.CharField(source="part.heat", help_text="Empty for the whole round.")


@with_fields_of(ChampionshipRules)
class ChampionshipRulesSerializer(StatedSerializer):
    overrides = OverrideSerializer(many=True)


@with_fields_of(DuelRules)
class DuelRulesSerializer(StatedSerializer):
    pass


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


OddsSerializer = serializer_for(Odds)


DuellistLuckSerializer = serializer_for(DuellistLuck)


class SystemQuery(serializers.Serializer[Any]):
    system = serializers.ChoiceField(
        list(options()["dice"].choices),
        required=False,
        help_text="For `sheet`. If absent, that of the latest duel at full depth.",
    )
