from types import MappingProxyType
from typing import Any

import django_filters
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.roster.finding import ids_behind
from eventlog.database import snapshot
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tournaments.sponsors import operations, queries
from tournaments.sponsors.models import Backing, Sponsor
from website.kit import api
from website.kit.declared_serializers import with_fields_of

TERM_NAMES = MappingProxyType({name: f"terms.{name}" for name in Terms.__struct_fields__})


@with_fields_of(operations.register_sponsor)
class SponsorSerializer(api.NamedSerializer):
    pass


@with_fields_of(operations.edit_sponsor)
class SponsorChangeSerializer(api.Versioned, api.NamedSerializer):
    club = serializers.CharField(read_only=True)


class BackedSerializer(api.Strict):
    """Names a sponsor, and one of the other four."""

    sponsor = api.slug_field(Sponsor)
    club = serializers.SlugField(required=False)
    championship = serializers.SlugField(required=False)
    duel = serializers.SlugField(required=False)
    duellist = serializers.SlugField(required=False)


class NewBackingSerializer(BackedSerializer):
    option = serializers.BooleanField(required=False, help_text="For the winner.")


class BackingSerializer(serializers.Serializer[Any]):
    sponsor = serializers.CharField(source="sponsor.slug")
    kind = serializers.CharField(help_text="club, championship, duel or duellist.")
    backed = api.NamedSerializer()
    option = serializers.BooleanField()


def pop_backed(caller: Caller, given: dict[str, Any], *kinds: Backed) -> tuple[Backed, Any]:
    """The one thing of these kinds that a request names."""
    named = [kind for kind in kinds if kind in given]
    if len(named) != 1:
        raise Refused(f"Give exactly one of: {', '.join(kinds)}.")
    [kind] = named
    if found := queries.backable(caller, kind).filter(slug=given.pop(kind)).first():
        return kind, found
    raise Refused(f"There is no such {kind}.", kind.value)


class OfSponsorFilter(django_filters.FilterSet):
    sponsor = django_filters.CharFilter("sponsor__slug")
    championship = django_filters.CharFilter("championship__slug")
    duel = django_filters.CharFilter("duel__slug")
    duellist = django_filters.CharFilter(method="of_duellist")

    def of_duellist(self, rows: QuerySet[Any], name: str, slug: str) -> QuerySet[Any]:
        return rows.filter(duellist__in=ids_behind(slug))


class BackingFilter(OfSponsorFilter):
    club = django_filters.CharFilter("club__slug")


class SponsorFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")


class Sponsors(mixins.ListModelMixin, mixins.RetrieveModelMixin, api.Resource):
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
