from typing import Any

import django_filters
from django.db.models import QuerySet
from rest_framework import mixins, permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.claims import operations
from duellists.clubs.roles import within_duty
from duellists.models.claims import Claim
from duellists.models.clubs import Duty
from website.kit import api
from website.kit.declared_serializers import with_fields_of
from website.kit.filters import YesOrNoFilter


@with_fields_of(operations.claim_duellist)
class ClaimSerializer(api.Strict):
    account = serializers.CharField(read_only=True)
    username = serializers.CharField(read_only=True, allow_null=True)
    approved = serializers.BooleanField(read_only=True)


@with_fields_of(operations.approve_claim)
class ClaimAnswerSerializer(api.Strict):
    approved = serializers.BooleanField(help_text="False turns the claim down, or ends it.")


class ClaimFilter(django_filters.FilterSet):
    club = django_filters.CharFilter("duellist__club__slug")
    approved = YesOrNoFilter()


class Claims(mixins.ListModelMixin, api.Resource):
    """Your own claims, and those on the duellists of clubs that you organize."""

    queryset = Claim.listed()
    serializer_class = ClaimSerializer
    filterset_class = ClaimFilter
    permission_classes = (permissions.IsAuthenticated,)

    def get_queryset(self) -> QuerySet[Any]:
        rows, caller = super().get_queryset(), self.caller
        ours = within_duty(rows, caller, Duty.ORGANIZE, "duellist__club")
        return ours | rows.filter(account=caller.id)

    @api.writes(ClaimSerializer, {201: ClaimSerializer})
    def create(self, request: Request) -> Response:
        id = operations.claim_duellist(self.caller, **self.given(ClaimSerializer))
        claim = self.get_queryset().filter(duellist=id, account=self.caller.id).first()
        return Response(ClaimSerializer(claim).data, status.HTTP_201_CREATED)

    @api.writes(ClaimAnswerSerializer, {204: None})
    @action(["post"], detail=False, url_path="answer")
    def answer_claim(self, request: Request) -> Response:
        """Approve a claim or end it. A player can end their own."""
        given = self.given(ClaimAnswerSerializer)
        act = operations.approve_claim if given.pop("approved") else operations.end_claim
        act(self.caller, **given)
        return Response(status=status.HTTP_204_NO_CONTENT)
