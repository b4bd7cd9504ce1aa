from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.roster import Duellist
from duellists.roster.finding import ids_behind
from eventlog.database import snapshot
from rules_engine.people.contracts import ContractEntry, Terms, Year
from rules_engine.people.sponsors import Backed
from tournaments.sponsors.contracts import operations
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.queries import deals, options_of
from tournaments.sponsors.models import Backing, Sponsor
from website.kit import api
from website.kit.contract_day import ON, day_asked
from website.kit.declared_serializers import field_for, serializer_for
from website.sponsors.api import TERM_NAMES, OfSponsorFilter, pop_backed

OfferSerializer = serializer_for(operations.offer_contract)
ContractEndSerializer = serializer_for(operations.end_contract)
TripSerializer = serializer_for(operations.log_trip)
PurchaseSerializer = serializer_for(operations.log_purchase)


class ContractPostingSerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    amount = api.PointsField()
    rule = serializers.CharField()


class ContractSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    page = serializers.CharField(source="contract.get_absolute_url")
    sponsor = serializers.CharField(source="sponsor.slug")
    duellist = serializers.CharField(source="duellist.slug")
    on = serializers.DateField(help_text="The day that the status, year and sums are for.")
    status = serializers.CharField(
        help_text="offered, declined, withdrawn, signed (yet to start), running, expired or ended."
    )
    terms = field_for(Terms, source="state.terms")
    starts = serializers.DateField(source="state.starts")
    last_day = serializers.DateField(source="state.last_day", allow_null=True)
    reason = serializers.CharField(source="state.ended.reason", allow_null=True)
    won = api.NamedSerializer(source="contract.won", allow_null=True, help_text="Its source.")
    flag = serializers.CharField(help_text="Why its source no longer holds. Empty if it does.")
    year = field_for(Year | None, help_text="Null unless it is running.")
    earned = api.PointsField()
    spent = api.PointsField()


class WholeContractSerializer(ContractSerializer):
    entries = field_for(list[ContractEntry], source="state.entries")
    postings = ContractPostingSerializer(many=True)


class OptionSerializer(serializers.Serializer[Any]):
    sponsor = serializers.CharField(source="sponsor.slug")
    sponsor_name = serializers.CharField(source="sponsor.name")
    duellist = serializers.CharField(source="duellist.slug")
    duel = serializers.CharField(source="backing.duel.slug", allow_null=True)
    championship = serializers.CharField(source="backing.championship.slug", allow_null=True)
    won_on = serializers.DateField(allow_null=True)
    terms = field_for(Terms, source="sponsor.terms")
    version = serializers.IntegerField(source="sponsor.version", help_text="The sponsor's.")


class DealingsSerializer(serializers.Serializer[Any]):
    on = serializers.DateField()
    contracts = ContractSerializer(many=True)
    options = OptionSerializer(many=True)
    backers = api.NamedSerializer(many=True)


class OptionAnswerSerializer(api.Versioned):
    sponsor = api.id_field(Sponsor)
    duellist = api.id_field(Duellist)
    duel = serializers.SlugField(required=False)
    championship = serializers.SlugField(required=False)
    starts = serializers.DateField(
        required=False, help_text="If absent, the career's day, or that of the win if it is later."
    )


class _Dealing(api.Resource):
    filterset_class = OfSponsorFilter

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """A bad `on` is refused before anything is stored."""
        super().initial(request, *args, **kwargs)
        self.on = day_asked(request)

    def contract(self, id: str, status: int = 200) -> Response:
        with snapshot():
            [deal] = deals([get_object_or_404(Contract.listed(), id=id)], self.on)
        return Response(WholeContractSerializer(deal).data, status)


class Contracts(_Dealing):
    queryset = Contract.listed()
    serializer_class = ContractSerializer
    lookup_field = "id"
    field_names = TERM_NAMES

    @extend_schema(parameters=[ON])
    def list(self, request: Request) -> Response:
        with snapshot():
            page = self.paginate_queryset(self.filter_queryset(self.get_queryset())) or []
            shown = ContractSerializer(deals(page, self.on), many=True)
        return self.get_paginated_response(shown.data)

    @extend_schema(parameters=[ON], responses=WholeContractSerializer)
    def retrieve(self, request: Request, id: str) -> Response:
        return self.contract(id)

    @api.writes(OfferSerializer, {201: WholeContractSerializer}, [ON])
    def create(self, request: Request) -> Response:
        """Make an offer."""
        id = operations.offer_contract(self.caller, **self.given(OfferSerializer))
        return self.contract(id, status.HTTP_201_CREATED)

    @api.writes(None, WholeContractSerializer, [ON])
    @action(["post"], detail=True)
    def accept(self, request: Request, id: str) -> Response:
        return self._act(operations.answer_offer, accept=True)

    @api.writes(None, WholeContractSerializer, [ON])
    @action(["post"], detail=True)
    def decline(self, request: Request, id: str) -> Response:
        return self._act(operations.answer_offer, accept=False)

    @api.writes(ContractEndSerializer, WholeContractSerializer, [ON])
    @action(["post"], detail=True)
    def end(self, request: Request, id: str) -> Response:
        """End a contract, or withdraw an offer that has not been answered.

        Ending a contract again corrects its last day or the reason.
        """
        return self._act(operations.end_contract, **self.given(ContractEndSerializer))

    @api.writes(None, WholeContractSerializer, [ON])
    @action(["post"], detail=True)
    def reinstate(self, request: Request, id: str) -> Response:
        """Take back a contract's ending."""
        return self._act(operations.reinstate_contract)

    @api.writes(TripSerializer, WholeContractSerializer, [ON])
    @action(["post"], detail=True)
    def trips(self, request: Request, id: str) -> Response:
        return self._act(operations.log_trip, **self.given(TripSerializer))

    @api.writes(PurchaseSerializer, WholeContractSerializer, [ON])
    @action(["post"], detail=True)
    def purchases(self, request: Request, id: str) -> Response:
        return self._act(operations.log_purchase, **self.given(PurchaseSerializer))

    @api.writes(None, WholeContractSerializer, [ON, OpenApiParameter("number", int, "path")])
    @action(["post"], detail=True, url_path=r"entries/(?P<number>[0-9]{1,9})/strike")
    def strike(self, request: Request, id: str, number: str) -> Response:
        """Strike out a trip or purchase that was entered by mistake."""
        return self._act(operations.strike_entry, number=int(number))

    def _act(self, operation: Any, **given: Any) -> Response:
        return self.contract(operation(self.caller, contract=self.get_object().id, **given))


class OptionFilter(OfSponsorFilter):
    def of_duellist(self, rows: Any, name: str, slug: str) -> Any:
        """A backing does not know its winners, so `Options.list` sees to this one."""
        return rows


class Options(_Dealing):
    queryset = Backing.listed()
    serializer_class = OptionSerializer
    filterset_class = OptionFilter

    def list(self, request: Request) -> Response:
        """The options that winners hold, and have neither taken up nor declined."""
        with snapshot():
            slug = request.query_params.get("duellist")
            backings = self.filter_queryset(self.get_queryset())
            held = options_of(backings, ids_behind(slug) if slug else None)
            return self.page(held, OptionSerializer)

    @api.writes(OptionAnswerSerializer, {201: WholeContractSerializer}, [ON])
    @action(["post"], detail=False)
    def take(self, request: Request) -> Response:
        """Sign on the sponsor's usual terms. Name the duel or the championship that was won."""
        return self._answer(accept=True)

    @api.writes(OptionAnswerSerializer, {201: WholeContractSerializer}, [ON])
    @action(["post"], detail=False)
    def decline(self, request: Request) -> Response:
        return self._answer(accept=False)

    def _answer(self, accept: bool) -> Response:
        given = self.given(OptionAnswerSerializer)
        _, won = pop_backed(self.caller, given, Backed.DUEL, Backed.CHAMPIONSHIP)
        id = operations.answer_option(self.caller, source=won.id, accept=accept, **given)
        return self.contract(id, status.HTTP_201_CREATED)
