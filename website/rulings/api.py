from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.results.models.rulings import Ruling
from tournaments.rulings import operations
from website.kit import api
from website.rulings.register import RulingFilter
from website.rulings.serializers import (
    DraftSerializer,
    OverturnSerializer,
    RulingPreviewSerializer,
    RulingSerializer,
)


class Rulings(mixins.ListModelMixin, mixins.RetrieveModelMixin, api.Resource):
    queryset = Ruling.listed()
    serializer_class = RulingSerializer
    filterset_class = RulingFilter
    lookup_field = "number"
    lookup_value_regex = "[0-9]{1,9}"

    @api.writes(DraftSerializer, {201: RulingSerializer})
    def create(self, request: Request) -> Response:
        number = operations.make_ruling(self.caller, **self.given(DraftSerializer))
        return self.answer(number, status.HTTP_201_CREATED)

    @extend_schema(request=DraftSerializer, responses=RulingPreviewSerializer)
    @action(["post"], detail=False)
    def preview(self, request: Request) -> Response:
        """What a ruling would change. Nothing is written."""
        given = self.given(DraftSerializer)
        given.pop("seen", None)
        given.pop("reopen", None)
        return Response(
            RulingPreviewSerializer(operations.preview_ruling(self.caller, **given)).data
        )

    @api.writes(OverturnSerializer, {201: RulingSerializer})
    @action(["post"], detail=True)
    def overturn(self, request: Request, number: str) -> Response:
        """Reverse a ruling, an overturn included. Answers with the new ruling."""
        new = operations.overturn(self.caller, ruling=int(number), **self.given(OverturnSerializer))
        return self.answer(new, status.HTTP_201_CREATED)
