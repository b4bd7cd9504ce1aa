from typing import Any

import django_filters
from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist, Spelling
from duellists.roster import operations, spellings
from duellists.roster.finding import duellists_matching, survivor_of
from duellists.roster.lookalikes import Lookalikes
from duellists.roster.name_book import NameBook
from website.kit import api
from website.removals.resource import RemovableResource
from website.roster.asking import reporting
from website.roster.serializers import (
    DuellistSerializer,
    NewDuellistSerializer,
    RenameSerializer,
    SpellingSerializer,
)


class DuellistFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")

    def by_name(self, rows: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        return rows.filter(id__in=duellists_matching(value))


class Duellists(mixins.ListModelMixin, mixins.RetrieveModelMixin, RemovableResource):
    queryset = Duellist.objects.select_related("club", "career")
    serializer_class = DuellistSerializer
    filterset_class = DuellistFilter

    def get_queryset(self) -> QuerySet[Duellist]:
        rows = super().get_queryset()
        return rows.filter(merged_into=None) if self.action == "list" else rows

    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """A profile that was merged into another redirects to that one."""
        if (duellist := self.get_object()).merged_into:
            there = reverse("api-duellist-detail", args=[survivor_of(duellist).slug])
            return Response(status=status.HTTP_302_FOUND, headers={"Location": there})
        return Response(self.get_serializer(duellist).data)

    @api.writes(DuellistSerializer, {201: NewDuellistSerializer})
    def create(self, request: Request) -> Response:
        given = self.given(DuellistSerializer)
        found = Lookalikes(NameBook(given["club"], None)).among([given["name"]])
        id = operations.register_duellist(self.caller, **given)
        return reporting(self.answer(id, status.HTTP_201_CREATED), found)

    @api.writes(RenameSerializer, DuellistSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        """Rename a duellist. The slug stays."""
        given = self.given(RenameSerializer)
        id = self.get_object().id
        return self.answer(operations.rename_duellist(self.caller, duellist=id, **given))


class ClubSpellings(api.Resource):
    """More routes under a club."""

    queryset = Club.objects.all()
    serializer_class = SpellingSerializer
    permission_classes = (permissions.IsAuthenticated,)

    @extend_schema(responses=SpellingSerializer(many=True), filters=False)
    @action(detail=True, url_path="spellings")
    def listed(self, request: Request, slug: str) -> Response:
        """The spellings that were confirmed in the club's imports. For organizers only."""
        club = self.get_object().id
        require(self.caller, Duty.ORGANIZE, club)
        return self.page(Spelling.listed(club), SpellingSerializer)

    @api.writes(SpellingSerializer, {204: None})
    @action(["post"], detail=True, url_path="spellings/forget")
    def forget(self, request: Request, slug: str) -> Response:
        """No result changes. The next import treats the name as a newcomer's."""
        club, given = self.get_object().id, self.given(SpellingSerializer)
        spellings.forget_spelling(self.caller, club=club, **given)
        return Response(status=status.HTTP_204_NO_CONTENT)
