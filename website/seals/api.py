from typing import Annotated, Any, NamedTuple

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from rules_engine.core.declaring import as_answer
from tournaments.duels.seals import operations
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.models import Unsealing
from tournaments.duels.seals.queries import Seals, unsealings_in
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit import api
from website.kit.declared_serializers import Using, serializer_for


class UnsealingSerializer(serializers.Serializer[Any]):
    duellist = api.WhoSerializer(help_text="As whom the official competes.")
    duel = serializers.CharField(
        source="duel.slug", allow_null=True, help_text="Null for a whole championship."
    )
    reason = serializers.CharField()
    unsealed_at = serializers.CharField()
    sealed_at = serializers.SerializerMethodField()

    def get_sealed_at(self, row: Unsealing) -> str | None:
        return row.sealed_at or None


_Unsealings = list[Annotated[Unsealing, Using(UnsealingSerializer)]]


@as_answer()
class Seal(NamedTuple):
    sealed_from_you: Annotated[bool, "You compete here, and have not unsealed."]
    unsealings: _Unsealings


SealSerializer = serializer_for(Seal)


UnsealSerializer = serializer_for(operations.unseal_designs)


class _ContestSeal(api.Resource):
    filter_backends = ()
    serializer_class = SealSerializer

    @extend_schema(responses=SealSerializer)
    @action(detail=True)
    def seal(self, request: Request, slug: str) -> Response:
        """Each time that an official who competes has unsealed their rivals' designs."""
        contest = SealedContest.of(self.get_object())
        shown = Seal(Seals(self.caller).is_sealed(contest), list(unsealings_in(contest)))
        return Response(SealSerializer(shown).data)

    @api.writes(None, SealSerializer)
    @seal.mapping.post
    def seal_again(self, request: Request, slug: str) -> Response:
        """Seal what you unsealed. The record of that stays."""
        operations.seal_designs(self.caller, contest=SealedContest.of(self.get_object()))
        return self.seal(request, slug)

    @api.writes(UnsealSerializer, SealSerializer)
    @action(["post"], detail=True)
    def unseal(self, request: Request, slug: str) -> Response:
        """See your rivals' designs and damage, as your role allows. Everyone sees that you did."""
        contest, given = SealedContest.of(self.get_object()), self.given(UnsealSerializer)
        operations.unseal_designs(self.caller, contest=contest, **given)
        return self.seal(request, slug)


class ChampionshipSeal(_ContestSeal):
    queryset = Championship.objects.none()

    def get_queryset(self) -> QuerySet[Championship]:
        return Championship.seen_by(self.caller)


class DuelSeal(_ContestSeal):
    queryset = Duel.objects.all()
