from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.roster.finding import ids_behind
from eventlog.database import snapshot
from rules_engine.people.sponsors import Backed
from tournaments.sponsors.contracts import operations
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.queries import deals, options_of
from tournaments.sponsors.models import Backing
from website.contracts.serializers import (
    ContractEndSerializer,
    ContractSerializer,
    OfferSerializer,
    OptionAnswerSerializer,
    OptionSerializer,
    PurchaseSerializer,
    TripSerializer,
    WholeContractSerializer,
)
from website.kit import api
from website.kit.contract_day import ON, day_asked
from website.sponsors.filters import OfSponsorFilter
from website.sponsors.serializers import TERM_NAMES, pop_backed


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
