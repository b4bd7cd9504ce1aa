from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import msgspec
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from eventlog.errors import NotFound
from rules_engine.championship.running.check_in import CheckInVerdict
from rules_engine.core.declaring import as_answer
from rules_engine.core.errors import Refused
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.report import DesignReport, report_on
from rules_engine.vehicles.stock import stock
from tournaments.championships.entries.listing import entrant_called
from tournaments.garages import operations, queries
from tournaments.garages.choices import at_hand, chosen
from tournaments.garages.models import Submission
from website.kit import api
from website.kit.api_fields import NotationField
from website.kit.declared_serializers import Using, serializer_for, with_fields_of
from website.programmes.resource import ChampionshipResource

_ID = api.in_path("id")


@extend_schema_field({"type": "object", "description": "As the `vehicle` calculator answers."})
class ReportField(serializers.ReadOnlyField):
    def to_representation(self, value: Design | Submission) -> Any:
        return msgspec.to_builtins(_report(value))


def _report(of: Design | Submission) -> DesignReport:
    if isinstance(of, Design):
        return report_on(of)
    return report_on(of.design, of.division, of.championship.programme.car_limits)


@as_answer()
class StockCar(NamedTuple):
    key: str
    rodeo: bool
    design: Annotated[Design, Using(ReportField)]


StockSerializer = serializer_for(StockCar)


class DesignSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    version = serializers.IntegerField()
    page = serializers.CharField(source="get_absolute_url")
    design = ReportField()


NewDesignSerializer = serializer_for(operations.add_design)
DesignChangeSerializer = serializer_for(operations.change_design)


class SubmissionSerializer(serializers.Serializer[Any]):
    duellist = api.WhoSerializer()
    division = serializers.CharField()
    version = serializers.IntegerField()
    car = serializers.CharField(help_text="passed, amended or stock. Empty until it is checked.")
    note = serializers.CharField()
    design = ReportField(source="*")
    replaced = NotationField(allow_null=True, help_text="What was sent, if it was not passed.")


class CheckInPlaceSerializer(api.Strict):
    duellist = api.slug_field(Duellist)
    division = api.name_field(required=False, allow_blank=True, help_text="If there are several.")


class SubmitSerializer(CheckInPlaceSerializer):
    text = NotationField(required=False)
    choice = api.name_field(required=False, help_text="Instead: `garage:ID` or `stock:KEY`.")


@with_fields_of(CheckInVerdict)
class CarVerdictSerializer(api.Versioned, CheckInPlaceSerializer):
    pass


class StockCars(api.Resource):
    filter_backends = ()
    lookup_field = "key"
    serializer_class = StockSerializer

    def list(self, request: Request) -> Response:
        return self.page([self._car(key) for key in stock().designs], StockSerializer)

    @extend_schema(parameters=api.in_path("key"))
    def retrieve(self, request: Request, key: str) -> Response:
        if key not in stock().designs:
            raise NotFound("There is no such stock car.")
        return Response(StockSerializer(self._car(key)).data)

    def _car(self, key: str) -> StockCar:
        return StockCar(key, key in stock().rodeo, stock().designs[key])


class Designs(api.Resource):
    """A garage is open only to its duellist's player, and to the organizers of its club."""

    filter_backends = ()
    lookup_field = "id"
    serializer_class = DesignSerializer

    @extend_schema(parameters=[OpenApiParameter("duellist", required=True)])
    def list(self, request: Request) -> Response:
        slug = serializers.SlugField().run_validation(request.query_params.get("duellist", ""))
        owner = survivor_of(get_object_or_404(Duellist, slug=slug))
        queries.require_garage(self.caller, owner)
        return self.page(queries.garage_seen_by(self.caller, owner), DesignSerializer)

    @extend_schema(parameters=_ID)
    def retrieve(self, request: Request, id: str) -> Response:
        return Response(DesignSerializer(queries.own_design(self.caller, id)[1]).data)

    @api.writes(NewDesignSerializer, {201: DesignSerializer})
    def create(self, request: Request) -> Response:
        id = operations.add_design(self.caller, **self.given(NewDesignSerializer))
        return Response(self.retrieve(request, id).data, status.HTTP_201_CREATED)

    @api.writes(DesignChangeSerializer, DesignSerializer, _ID)
    def update(self, request: Request, id: str) -> Response:
        operations.change_design(self.caller, id=id, **self.given(DesignChangeSerializer))
        return self.retrieve(request, id)

    @api.writes(None, {204: None}, _ID)
    def destroy(self, request: Request, id: str) -> Response:
        operations.scrap_design(self.caller, id=id)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(parameters=api.in_path("slug"))
class Cars(ChampionshipResource):
    """Submitted designs. Until it closes, only officials see all, and a player their own."""

    serializer_class = SubmissionSerializer

    def list(self, request: Request, slug: str) -> Response:
        rows = queries.submissions_seen_by(self.caller, self.championship)
        return self.page(rows, SubmissionSerializer)

    @api.writes(SubmitSerializer, {201: SubmissionSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Submit a design. It replaces the last one for the division, and awaits a verdict."""
        given = self.given(SubmitSerializer)
        if ("text" in given) == ("choice" in given):
            raise Refused("Give exactly one of: text, choice.")
        who = self._entrant(given.pop("duellist"))
        design = given.pop("text", None) or chosen(at_hand(who, self.caller), given.pop("choice"))
        division = operations.submit_design(
            self.caller, championship=self.championship.id, duellist=who.id, design=design, **given
        )
        return Response(self._shown(who, division), status.HTTP_201_CREATED)

    @api.writes(CarVerdictSerializer, SubmissionSerializer)
    @action(["post"], detail=False)
    def verdict(self, request: Request, slug: str) -> Response:
        """Pass a design, amend it or swap it for stock, as a referee or organizer."""
        given = self.given(CarVerdictSerializer)
        who = self._entrant(given.pop("duellist"))
        asked = {name: given.pop(name, None) for name in ("division", "version")}
        division = operations.judge_design(
            self.caller,
            championship=self.championship.id,
            duellist=who.id,
            verdict=CheckInVerdict(**given),
            **asked,
        )
        return Response(self._shown(who, division))

    def _entrant(self, named: Duellist) -> Duellist:
        """One who is not entered under any profile is left for the operation to refuse."""
        with suppress(NotFound):
            return entrant_called(self.showing(), named.own_slug).duellist
        return named

    def _shown(self, who: Duellist, division: str) -> Any:
        for row in queries.submissions_seen_by(self.caller, self.championship, who.id):
            if (row.duellist_id, row.division) == (who.id, division):
                return SubmissionSerializer(row).data
        raise NotFound("There is no such design.")
