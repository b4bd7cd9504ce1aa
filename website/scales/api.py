from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules_engine.core.errors import Refused
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scales.library import shipped
from tournaments.duels.scales.library import shipped_scale
from website.kit import api


def as_json(scale: Scale) -> Any:
    return msgspec.to_builtins(scale)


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
        return as_json(value)


def keep_staging_field() -> serializers.BooleanField:
    help_text = "False lets the scale take the duel out of its scenario, or reset its arena."
    return serializers.BooleanField(required=False, write_only=True, help_text=help_text)


class ShippedScaleSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    scale = ScaleField()


class Scales(api.Resource):
    serializer_class = ShippedScaleSerializer
    filter_backends = ()

    @extend_schema(responses=ShippedScaleSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The shipped scales."""
        rows = [{"key": key, "scale": scale} for key, scale in shipped().items()]
        return self.page(rows, ShippedScaleSerializer)
