from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from website.home.queries import Found, search
from website.kit.declared_serializers import serializer_for

FoundSerializer = serializer_for(Found)


class Search(APIView):
    @extend_schema(parameters=[OpenApiParameter("q", required=True)], responses=FoundSerializer)
    def get(self, request: Request) -> Response:
        """The first 25 of each kind whose names hold every word, ignoring case and accents."""
        return Response(FoundSerializer(search(request.query_params.get("q", ""))).data)
