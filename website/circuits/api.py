from collections.abc import Callable
from types import MappingProxyType
from typing import Any

import django_filters
import msgspec
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from eventlog.database import snapshot
from rules_engine.championship.circuits.stream import TIEBREAKS, Tier
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from tournaments.championships.circuits import operations
from tournaments.championships.circuits.models import Circuit, CircuitLeg
from tournaments.championships.circuits.queries import Leg, tables_of
from tournaments.results.models.championships import Championship
from website.kit import api
from website.kit.chosen_table import MomentQuery
from website.kit.declared_serializers import with_fields_of
from website.removals.resource import RemovableResource


class CircuitRuleSerializer(api.Strict):
    places = serializers.ListField(child=api.PointsField(), max_length=limits.LAST_PLACE)
    best = serializers.IntegerField(required=False, allow_null=True)
    tiebreaks = serializers.ListField(
        child=api.name_field(),
        required=False,
        help_text=f"In order, from: countback:N, {', '.join(TIEBREAKS)}.",
    )

    def validate(self, attrs: dict[str, Any]) -> TableRule:
        return msgspec.convert(attrs, TableRule)


@with_fields_of(operations.found_circuit)
class CircuitSerializer(api.NamedSerializer):
    rule = CircuitRuleSerializer(required=False)


@with_fields_of(operations.edit_circuit)
class CircuitChangeSerializer(api.Versioned, api.NamedSerializer):
    club = serializers.CharField(read_only=True)
    rule = CircuitRuleSerializer(required=False, help_text="Replaces the whole rule.")


@with_fields_of(operations.set_leg)
class LegSettingSerializer(api.Versioned):
    championship = serializers.SlugField()


class LegSerializer(serializers.Serializer[Any]):
    championship = serializers.CharField(source="championship.slug")
    name = serializers.CharField(source="championship.name")
    club = serializers.CharField(source="championship.club.slug")
    tier = api.EnumField(Tier)
    weight = serializers.CharField()


@with_fields_of(Leg)
class LegStateSerializer(LegSerializer):
    pass


class CircuitLineSerializer(serializers.Serializer[Any]):
    championship = serializers.CharField(source="leg.championship.slug")
    duellist = serializers.CharField(source="duellist.slug")
    place = serializers.IntegerField(allow_null=True, help_text="The rank in that leg.")
    basis = serializers.CharField()
    worth = serializers.CharField(help_text="The points for that place, before the weight.")
    weight = serializers.CharField(source="leg.weight")
    points = serializers.CharField()
    counted = serializers.BooleanField(help_text="False if it is outside the best N.")
    provisional = serializers.BooleanField(source="leg.provisional")


class CircuitStandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    duellist = serializers.CharField(source="duellist.slug", allow_null=True)
    club = serializers.CharField(source="club.slug")
    name = serializers.CharField(source="who.name")
    points = serializers.CharField()
    tied = serializers.BooleanField()
    decided_by = serializers.CharField()
    lines = CircuitLineSerializer(many=True)


class CircuitFilter(api.NamedFilter):
    club = django_filters.CharFilter("club__slug")
    championship = django_filters.CharFilter(method="with_leg", label="One of its legs")

    def with_leg(self, rows: Any, name: str, slug: str) -> Any:
        return rows.filter(legs__in=CircuitLeg.listed().filter(championship__slug=slug))


def _reads(shape: type[serializers.Serializer[Any]]) -> Callable[[api.F], api.F]:
    return extend_schema(parameters=[MomentQuery], responses=shape(many=True), filters=False)


class Circuits(mixins.ListModelMixin, mixins.RetrieveModelMixin, RemovableResource):
    queryset = Circuit.objects.select_related("club")
    serializer_class = CircuitSerializer
    filterset_class = CircuitFilter
    field_names = MappingProxyType({name: f"rule.{name}" for name in TableRule.__struct_fields__})

    @api.writes(CircuitSerializer, {201: CircuitSerializer})
    def create(self, request: Request) -> Response:
        id = operations.found_circuit(self.caller, **self.given(CircuitSerializer))
        return self.answer(id, status.HTTP_201_CREATED)

    @api.writes(CircuitChangeSerializer, CircuitSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        changes, id = self.given(CircuitChangeSerializer), self.get_object().id
        return self.answer(operations.edit_circuit(self.caller, circuit=id, **changes))

    @_reads(LegStateSerializer)
    @action(detail=True)
    def legs(self, request: Request, slug: str) -> Response:
        """The legs, in the order that they were added."""
        return self._part("legs", LegStateSerializer)

    @api.writes(LegSettingSerializer, LegSerializer)
    @legs.mapping.post
    def set_leg(self, request: Request, slug: str) -> Response:
        """Add a leg, or give one a new tier and weight."""
        given, id = self.given(LegSettingSerializer), self.get_object().id
        leg = Championship.public().filter(slug=given.pop("championship")).first()
        if leg is None:
            raise Refused("There is no such championship.", "championship")
        operations.set_leg(self.caller, circuit=id, championship=leg.id, **given)
        row = get_object_or_404(CircuitLeg.listed(), circuit=id, championship=leg)
        return Response(LegSerializer(row).data)

    @api.writes(None, {204: None}, api.in_path("championship"))
    @action(["delete"], detail=True, url_path=r"legs/(?P<championship>[-\w]+)")
    def drop_leg(self, request: Request, slug: str, championship: str) -> Response:
        leg = get_object_or_404(Championship.public(), slug=championship)
        operations.drop_leg(self.caller, circuit=self.get_object().id, championship=leg.id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @_reads(CircuitStandingSerializer)
    @action(detail=True)
    def standings(self, request: Request, slug: str) -> Response:
        """The duellists' table. `Duelmaster-Provisional` is true until every leg is closed."""
        return self._part("duellists", CircuitStandingSerializer)

    @_reads(CircuitStandingSerializer)
    @action(detail=True)
    def clubs(self, request: Request, slug: str) -> Response:
        """The clubs' table."""
        return self._part("clubs", CircuitStandingSerializer)

    def _part(self, part: str, shape: type[serializers.Serializer[Any]]) -> Response:
        query = MomentQuery(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        as_of = query.validated_data.as_of
        with snapshot():
            tables = tables_of(self.get_object(), as_of)
            response = self.page(getattr(tables, part), shape)
        response["Duelmaster-Provisional"] = "true" if tables.open_legs else "false"
        if as_of is not None:
            response["Duelmaster-As-Of"] = as_of
        return api.flag_behind(response, tables.behind)
