from typing import Any

import django_filters
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.roster.models import Duellist
from duellists.web import api
from tournaments.models import Championship, Duel, Ruling
from tournaments.rulings import operations


class ReasonSerializer(api.Strict):
    reason = api.text_field()


class RulingSerializer(ReasonSerializer):
    number = serializers.IntegerField(read_only=True)
    duellist = api.slug_field(Duellist)
    championship = api.slug_field(Championship, required=False, allow_null=True)
    duel = api.slug_field(Duel, required=False, allow_null=True)
    decision = serializers.CharField(read_only=True)
    overturns = serializers.IntegerField(read_only=True, allow_null=True)
    overturned_by = serializers.IntegerField(read_only=True, allow_null=True)
    in_force = serializers.BooleanField(read_only=True)
    recorded_at = serializers.CharField(read_only=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        duel, championship = attrs.get("duel"), attrs.get("championship")
        if not (duel or championship):
            raise serializers.ValidationError("Name the duel or the championship.")
        if duel and championship and duel.championship_id != championship.id:
            raise serializers.ValidationError({"duel": "It is not in that championship."})
        return attrs


class RulingFilter(django_filters.FilterSet):
    club = django_filters.CharFilter("club__slug")
    championship = django_filters.CharFilter("championship__slug")
    duel = django_filters.CharFilter("duel__slug")
    duellist = django_filters.CharFilter("duellist__slug")
    in_force = django_filters.BooleanFilter("overturned_by", "isnull")


class Rulings(mixins.ListModelMixin, mixins.RetrieveModelMixin, api.Resource):
    queryset = Ruling.listed()
    serializer_class = RulingSerializer
    filterset_class = RulingFilter
    lookup_field = "number"
    lookup_value_regex = "[0-9]{1,9}"

    @api.writes(RulingSerializer, {201: RulingSerializer})
    def create(self, request: Request) -> Response:
        """Disqualify a duellist from a duel or, if none is named, from a championship."""
        given = self.given(RulingSerializer)
        ruling = {"duellist": given["duellist"].id, "reason": given["reason"]}
        if given.get("duel"):
            number = operations.disqualify_from_duel(self.caller, duel=given["duel"].id, **ruling)
        else:
            number = operations.disqualify_from_championship(
                self.caller, championship=given["championship"].id, **ruling
            )
        return self.answer(number, status.HTTP_201_CREATED)

    @api.writes(ReasonSerializer, {201: RulingSerializer})
    @action(["post"], detail=True)
    def overturn(self, request: Request, number: str) -> Response:
        """Reverse a ruling, an overturn included. Answers with the new ruling."""
        new = operations.overturn(self.caller, ruling=int(number), **self.given(ReasonSerializer))
        return self.answer(new, status.HTTP_201_CREATED)
