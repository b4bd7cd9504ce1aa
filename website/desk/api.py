from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from website.contracts.serializers import ContractSerializer
from website.desk.attention import attention
from website.duels.serializers import DuelSerializer
from website.kit.callers import caller_of
from website.protests.serializers import ProtestSerializer


class CutProblemSerializer(serializers.Serializer[Any]):
    championship = serializers.CharField(source="slug")
    round = serializers.IntegerField(source="number")
    text = serializers.CharField()


class RemovingPlaySerializer(serializers.Serializer[Any]):
    duel = serializers.CharField(source="duel.slug")
    duellist = serializers.CharField(source="duellist.slug")
    entry = serializers.IntegerField()
    label = serializers.CharField()  # type: ignore[assignment]
    scope = serializers.CharField(help_text="duel, championship or referee.")


class AttentionSerializer(serializers.Serializer[Any]):
    protests = ProtestSerializer(many=True)
    flagged = DuelSerializer(many=True)
    referred = RemovingPlaySerializer(many=True, help_text="Grounds for disqualification.")
    removals = RemovingPlaySerializer(many=True, help_text="Standing, in running championships.")
    held = DuelSerializer(many=True)
    tied = DuelSerializer(many=True)
    cuts = CutProblemSerializer(many=True)
    contracts = ContractSerializer(many=True)


class Desk(APIView):
    permission_classes = (permissions.IsAuthenticated,)

    @extend_schema(responses=AttentionSerializer)
    def get(self, request: Request) -> Response:
        """What awaits a referee in your clubs: the first 50 of each."""
        return Response(AttentionSerializer(attention(caller_of(request))).data)
