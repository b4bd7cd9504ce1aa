"""Which table a reader asks for. Pages and the API take the same parameters."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from rest_framework import serializers

from tournaments.results.positions import position_of

_LARGEST = 2**31 - 1
_MOMENT = ("as_of", "at", "before_ruling")
_TABLE = (*_MOMENT, "after_round")
# By the name of a route, the parameters that it heeds. Every other route refuses them.
_HEEDED = {
    **dict.fromkeys(("championship", "total", "team_total", "championship_download"), _TABLE),
    **dict.fromkeys(("api-championship-standings", "api-championship-teams"), _TABLE),
    **dict.fromkeys(("archive", "api-championship-archive", "duel_download"), _MOMENT),
    **dict.fromkeys(("circuit", "circuit_total", "circuit_download"), _MOMENT),
    **dict.fromkeys(("api-circuit-legs", "api-circuit-standings", "api-circuit-clubs"), _MOMENT),
}


class ChosenTable(NamedTuple):
    after_round: int | None = None
    as_of: int | None = None

    @property
    def parameters(self) -> str:
        return urlencode({name: at for name, at in self._asdict().items() if at is not None})


class MomentQuery(serializers.Serializer[Any]):
    as_of = serializers.IntegerField(
        required=False, min_value=0, help_text="As it was known at this position in the log."
    )
    at = serializers.DateTimeField(required=False, help_text="As it was known at this time.")
    before_ruling = serializers.IntegerField(
        required=False, min_value=1, max_value=_LARGEST, help_text="Just before this ruling."
    )

    def validate(self, attrs: dict[str, Any]) -> ChosenTable:
        after_round = attrs.pop("after_round", None)
        if len(attrs) > 1:
            raise serializers.ValidationError("Give only one of as_of, at and before_ruling.")
        return ChosenTable(after_round, position_of(**attrs))


class TableQuery(MomentQuery):
    after_round = serializers.IntegerField(required=False, help_text="Counting only these rounds.")


def asked_for(request: HttpRequest) -> ChosenTable:
    query = TableQuery(data=request.GET)
    if not query.is_valid():
        raise BadRequest
    when: ChosenTable = query.validated_data
    return when


def unheeded(request: HttpRequest) -> list[str]:
    heeded = _HEEDED.get(getattr(request.resolver_match, "url_name", ""), ())
    return [name for name in _TABLE if request.GET.get(name) and name not in heeded]
