"""API fields for the game's own values, which a request may write in more than one way."""

from datetime import datetime
from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules_engine.core.errors import Refused
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.variants.ruleset import Ruleset, clean_ruleset, options, preset
from rules_engine.vehicles.catalogue import all_equipment
from rules_engine.vehicles.equipment import BY_NAME
from rules_engine.vehicles.notation.printer import print_design
from rules_engine.vehicles.notation.reader import read_design
from rules_engine.vehicles.vehicle import Vehicle
from tournaments.duels.scales.library import shipped_scale
from website.kit.schemas import schema_of


@extend_schema_field({"type": "string", "example": "2036-07-26T10:00:00"})
class WallClockField(serializers.DateTimeField):
    """A time on the venue's clock, which the framework would otherwise move to its own."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class NotationField(serializers.CharField):
    """A design, in the usual notation."""

    def to_internal_value(self, data: Any) -> Any:
        try:
            return read_design(super().to_internal_value(data))
        except Refused as refusal:
            raise serializers.ValidationError(str(refusal)) from refusal

    def to_representation(self, value: Any) -> str:
        return print_design(value)


@extend_schema_field(
    {
        "oneOf": [{"type": "string"}, {"type": "object"}],
        "description": "A shipped scale's key, or an object with the keys of a scale file.",
    }
)
class ScaleField(serializers.Field[Scale, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Scale:
        if isinstance(data, str) and (found := shipped_scale(data)):
            return found
        if isinstance(data, str):
            raise serializers.ValidationError(f"The shipped scales are: {', '.join(shipped())}.")
        try:
            return clean_scale(msgspec.convert(data, Scale))
        except (msgspec.ValidationError, Refused, UnicodeError) as error:
            raise serializers.ValidationError(str(error)) from error

    def to_representation(self, value: Scale) -> Any:
        return msgspec.to_builtins(value)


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
