from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules_engine.core import limits
from rules_engine.duel.arena.actions import Action
from rules_engine.duel.arena.registry import AnyAction
from rules_engine.duel.dice import Answer
from rules_engine.duel.tables import tables
from rules_engine.vehicles.by_figures import GamebookCar, Rig
from website.arena.answers import FightState, Logged
from website.arena.forms import answer_of
from website.kit import api
from website.kit.declared_serializers import serializer_for
from website.kit.schemas import schema_of

_MOST_ROLLS = 500


class _Struct(serializers.Field[Any, Any, Any, Any]):
    shape: Any

    def to_internal_value(self, data: Any) -> Any:
        try:
            return msgspec.json.decode(msgspec.json.encode(data), type=self.shape)
        except (msgspec.MsgspecError, TypeError, ValueError) as error:
            raise serializers.ValidationError(f"{error}.") from error

    def to_representation(self, value: Any) -> Any:
        return msgspec.to_builtins(value) if isinstance(value, self.shape) else None


@extend_schema_field(schema_of(Rig))
class RigField(_Struct):
    shape = Rig


@extend_schema_field(schema_of(GamebookCar))
class GamebookField(_Struct):
    shape = GamebookCar


# A discriminator needs its members by reference, and these are inlined.
@extend_schema_field({"anyOf": schema_of(AnyAction)["anyOf"]})
class ActionField(_Struct):
    shape = AnyAction

    def to_internal_value(self, data: Any) -> Action:
        action: Action = super().to_internal_value(data)
        # The rules check these only where they matter, and no stray text should be stored.
        known = {"", *tables().surfaces, *tables().circumstances}
        if not {getattr(action, "surface", ""), *getattr(action, "circumstances", ())} <= known:
            raise serializers.ValidationError(f"These are known: {', '.join(sorted(known)[1:])}.")
        return action


def _count(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=limits.TALLY, **options)


class AnswerSerializer(api.Strict):
    total = _count(required=False)
    dice = serializers.ListField(child=_count(), required=False, max_length=100)
    stated = _count(
        required=False,
        help_text="In place of dice: 1 or 0 for a check, an option counted from 1, or an amount.",
    )

    def validate(self, attrs: dict[str, Any]) -> Answer:
        answer = answer_of(attrs.get("total"), attrs.get("dice", ()), attrs.get("stated"))
        if answer is None or ("stated" in attrs and len(attrs) > 1):
            raise serializers.ValidationError("Give a total or the dice, or else state it.")
        return answer


class RollsSerializer(api.Versioned):
    rolls = serializers.ListField(child=AnswerSerializer(), default=list, max_length=_MOST_ROLLS)
    roll_rest = serializers.BooleanField(
        default=False, help_text="Whether the server rolls whatever is still owed after these."
    )


class ActSerializer(RollsSerializer):
    action = ActionField(help_text="Duellists are given by slug, and things and extras by id.")


class FieldingSerializer(api.Versioned):
    duellist = api.name_field(help_text="A slug, id or name.")
    choice = serializers.CharField(default="", help_text="A `key` from `vehicles/DUELLIST/`.")
    design = api.text_field(default="", help_text="Or else a design, in the usual notation.")
    rig = RigField(required=False, help_text="Or else a tractor, bus or RV, by its figures.")
    gamebook = GamebookField(required=False, help_text="Or else a gamebook car and its character.")
    skills = serializers.DictField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Bonuses by skill, where the scenario has its own characters. "
        "If absent, those of the duellist's last vehicle in the championship.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        ways = [way for way in ("choice", "design", "rig", "gamebook") if attrs.get(way)]
        if len(ways) > 1 and {"rig", "gamebook"} & {*ways}:
            raise serializers.ValidationError(f"Give only one of: {', '.join(ways)}.")
        return attrs


class OfferSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField(source="label")
    rig = RigField(source="design", allow_null=True, help_text="Its figures, if it is a rig.")
    gamebook = GamebookField(source="design", allow_null=True)


FightSerializer = serializer_for(FightState)
LoggedSerializer = serializer_for(Logged)
