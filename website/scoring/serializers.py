from typing import Any

from rest_framework import serializers

from rules_engine.core import limits
from rules_engine.duel.play import Play
from rules_engine.duel.scoring.placing import Ending
from tournaments.duels.scoring.taps import Clock, Tap
from website.duels.api import FROM_PROGRAMME, AnotherSerializer, DuelSerializer
from website.kit import api
from website.roster.asking import Likenesses
from website.rulesets.serializers import RulesetField
from website.scales.api import ScaleField, keep_staging_field

_NULLABLE: dict[str, Any] = {"required": False, "allow_null": True}
_BLANKABLE: dict[str, Any] = {"required": False, "allow_blank": True}


def _party(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=200, **options)


class StampSerializer(api.Strict):
    turn = serializers.IntegerField(**_NULLABLE, min_value=0, max_value=limits.TALLY)
    phase = serializers.IntegerField(**_NULLABLE, min_value=1, max_value=5)


class ClockSerializer(StampSerializer):
    back = serializers.BooleanField(
        required=False, help_text="Without it, the clock only advances."
    )


class PlaySerializer(StampSerializer):
    play = api.name_field(help_text="One of the duel's `plays`.")
    duellist = _party(help_text="An entrant's slug or name. To `enter`, a name as on a sheet.")
    target = _party(**_BLANKABLE)
    amount = api.PointsField(required=False, help_text="How many times. In an award, the points.")
    method = api.name_field(**_BLANKABLE)
    shared_with = serializers.ListField(child=_party(), required=False, max_length=40)
    team = api.name_field(**_BLANKABLE)
    note = api.name_field(**_BLANKABLE)
    thing = _party(**_BLANKABLE, help_text="One of the play's `things`, or its name.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        shared = tuple(attrs.pop("shared_with", ()))
        return {"play": Play(attrs.pop("play"), shared_with=shared, **attrs)}


class TapSerializer(api.Strict):
    id = serializers.RegexField(r"^[a-zA-Z][\w-]{7,39}$", help_text="Random, from a letter.")
    device = serializers.SlugField(max_length=40, required=False)
    seen = serializers.IntegerField(**_NULLABLE, help_text="The last `version` that it knew.")
    play = PlaySerializer(required=False)
    undo = serializers.SlugField(max_length=40, required=False, help_text="An entry or a tap's id.")
    clock = ClockSerializer(required=False)
    ask = serializers.BooleanField(
        default=False, help_text="Store no `enter` whose newcomer looks like someone else."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.keys() & {"play", "undo", "clock"}) != 1:
            raise serializers.ValidationError("A tap has one of play, undo and clock.")
        attrs |= attrs.get("play", {})
        if "clock" in attrs:
            attrs["clock"] = Clock(**attrs["clock"])
        ask = attrs.pop("ask")
        return {"tap": Tap(**attrs), "ask": ask}


class EnteringSerializer(api.Strict):
    name = _party(help_text="Matched as on a sheet, and added if new.")
    team = api.name_field(**_BLANKABLE, default="")


class SwitchesSerializer(api.Strict):
    counts_shots = serializers.BooleanField(required=False)
    in_teams = serializers.BooleanField(required=False, help_text="Team-mates are placed together.")


class StartSerializer(AnotherSerializer, SwitchesSerializer, DuelSerializer):
    scale = ScaleField()
    ruleset = RulesetField(**_NULLABLE, help_text="If absent, the programme's, or else Classic.")
    entrants = EnteringSerializer(many=True, max_length=limits.DUEL_ENTRANTS)  # type: ignore[call-arg, assignment]


class AmendSerializer(SwitchesSerializer):
    name = api.name_field(required=False)
    round = api.name_field(**_BLANKABLE)
    played_on = serializers.DateField(**_NULLABLE)
    division = api.name_field(**FROM_PROGRAMME)
    arena = api.name_field(**FROM_PROGRAMME)


class RestateSerializer(api.Strict):
    scale = ScaleField()
    keep_staging = keep_staging_field()


class CloseSerializer(api.Versioned):
    winners = serializers.ListField(
        child=serializers.SlugField(),
        max_length=limits.DUEL_ENTRANTS,
        help_text="Slugs. Leave it out to go by the scale. Empty means that nobody wins.",
        **_NULLABLE,
    )
    order = serializers.ListField(
        child=serializers.SlugField(),
        max_length=limits.DUEL_ENTRANTS,
        required=False,
        help_text="Slugs. Those still tied are placed in this order.",
    )
    reason = api.text_field(**_BLANKABLE)


class CreditSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    points = serializers.CharField()


class EntrySerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    tap = serializers.CharField()
    device = serializers.CharField()
    play = serializers.CharField()
    turn = serializers.IntegerField(allow_null=True)
    phase = serializers.IntegerField(allow_null=True)
    when = serializers.CharField(help_text="Both in short: T3.1, or R3 in a gamebook duel.")
    duellist = serializers.CharField()
    target = serializers.CharField(allow_null=True)
    amount = serializers.CharField()
    method = serializers.CharField()
    thing = serializers.CharField(help_text="The name of what it was done to, in a scenario.")
    text = serializers.CharField()
    effect = serializers.CharField(help_text="Any removal or prestige, in words.")
    credits = CreditSerializer(many=True)
    doubt = serializers.CharField(help_text="Why a referee should look at it, if they should.")


class SlotRulingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.CharField()
    in_force = serializers.BooleanField()


class SlotSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    turn = serializers.IntegerField(allow_null=True)
    phase = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()
    was = serializers.CharField(help_text="As it was recorded, if a ruling has changed it.")
    void = serializers.BooleanField()
    effect = serializers.CharField()
    credits = CreditSerializer(many=True)
    doubt = serializers.CharField()
    rulings = SlotRulingSerializer(many=True)


class ThingStateSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField()
    state = serializers.CharField()
    alert = serializers.BooleanField()


class LiveOutlookSerializer(serializers.Serializer[Any]):
    reports = ThingStateSerializer(many=True)
    due = serializers.ListField(child=serializers.CharField(), help_text="In this phase.")


class LiveSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    closed = serializers.BooleanField()
    ending = api.EnumField(Ending, allow_null=True, help_text="How it ended, or now could.")
    ending_due = serializers.CharField(help_text="That in words, while the duel is open.")
    turn = serializers.IntegerField(allow_null=True)
    phase = serializers.IntegerField(allow_null=True)
    scale = serializers.CharField()
    needs_turn = serializers.BooleanField()
    counts_shots = serializers.BooleanField()
    in_teams = serializers.BooleanField()
    entrants = serializers.ListField(child=serializers.DictField(), help_text="Best first.")
    recent = EntrySerializer(many=True)
    plays = serializers.ListField(
        child=serializers.DictField(),
        help_text="Each has play, label, target, repeats, own, priced, removes and things.",
    )
    methods = serializers.ListField(child=serializers.CharField())
    scenario = serializers.CharField(help_text="Its name, if the scale has one.")
    needs_phase = serializers.BooleanField(help_text="Something here is timed by the phase.")
    outlook = LiveOutlookSerializer()


class StartedSerializer(Likenesses, DuelSerializer):
    pass


class RecordedPlaySerializer(Likenesses, EntrySerializer):
    pass


class TapAnswerSerializer(Likenesses):
    outcome = serializers.ChoiceField(
        ["stored", "held", "contested", "asked"], help_text="Only a tap with `ask` is `asked`."
    )
    live = LiveSerializer()


class HeldSerializer(api.Strict):
    tap = serializers.SlugField(max_length=40)
    add = serializers.BooleanField(write_only=True, help_text="False sets it aside.")
    text = serializers.CharField(read_only=True)
    arrived_at = serializers.DateTimeField(read_only=True)


class PassSerializer(api.Strict):
    id = serializers.CharField(read_only=True)
    hours = serializers.IntegerField(write_only=True, required=False)
    secret = serializers.CharField(read_only=True)
    page = serializers.CharField(source="get_absolute_url", read_only=True)
    expires_at = serializers.DateTimeField(read_only=True)
