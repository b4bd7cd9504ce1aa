from typing import Any

import django_filters
from django.db.models import QuerySet
from rest_framework import mixins, permissions, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.rulings.protests import operations
from tournaments.rulings.protests.models import Protest
from website.kit import api
from website.kit.api import ReasonSerializer
from website.protests.serializers import ProtestSerializer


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
        return self.answer(operations.lodge_protest(self.caller, **given), status.HTTP_201_CREATED)

    @api.writes(ReasonSerializer, ProtestSerializer)
    @action(["post"], detail=True)
    def dismiss(self, request: Request, id: str) -> Response:
        given, protest = self.given(ReasonSerializer), self.get_object().id
        return self.answer(operations.dismiss_protest(self.caller, protest=protest, **given))
