from drf_spectacular.utils import extend_schema
from rest_framework import permissions
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from website.desk.attention import Attention, attention
from website.kit.callers import caller_of
from website.kit.declared_serializers import serializer_for

AttentionSerializer = serializer_for(Attention)


class Desk(APIView):
    permission_classes = (permissions.IsAuthenticated,)

    @extend_schema(responses=AttentionSerializer)
    def get(self, request: Request) -> Response:
        """What awaits a referee in your clubs: the first 50 of each."""
        return Response(AttentionSerializer(attention(caller_of(request))).data)
