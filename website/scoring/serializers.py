from typing import Any

from rest_framework import serializers

from rules_engine.core import limits
from rules_engine.duel.play import Party, Play
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import Heading
from tournaments.duels.scoring.answers import (
    EndingNow,
    Live,
    ShownHeldTap,
    ShownPlay,
    ShownSlot,
)
from tournaments.duels.scoring.operations import settle_held_tap
from tournaments.duels.scoring.passes import issue_pass
from tournaments.duels.scoring.taps import Clock, Tap
from website.duels.serializers import AnotherSerializer, DuelSerializer
from website.kit import api
from website.kit.api_fields import RulesetField, ScaleField
from website.kit.declarations import build
from website.kit.declared_serializers import field_for, serializer_for, with_fields_of
from website.roster.asking import Likenesses
from website.scales.serializers import keep_staging_field


class StampSerializer(api.Strict):
    turn = serializers.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=limits.TALLY
    )
    phase = serializers.IntegerField(required=False, allow_null=True, min_value=1, max_value=5)


@with_fields_of(Clock)
class ClockSerializer(StampSerializer):
    def validate(self, attrs: dict[str, Any]) -> Clock:
        return build(Clock, attrs)


@with_fields_of(Play)
class PlaySerializer(StampSerializer):
    def validate(self, attrs: dict[str, Any]) -> Play:
        return build(Play, attrs)


@with_fields_of(Tap)
class TapSerializer(api.Strict):
    id = serializers.RegexField(r"^[a-zA-Z][\w-]{7,39}$", help_text="Random, from a letter.")
    play = PlaySerializer(required=False)
    clock = ClockSerializer(required=False)
    ask = serializers.BooleanField(
        default=False, help_text="Store no `enter` whose newcomer looks like someone else."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.keys() & {"play", "undo", "clock"}) != 1:
            raise serializers.ValidationError("A tap has one of play, undo and clock.")
        if attrs.get("undo") == "":
            raise serializers.ValidationError({"undo": "Give an entry or a tap's id."})
        ask = attrs.pop("ask")
        return {"tap": Tap(**attrs), "ask": ask}


class EnteringSerializer(api.Strict):
    name = field_for(Party, help_text="Matched as on a sheet, and added if new.")
    team = api.name_field(required=False, allow_blank=True, default="")


@with_fields_of(Switches)
class SwitchesSerializer(api.Strict):
    pass


class StartSerializer(AnotherSerializer, SwitchesSerializer, DuelSerializer):
    scale = ScaleField()
    ruleset = RulesetField(
        required=False, allow_null=True, help_text="If absent, the programme's, or else Classic."
    )
    entrants = EnteringSerializer(many=True, max_length=limits.DUEL_ENTRANTS)  # type: ignore[call-arg, assignment]


@with_fields_of(Heading, "name", "round", "played_on", "division", "arena")
class AmendSerializer(SwitchesSerializer):
    name = api.name_field(required=False)


class RestateSerializer(api.Strict):
    scale = ScaleField()
    keep_staging = keep_staging_field()


@with_fields_of(Call)
class CloseSerializer(api.Versioned):
    pass


EntrySerializer = serializer_for(ShownPlay)
SlotSerializer = serializer_for(ShownSlot)
LiveSerializer = serializer_for(Live)
EndingNowSerializer = serializer_for(EndingNow)


class StartedSerializer(Likenesses, DuelSerializer):
    pass


@with_fields_of(ShownPlay)
class RecordedPlaySerializer(Likenesses):
    pass


class TapAnswerSerializer(Likenesses):
    outcome = serializers.ChoiceField(
        ["stored", "held", "contested", "asked"], help_text="Only a tap with `ask` is `asked`."
    )
    live = LiveSerializer()


@with_fields_of(settle_held_tap)
@with_fields_of(ShownHeldTap, "text", "arrived_at", read_only=True)
class HeldSerializer(api.Strict):
    pass


@with_fields_of(issue_pass)
class PassSerializer(api.Strict):
    id = serializers.CharField(read_only=True)
    secret = serializers.CharField(read_only=True)
    page = serializers.CharField(source="get_absolute_url", read_only=True)
    expires_at = serializers.DateTimeField(read_only=True)
