from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.charters import operations
from duellists.models.clubs import Club
from website.clubs.serializers import ClubSerializer
from website.kit import api


class Charters(api.Resource):
    queryset = Club.objects.all()
    serializer_class = ClubSerializer

    @api.writes(None, ClubSerializer)
    @action(["post"], detail=True)
    def approve(self, request: Request, slug: str) -> Response:
        """Make a new club public. For administrators only."""
        return self.answer(operations.approve_club(self.caller, club=self.get_object().id))

    @api.writes(None, ClubSerializer)
    @action(["post"], detail=True)
    def suspend(self, request: Request, slug: str) -> Response:
        """Take a club's results out of every career, or decline a new club. For administrators."""
        return self.answer(operations.suspend_club(self.caller, club=self.get_object().id))

    @api.writes(None, ClubSerializer)
    @action(["post"], detail=True)
    def restore(self, request: Request, slug: str) -> Response:
        """Undo a suspension. For administrators only."""
        return self.answer(operations.lift_suspension(self.caller, club=self.get_object().id))
