from typing import Any

import django_filters
from django.db.models import QuerySet
from rest_framework import mixins, permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.roster import Duellist
from tournaments.results.models.duels import Duel
from tournaments.rulings.protests import operations
from tournaments.rulings.protests.models import Protest
from website.kit import api
from website.rulings.serializers import ReasonSerializer


class ProtestSerializer(api.Strict):
    id = serializers.CharField(read_only=True)
    duel = api.slug_field(Duel)
    duellist = api.slug_field(Duellist, help_text="One that you have claimed.")
    entry = serializers.IntegerField(
        required=False, allow_null=True, help_text="A play. If absent, it is against the result."
    )
    grounds = api.text_field()
    status = serializers.CharField(
        read_only=True, help_text="open, upheld, dismissed, or overturned if its ruling is."
    )
    ruling = serializers.IntegerField(read_only=True, allow_null=True)
    overturned_by = serializers.IntegerField(read_only=True, allow_null=True)
    dismissal = serializers.CharField(read_only=True)
    lodged_at = serializers.CharField(read_only=True)


class ProtestFilter(django_filters.FilterSet):
    duel = django_filters.CharFilter("duel__slug")
    status = django_filters.CharFilter()


class Protests(mixins.ListModelMixin, mixins.RetrieveModelMixin, api.Resource):
    """Your own, and those of clubs where you rule. To uphold one, name it in a ruling."""

    queryset = Protest.objects.none()
    serializer_class = ProtestSerializer
    filterset_class = ProtestFilter
    permission_classes = (permissions.IsAuthenticated,)
    lookup_field = "id"

    def get_queryset(self) -> QuerySet[Any]:
        return Protest.seen_by(self.caller)

    @api.writes(ProtestSerializer, {201: ProtestSerializer})
    def create(self, request: Request) -> Response:
        given = self.given(ProtestSerializer)
        given |= {name: given[name].id for name in ("duel", "duellist")}
        return self.answer(operations.lodge_protest(self.caller, **given), status.HTTP_201_CREATED)

    @api.writes(ReasonSerializer, ProtestSerializer)
    @action(["post"], detail=True)
    def dismiss(self, request: Request, id: str) -> Response:
        given, protest = self.given(ReasonSerializer), self.get_object().id
        return self.answer(operations.dismiss_protest(self.caller, protest=protest, **given))
