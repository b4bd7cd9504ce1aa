"""A page asks about a likely slip before it saves. The API saves, and reports it."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from django.http import HttpRequest, QueryDict
from rest_framework import serializers
from rest_framework.response import Response

from rules_engine.core.slips import Slip

_MEANT, _PUT = "meant", "put:"


class SlipsFound(Exception):
    """Raised by a form's action, before it stores anything."""

    def __init__(self, slips: Sequence[Slip]) -> None:
        super().__init__()
        self.slips = slips


def meant_in(request: HttpRequest) -> list[str]:
    """The keys of the slips that have been answered with "it is right"."""
    return request.POST.getlist(_MEANT)


def ask_about_slips(request: HttpRequest, slips: Iterable[Slip]) -> None:
    """For a `form_page` action. It stops the form until each is mended, or said to be meant."""
    if unanswered := [slip for slip in slips if slip.key not in meant_in(request)]:
        raise SlipsFound(unanswered)


def as_mended(request: HttpRequest) -> QueryDict:
    """What was typed, with the likely value in any field whose button was pressed."""
    data = request.POST.copy()
    for button in request.POST:
        if button.startswith(_PUT):
            data[button.removeprefix(_PUT)] = request.POST.get(button, "")
    return data


class SlipSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    field = serializers.CharField()
    row = serializers.IntegerField(allow_null=True, help_text="A sheet's line, counted from 1.")


class Slips(serializers.Serializer[Any]):
    slips = SlipSerializer(
        many=True, read_only=True, help_text="What was saved as sent, but looks like a slip."
    )


def with_slips(
    response: Response,
    slips: Iterable[Slip],
    field_names: Mapping[str, str] = MappingProxyType({}),
) -> Response:
    response.data["slips"] = [
        {
            "detail": one.message,
            "field": field_names.get(one.field or "", one.field),
            "row": one.row,
        }
        for one in slips
    ]
    return response
