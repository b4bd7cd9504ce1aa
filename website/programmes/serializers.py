from datetime import datetime
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.programmes.programme import (
    HeatSetting,
    PlannedRound,
    Programme,
    Setting,
    WildBy,
)
from rules_engine.core import limits
from rules_engine.vehicles.car_limits import CarLimits
from website.kit import api
from website.rulesets.serializers import RulesetField
from website.scales.api import ScaleField

_BLANK: dict[str, Any] = {"required": False, "allow_blank": True}


@extend_schema_field({"type": "string", "example": "2036-07-26T10:00:00"})
class WallClockField(serializers.DateTimeField):
    """A time on the venue's clock, which the framework would otherwise move to its own."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class SettingSerializer(api.Strict):
    starts = WallClockField(required=False, allow_null=True, help_text="On the venue's clock.")
    division = api.name_field(**_BLANK)
    arena = api.name_field(**_BLANK)
    scale = ScaleField(required=False, allow_null=True)
    ruleset = RulesetField(required=False, allow_null=True)
    house_rules = api.text_field(**_BLANK)
    sponsor = api.name_field(**_BLANK, help_text="By name. Each duel's winner gets an option.")

    def validate(self, attrs: dict[str, Any]) -> Setting:
        return Setting(**attrs)


class HeatSettingSerializer(api.Strict):
    heat = api.name_field()
    setting = SettingSerializer()

    def validate(self, attrs: dict[str, Any]) -> HeatSetting:
        return HeatSetting(**attrs)


class StageSerializer(api.Strict):
    name = api.name_field(help_text="The `round` of its duels.")
    heat_size = serializers.IntegerField(required=False)
    method = api.EnumField(Method, required=False)
    advance = serializers.IntegerField(required=False, help_text="How many go on from each heat.")
    wild_cards = serializers.IntegerField(required=False)
    wild_by = api.EnumField(WildBy, required=False)
    re_entry = serializers.BooleanField(required=False)
    final = serializers.BooleanField(required=False)
    setting = SettingSerializer(required=False)
    heats = HeatSettingSerializer(many=True, required=False)

    def validate(self, attrs: dict[str, Any]) -> PlannedRound:
        return PlannedRound(heats=tuple(attrs.pop("heats", ())), **attrs)


class PrizesSerializer(api.Strict):
    purse = serializers.ListField(child=api.PointsField(), required=False, help_text="By rank.")
    duel_purse = serializers.ListField(
        child=api.PointsField(), required=False, help_text="By place in each duel."
    )
    fee = api.PointsField(required=False, help_text="For everyone who fought.")
    prestige_bonus = serializers.BooleanField(required=False)
    prestige_times = serializers.IntegerField(required=False)
    options_wait = serializers.BooleanField(
        required=False, help_text="Duels give no contract option until it is decided."
    )

    def validate(self, attrs: dict[str, Any]) -> Prizes:
        return msgspec.convert(attrs, Prizes)


class CarLimitsSerializer(api.Strict):
    crew = serializers.IntegerField(required=False, allow_null=True, help_text="The most aboard.")
    passengers = serializers.BooleanField(required=False)
    cars_only = serializers.BooleanField(required=False)
    gear_counts = serializers.BooleanField(required=False, help_text="Toward the budget.")
    banned = serializers.ListField(child=api.name_field(), required=False, help_text="Such as FT.")

    def validate(self, attrs: dict[str, Any]) -> CarLimits:
        return msgspec.convert(attrs, CarLimits)


class ProgrammeSerializer(api.Strict):
    venue = api.name_field(**_BLANK)
    time_zone = api.name_field(
        required=False, help_text="If absent, the one that it has, or at first its club's."
    )
    cap = serializers.IntegerField(required=False, allow_null=True)
    approval = serializers.BooleanField(required=False)
    late_entry = serializers.BooleanField(required=False)
    check_in = serializers.BooleanField(required=False)
    setting = SettingSerializer(required=False)
    prizes = PrizesSerializer(required=False)
    car_limits = CarLimitsSerializer(required=False)
    stages = StageSerializer(many=True, required=False, max_length=limits.ROUNDS)  # type: ignore[call-arg]

    def validate(self, attrs: dict[str, Any]) -> Programme:
        attrs.setdefault("time_zone", "")
        return Programme(stages=tuple(attrs.pop("stages", ())), **attrs)


class WhoSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()


class SeatSerializer(serializers.Serializer[Any]):
    duellist = WhoSerializer()
    gate = serializers.IntegerField(allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    status = serializers.CharField()
    score = serializers.CharField(allow_null=True)
    re_entry = serializers.BooleanField()
    through = serializers.CharField(help_text="Why this duellist goes on. Empty if not.")
    alternate = serializers.BooleanField()


class HeatSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    state = serializers.CharField(help_text="waiting, live, finished or bye.")
    setting = SettingSerializer()
    duel = serializers.CharField(source="duel.slug", allow_null=True)
    duel_name = serializers.CharField(help_text="Record or start a duel of this name to play it.")
    seats = SeatSerializer(many=True)


class DrawSerializer(serializers.Serializer[Any]):
    seed = serializers.IntegerField()
    method = api.EnumField(Method)
    changed = serializers.BooleanField(help_text="Seats have been changed since it was drawn.")
    published = serializers.BooleanField()


class DueSerializer(serializers.Serializer[Any]):
    duellist = WhoSerializer()
    why = serializers.CharField()


class TieSerializer(serializers.Serializer[Any]):
    among = WhoSerializer(many=True)
    places = serializers.IntegerField()
    what = serializers.CharField()


class DecisionSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="tie or overrule.")
    ahead = WhoSerializer(many=True)
    behind = WhoSerializer(many=True)
    reason = serializers.CharField()


class ClashSerializer(serializers.Serializer[Any]):
    heat = serializers.CharField()
    kind = serializers.CharField(help_text="rematch or club-mates.")
    between = WhoSerializer(many=True)


class ConflictSerializer(serializers.Serializer[Any]):
    missing = WhoSerializer(many=True)
    extra = WhoSerializer(many=True)


class StageSummarySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    title = serializers.CharField()
    state = serializers.CharField(help_text="undrawn, draft, published, running or finished.")
    stage = StageSerializer()
    draw = DrawSerializer(allow_null=True)


class StageDetailSerializer(StageSummarySerializer):
    heats = HeatSerializer(many=True)
    due = DueSerializer(many=True)
    provisional = serializers.BooleanField(source="cut.provisional", default=False)
    ties = TieSerializer(many=True)
    decisions = DecisionSerializer(many=True)
    bench = WhoSerializer(many=True)
    may_re_enter = WhoSerializer(many=True)
    clashes = ClashSerializer(many=True)
    conflict = ConflictSerializer(allow_null=True)
