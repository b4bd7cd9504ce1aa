from types import MappingProxyType

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from eventlog.database import snapshot
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.rounds import Round
from tournaments.championships import closing, operations
from tournaments.championships.starting_points import from_copy, from_preset
from tournaments.results.models.championships import Championship
from tournaments.results.standings import queries
from tournaments.results.standings.loading import rounds_of
from tournaments.results.standings.summary import STANDINGS
from website.championships.archives import archive_download
from website.kit import api
from website.kit.callers import caller_of
from website.kit.chosen_table import MomentQuery, TableQuery
from website.kit.declared_serializers import serializer_for, with_fields_of
from website.programmes.serializers import ProgrammeSerializer
from website.removals.resource import RemovableResource
from website.standings.serializers import StandingSerializer


@with_fields_of(operations.create_championship)
class ChampionshipSerializer(api.NamedSerializer):
    fingerprint = serializers.CharField(read_only=True, help_text="Empty unless it is closed.")
    programme = ProgrammeSerializer(required=False)
    preset = serializers.CharField(required=False, write_only=True, help_text="To start from.")
    copy_of = serializers.SlugField(required=False, write_only=True, help_text="To start from.")


@with_fields_of(operations.edit_championship)
class ChampionshipChangeSerializer(api.Versioned, api.NamedSerializer):
    club = serializers.CharField(read_only=True)
    fingerprint = serializers.CharField(read_only=True)
    programme = ProgrammeSerializer(required=False, help_text="Replaces the whole programme.")


class ChampionshipFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")
    phase = django_filters.CharFilter()


class Championships(mixins.ListModelMixin, mixins.RetrieveModelMixin, RemovableResource):
    queryset = Championship.objects.select_related("club")
    serializer_class = ChampionshipSerializer
    filterset_class = ChampionshipFilter
    field_names = MappingProxyType({name: f"rule.{name}" for name in TableRule.__struct_fields__})

    rows_name = "programme.stages"

    def get_queryset(self) -> QuerySet[Championship]:
        return Championship.seen_by(caller_of(self.request))

    @api.writes(ChampionshipSerializer, {201: ChampionshipSerializer})
    def create(self, request: Request) -> Response:
        given = self.given(ChampionshipSerializer)
        if "preset" in given and "copy_of" in given:
            raise serializers.ValidationError("Give a preset or a copy_of, and not both.")
        if "preset" in given:
            given = from_preset(given.pop("preset")) | given
        elif "copy_of" in given:
            original = get_object_or_404(self.get_queryset(), slug=given.pop("copy_of"))
            given = from_copy(original, given["club"]) | given
        id = operations.create_championship(self.caller, **given)
        return self.answer(id, status.HTTP_201_CREATED)

    @api.writes(ChampionshipChangeSerializer, ChampionshipSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        changes = self.given(ChampionshipChangeSerializer)
        id = self.get_object().id
        return self.answer(operations.edit_championship(self.caller, championship=id, **changes))

    @api.writes(None, ChampionshipSerializer)
    @action(["post"], detail=True)
    def close(self, request: Request, slug: str) -> Response:
        """Freeze it. Only a ruling of the kind `reopened` thaws it."""
        return self.answer(
            closing.close_championship(self.caller, championship=self.get_object().id)
        )

    @extend_schema(parameters=[MomentQuery], responses={(200, "application/jsonl"): bytes})
    @action(detail=True)
    def archive(self, request: Request, slug: str) -> HttpResponse:
        """A closed championship as one file, for `duelmaster check_archive`."""
        query = MomentQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        with snapshot():
            return archive_download(self.get_object(), query.validated_data.as_of)

    @extend_schema(responses=serializer_for(Round)(many=True), filters=False)
    @action(detail=True)
    def rounds(self, request: Request, slug: str) -> Response:
        """The rounds in playing order. Their numbers are what `after_round` takes."""
        return self.page(rounds_of(self.get_object()), serializer_for(Round))

    @extend_schema(parameters=[TableQuery], responses=StandingSerializer(many=True), filters=False)
    @action(detail=True)
    def standings(self, request: Request, slug: str) -> Response:
        """The duellists' table. The `Duelmaster-Behind` header says if it awaits a worker."""
        return self._table(teams=False)

    @extend_schema(parameters=[TableQuery], responses=StandingSerializer(many=True), filters=False)
    @action(detail=True)
    def teams(self, request: Request, slug: str) -> Response:
        """The team table."""
        return self._table(teams=True)

    def _table(self, teams: bool) -> Response:
        query = TableQuery(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        with snapshot():
            championship = self.get_object()
            when = query.validated_data
            table = queries.table_of(championship, *when)
            self.duels = table.duels
            response = self.page(table.teams if teams else table.duellists, StandingSerializer)
            if when.as_of is not None:
                response["Duelmaster-As-Of"] = when.as_of
            behind = when.as_of is None and STANDINGS.is_behind(championship.id)
            return api.flag_behind(response, behind)
