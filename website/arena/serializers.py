from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules_engine.core import limits
from rules_engine.duel.arena.actions import Action
from rules_engine.duel.dice import Answer
from rules_engine.duel.tables import tables
from rules_engine.vehicles.by_figures import GamebookCar, Rig
from rules_engine.vehicles.catalogue import all_equipment
from rules_engine.vehicles.equipment import BY_NAME
from rules_engine.vehicles.vehicle import Vehicle
from website.arena.forms import answer_of
from website.arena.scenario_serializers import FightScenarioSerializer
from website.kit import api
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
@extend_schema_field({"anyOf": schema_of(Action)["anyOf"]})
class ActionField(_Struct):
    shape = Action

    def to_internal_value(self, data: Any) -> Action:
        action: Action = super().to_internal_value(data)
        # The rules check these only where they matter, and no stray text should be stored.
        known = {"", *tables().surfaces, *tables().circumstances}
        if not {getattr(action, "surface", ""), *getattr(action, "circumstances", ())} <= known:
            raise serializers.ValidationError(f"These are known: {', '.join(sorted(known)[1:])}.")
        return action


def _vehicle_schema() -> dict[str, Any]:
    schema = schema_of(Vehicle)
    # An answer can have this field only once some part is stored in it.
    if all(part.stored_as != BY_NAME for part in all_equipment()):
        del schema["properties"][BY_NAME]
    return schema


@extend_schema_field(_vehicle_schema() | {"nullable": True})
class VehicleField(serializers.ReadOnlyField):
    def to_representation(self, value: Vehicle) -> Any:
        return msgspec.to_builtins(value)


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


class FighterSerializer(serializers.Serializer[Any]):
    duellist = serializers.CharField()
    name = serializers.CharField()


class CarSerializer(FighterSerializer):
    kind = serializers.CharField()
    extra = serializers.CharField(
        help_text="What it is, if it is the scenario's. Its `duellist` is then its own id."
    )
    rider = FighterSerializer(allow_null=True, help_text="The duellist at an extra's wheel.")
    entered = serializers.BooleanField()
    left = serializers.BooleanField()
    speed = serializers.IntegerField()
    reverse = serializers.BooleanField()
    handling = serializers.IntegerField()
    signs = serializers.ListField(child=serializers.CharField())
    condition = serializers.CharField()
    crash = serializers.CharField(help_text="What will happen at its next move.")
    order = serializers.IntegerField(allow_null=True, help_text="Among this phase's movers.")
    moves = serializers.CharField()
    may = serializers.DictField(child=serializers.BooleanField(), allow_null=True)
    vehicle = VehicleField(help_text="Null, as are `may` and `figures`, while it is secret.")
    figures = serializers.DictField(child=serializers.IntegerField(), allow_null=True)
    defense = serializers.IntegerField(
        allow_null=True, help_text="A gamebook car's Defense Class now, unless it is secret."
    )
    timers = serializers.ListField(
        child=serializers.CharField(), help_text="Its crew's limpet mines, unless they are secret."
    )


class OwedSerializer(FighterSerializer):
    kind = serializers.CharField()
    why = serializers.CharField()
    dice = serializers.IntegerField()
    sides = serializers.IntegerField()
    needed = serializers.IntegerField(allow_null=True)
    at_most = serializers.IntegerField(allow_null=True)
    chance = serializers.FloatField(allow_null=True)
    options = serializers.ListField(child=serializers.CharField())
    each = serializers.BooleanField(help_text="Whether each die is wanted, and not just the total.")


class RolledSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    why = serializers.CharField()
    total = serializers.IntegerField()
    dice = serializers.ListField(child=serializers.IntegerField())
    outcome = serializers.CharField()
    source = serializers.CharField(help_text="typed, server or stated.")  # type: ignore[assignment]


class PendingSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    rolls = RolledSerializer(many=True)
    owed = OwedSerializer(allow_null=True)


class ConsequenceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, help_text="Whose vehicle a note is about.")
    entry = serializers.IntegerField(required=False, help_text="A play's number, for a ruling.")
    flag = serializers.CharField(
        required=False, help_text="Why a note wants the referee's attention, if it does."
    )
    text = serializers.CharField()
    void = serializers.BooleanField()


class LoggedSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    turn = serializers.IntegerField()
    phase = serializers.IntegerField()
    do = serializers.CharField()
    name = serializers.CharField(help_text="Who acted, if anyone did.")
    text = serializers.CharField()
    note = serializers.CharField()
    stated = serializers.BooleanField()
    undone = serializers.BooleanField()
    undoable = serializers.BooleanField()
    doubt = serializers.CharField()
    rolls = RolledSerializer(many=True)
    notes = ConsequenceSerializer(many=True)
    plays = ConsequenceSerializer(many=True)


class FightSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    under_way = serializers.BooleanField()
    dropped = serializers.BooleanField()
    turn = serializers.IntegerField()
    phase = serializers.IntegerField()
    ruleset = serializers.CharField(help_text="Its name.")
    dice_system = serializers.CharField(help_text="classic, advanced or gamebook.")
    rounds = serializers.BooleanField(help_text="Whether a `turn` is a round, with no phases.")
    conditions = serializers.CharField()
    scenario = FightScenarioSerializer(allow_null=True)
    vehicles = CarSerializer(many=True)
    unfielded = FighterSerializer(many=True)
    incoming = serializers.ListField(child=serializers.CharField())
    automatics = serializers.ListField(
        child=serializers.CharField(), help_text="Weapons that will fire when this turn ends."
    )
    pending = PendingSerializer(allow_null=True)
    flagged = LoggedSerializer(many=True)
    latest = LoggedSerializer(allow_null=True)
