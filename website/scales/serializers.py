"""Scales in the API."""

from typing import Any, NamedTuple

import msgspec
from rest_framework import serializers

from rules_engine.core.declaring import as_answer
from rules_engine.duel.scale import Scale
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
