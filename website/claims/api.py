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
from duellists.models.roster import Duellist
from website.kit import api
from website.kit.filters import YesOrNoFilter


class ClaimSerializer(api.Strict):
    duellist = api.slug_field(Duellist)
    account = serializers.CharField(read_only=True)
    username = serializers.CharField(read_only=True, allow_null=True)
    approved = serializers.BooleanField(read_only=True)


class ClaimAnswerSerializer(api.Strict):
    duellist = api.slug_field(Duellist)
    account = serializers.SlugField(max_length=40)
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
        id = operations.claim_duellist(
            self.caller, duellist=self.given(ClaimSerializer)["duellist"].id
        )
        claim = self.get_queryset().filter(duellist=id, account=self.caller.id).first()
        return Response(ClaimSerializer(claim).data, status.HTTP_201_CREATED)

    @api.writes(ClaimAnswerSerializer, {204: None})
    @action(["post"], detail=False, url_path="answer")
    def answer_claim(self, request: Request) -> Response:
        """Approve a claim or end it. A player can end their own."""
        given = self.given(ClaimAnswerSerializer)
        act = operations.approve_claim if given["approved"] else operations.end_claim
        act(self.caller, duellist=given["duellist"].id, account=given["account"])
        return Response(status=status.HTTP_204_NO_CONTENT)
