from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty
from eventlog.database import snapshot
from tournaments.changes.change import Change, changes_of
from tournaments.changes.operations import undo_change
from website.kit import api


class RecentChangeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    sentence = serializers.CharField()
    who = serializers.CharField(help_text="A username, or words such as “a visitor”.")
    recorded_at = serializers.DateTimeField()
    can_undo = serializers.SerializerMethodField()
    instead = serializers.CharField(
        source="instead.advice", default="", help_text="Why it has no Undo, or what to do."
    )
    instead_url = serializers.CharField(source="instead.url", default="")

    def get_can_undo(self, change: Change) -> bool:
        return change.instead is None


class ClubChanges(api.Resource):
    """More routes under a club."""

    queryset = Club.objects.all()
    serializer_class = RecentChangeSerializer
    permission_classes = (permissions.IsAuthenticated,)

    @extend_schema(responses=RecentChangeSerializer(many=True), filters=False)
    @action(detail=True)
    def changes(self, request: Request, slug: str) -> Response:
        """What has been changed in the club, newest first. For organizers only."""
        club = self.get_object().id
        require(self.caller, Duty.ORGANIZE, club)
        with snapshot():
            return self.page(changes_of(club), RecentChangeSerializer)

    @api.writes(None, {204: None}, api.in_path("id"))
    @action(["post"], True, r"changes/(?P<id>[0-9]{1,15})/undo")
    def undo(self, request: Request, slug: str, id: str) -> Response:
        """This is one more change. If the thing has been changed since: 409."""
        undo_change(self.caller, club=self.get_object().id, change=int(id))
        return Response(status=status.HTTP_204_NO_CONTENT)
