from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.clubs import Club
from duellists.models.tombstones import Tombstone
from tournaments.removals import queries
from tournaments.removals.operations import restore_thing
from website.kit import api


class RemovedSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="tombstone.id", help_text="As it was before the removal.")
    kind = serializers.CharField(
        source="tombstone.kind",
        help_text="club, circuit, championship, sponsor, duellist, duel or entry.",
    )
    name = serializers.CharField()
    club = api.WhoSerializer(allow_null=True, help_text="Null for a club.")
    championship = serializers.CharField(help_text="The name of a duel's or an entry's.")
    along = serializers.DictField(
        child=serializers.IntegerField(), help_text="How many of each kind went with it."
    )
    removed_at = serializers.DateTimeField(source="tombstone.removed_at")
    removed_by = serializers.CharField(source="tombstone.username", allow_null=True)


class RemovedQuerySerializer(serializers.Serializer[Any]):
    club = api.slug_field(Club, required=False)


class Removed(api.Resource):
    queryset = Tombstone.objects.none()
    serializer_class = RemovedSerializer
    permission_classes = (permissions.IsAuthenticated,)
    filter_backends = ()
    lookup_field = "id"

    @extend_schema(parameters=[RemovedQuerySerializer])
    def list(self, request: Request) -> Response:
        """What you can restore, newest first."""
        rows = queries.restorable(self.caller, **self.asked(RemovedQuerySerializer))
        page = queries.described(self.paginate_queryset(rows) or ())
        return self.get_paginated_response(RemovedSerializer(page, many=True).data)

    @api.writes(None, {204: None})
    @action(["post"], detail=True)
    def restore(self, request: Request, id: str) -> Response:
        """Bring it back, with what went with it. It has its old slug, unless that is taken."""
        restore_thing(self.caller, id=id)
        return Response(status=204)
