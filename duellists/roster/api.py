from typing import Any

import django_filters
from django.db.models import QuerySet
from django.urls import reverse
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.careers.api import ListingSerializer
from duellists.clubs.models import Club
from duellists.roster import operations
from duellists.roster.finding import duellists_matching, survivor_of
from duellists.roster.models import Duellist
from duellists.web import api

_NAMESAKE = "True if this is a different duellist from one in the club who has the same name."


class DuellistSerializer(api.NamedSerializer):
    club = api.slug_field(Club)
    namesake = serializers.BooleanField(write_only=True, required=False, help_text=_NAMESAKE)
    hidden = serializers.BooleanField(read_only=True, help_text="The name is a neutral one.")
    handbook = ListingSerializer(source="career.listing", read_only=True, allow_null=True)


class RenameSerializer(api.Versioned, DuellistSerializer):
    club = serializers.CharField(read_only=True)  # type: ignore[assignment]


class DuellistFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")

    def by_name(self, rows: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
        return rows.filter(id__in=duellists_matching(value))


class Duellists(mixins.ListModelMixin, mixins.RetrieveModelMixin, api.Resource):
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

    @api.writes(DuellistSerializer, {201: DuellistSerializer})
    def create(self, request: Request) -> Response:
        given = self.given(DuellistSerializer)
        id = operations.register_duellist(self.caller, club=given.pop("club").id, **given)
        return self.answer(id, status.HTTP_201_CREATED)

    @api.writes(RenameSerializer, DuellistSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        """Rename a duellist. The slug stays."""
        given = self.given(RenameSerializer)
        id = self.get_object().id
        return self.answer(operations.rename_duellist(self.caller, duellist=id, **given))
