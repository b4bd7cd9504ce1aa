from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from eventlog.database import snapshot
from rules_engine.people.sponsors import Backed
from tournaments.sponsors import operations, queries
from tournaments.sponsors.models import Backing, Sponsor
from website.kit import api
from website.removals.resource import RemovableResource
from website.sponsors.filters import BackingFilter, SponsorFilter
from website.sponsors.serializers import (
    TERM_NAMES,
    BackedSerializer,
    BackingSerializer,
    NewBackingSerializer,
    SponsorChangeSerializer,
    SponsorSerializer,
    pop_backed,
)


class Sponsors(mixins.ListModelMixin, mixins.RetrieveModelMixin, RemovableResource):
    queryset = Sponsor.objects.select_related("club")
    serializer_class = SponsorSerializer
    filterset_class = SponsorFilter
    field_names = TERM_NAMES

    @api.writes(SponsorSerializer, {201: SponsorSerializer})
    def create(self, request: Request) -> Response:
        id = operations.register_sponsor(self.caller, **self.given(SponsorSerializer))
        return self.answer(id, status.HTTP_201_CREATED)

    @api.writes(SponsorChangeSerializer, SponsorSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        changes, id = self.given(SponsorChangeSerializer), self.get_object().id
        return self.answer(operations.edit_sponsor(self.caller, sponsor=id, **changes))


class Backings(api.Resource):
    queryset = Backing.objects.none()
    serializer_class = BackingSerializer
    filterset_class = BackingFilter

    def get_queryset(self) -> QuerySet[Any]:
        return Backing.seen_by(self.caller)

    def list(self, request: Request) -> Response:
        # By id first, or PostgreSQL joins every backing to all that it could back before sorting.
        ids: Any = self.filter_queryset(self.get_queryset()).values_list("pk", flat=True)
        with snapshot():
            page = self.paginate_queryset(ids) or []
            rows = Backing.listed().in_bulk(page)
        shown = BackingSerializer(queries.with_survivors([rows[id] for id in page]), many=True)
        return self.get_paginated_response(shown.data)

    @api.writes(NewBackingSerializer, {201: BackingSerializer})
    def create(self, request: Request) -> Response:
        """Back something, or add or remove the option of a backing."""
        asked = self._asked(NewBackingSerializer)
        id = operations.back(self.caller, **asked)
        row = get_object_or_404(self.get_queryset(), sponsor=id, target=asked["target"])
        [shown] = queries.with_survivors([row])
        return Response(BackingSerializer(shown).data, status.HTTP_201_CREATED)

    @api.writes(BackedSerializer, {204: None})
    @action(["post"], detail=False)
    def withdraw(self, request: Request) -> Response:
        operations.withdraw_backing(self.caller, **self._asked(BackedSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _asked(self, shape: type[BackedSerializer]) -> dict[str, Any]:
        given = self.given(shape)
        kind, backed = pop_backed(self.caller, given, *Backed)
        return given | {"sponsor": given["sponsor"].id, "kind": kind, "target": backed.id}
