from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.elsewhere import operations
from duellists.models.careers import ResultLine
from duellists.models.roster import Duellist
from tournaments.results.models.duels import Duel
from website.elsewhere.listing import results_for, with_duels
from website.kit import api


class AwayResultSerializer(serializers.Serializer[Any]):
    duellist = serializers.CharField(source="result.line.duellist.slug")
    duel = serializers.CharField(source="duel.slug")
    club = serializers.CharField(source="duel.club.slug")
    played_on = serializers.DateField(source="result.line.played_on", allow_null=True)
    place = serializers.IntegerField(source="result.line.place", allow_null=True)
    seen = serializers.BooleanField(source="result.seen")
    disowned = serializers.BooleanField(source="result.disowned")


class WhoseSerializer(serializers.Serializer[Any]):
    duellist = serializers.SlugField(default="")


class DisowningSerializer(api.Strict):
    duellist = api.id_field(Duellist)
    duel = api.id_field(Duel)


class ResultsElsewhere(api.Resource):
    queryset = ResultLine.objects.none()
    serializer_class = AwayResultSerializer
    filter_backends = ()
    permission_classes = (permissions.IsAuthenticated,)

    @extend_schema(parameters=[WhoseSerializer])
    def list(self, request: Request) -> Response:
        """What other clubs have recorded for the duellists that you play or organize."""
        results: Any = results_for(self.caller, self.asked(WhoseSerializer)["duellist"])
        page = with_duels(self.paginate_queryset(results) or ())
        return self.get_paginated_response(AwayResultSerializer(page, many=True).data)

    @api.writes(None, {204: None})
    @action(["post"], detail=False)
    def seen(self, request: Request) -> Response:
        """Mark them all as seen."""
        operations.mark_seen(self.caller.id, [result.line for result in results_for(self.caller)])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @api.writes(DisowningSerializer, {204: None})
    @action(["post"], detail=False)
    def disown(self, request: Request) -> Response:
        """Take a result out of the duellist's career, boards and rating."""
        operations.disown_result(self.caller, **self.given(DisowningSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @api.writes(DisowningSerializer, {204: None})
    @action(["post"], detail=False)
    def reclaim(self, request: Request) -> Response:
        """Count a disowned result again."""
        operations.reclaim_result(self.caller, **self.given(DisowningSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)
