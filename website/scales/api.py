from typing import Any, NamedTuple

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from rules_engine.core.declaring import as_answer
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import shipped
from website.kit import api
from website.kit.declared_serializers import serializer_for


def as_json(scale: Scale) -> Any:
    return msgspec.to_builtins(scale)


def keep_staging_field() -> serializers.BooleanField:
    help_text = "False lets the scale take the duel out of its scenario, or reset its arena."
    return serializers.BooleanField(required=False, write_only=True, help_text=help_text)


@as_answer()
class ShippedScale(NamedTuple):
    key: str
    scale: Scale


ShippedScaleSerializer = serializer_for(ShippedScale)


class Scales(api.Resource):
    serializer_class = ShippedScaleSerializer
    filter_backends = ()

    @extend_schema(responses=ShippedScaleSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The shipped scales."""
        rows = [ShippedScale(key, scale) for key, scale in shipped().items()]
        return self.page(rows, ShippedScaleSerializer)
