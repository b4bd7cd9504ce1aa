from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs import operations
from duellists.clubs.queries import officials
from duellists.clubs.roles import require
from duellists.models.clubs import Club, Duty, Invitation
from rules_engine.people.clubs import Role
from website.clubs.serializers import (
    AcceptanceSerializer,
    ClubChangeSerializer,
    ClubSerializer,
    FoundedClubSerializer,
    InvitationSerializer,
    OfficialSerializer,
)
from website.kit import api
from website.kit.filters import YesOrNoFilter
from website.removals.resource import RemovableResource

_SIGNED_IN = (permissions.IsAuthenticated,)


class ClubFilter(api.NamedFilter):
    approved = YesOrNoFilter()
    suspended = YesOrNoFilter()


class Clubs(mixins.ListModelMixin, mixins.RetrieveModelMixin, RemovableResource):
    queryset = Club.objects.all()
    serializer_class = ClubSerializer
    filterset_class = ClubFilter

    @api.writes(ClubSerializer, {201: FoundedClubSerializer})
    def create(self, request: Request) -> Response:
        """Found a club, and become its organizer. It is private until it is approved."""
        id = operations.found_club(self.caller, **self.given(ClubSerializer))
        return self.answer(id, status.HTTP_201_CREATED, FoundedClubSerializer)

    @api.writes(ClubChangeSerializer, ClubSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        changes = self.given(ClubChangeSerializer, partial=True)
        return self.answer(operations.describe_club(self.caller, club=self._id(), **changes))

    @extend_schema(responses=OfficialSerializer(many=True), filters=False)
    @action(detail=True, permission_classes=_SIGNED_IN)
    def roles(self, request: Request, slug: str) -> Response:
        """Who holds which role. Only organizers may see this."""
        return self.page(officials(self._organized()), OfficialSerializer)

    @api.writes(OfficialSerializer, {201: OfficialSerializer})
    @roles.mapping.post
    def grant_role(self, request: Request, slug: str) -> Response:
        given = self.given(OfficialSerializer)
        account = operations.grant_role(self.caller, club=self._id(), **given)
        official = OfficialSerializer({**given, "account": account})
        return Response(official.data, status.HTTP_201_CREATED)

    @api.writes(None, {204: None}, api.in_path("account", "role"))
    @action(["delete"], True, rf"roles/(?P<account>\w+)/(?P<role>{'|'.join(Role)})")
    def revoke_role(self, request: Request, slug: str, account: str, role: str) -> Response:
        operations.revoke_role(self.caller, club=self._id(), account=account, role=Role(role))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=InvitationSerializer(many=True), filters=False)
    @action(detail=True, permission_classes=_SIGNED_IN)
    def invitations(self, request: Request, slug: str) -> Response:
        """Invitations not yet used. Only organizers may see these."""
        return self.page(Invitation.open().filter(club=self._organized().id), InvitationSerializer)

    @api.writes(InvitationSerializer, {201: InvitationSerializer})
    @invitations.mapping.post
    def invite(self, request: Request, slug: str) -> Response:
        id = operations.invite(self.caller, club=self._id(), **self.given(InvitationSerializer))
        return self.answer(id, status.HTTP_201_CREATED, InvitationSerializer, Invitation.objects)

    @api.writes(None, {204: None}, api.in_path("invitation"))
    @action(["delete"], True, r"invitations/(?P<invitation>\w+)")
    def withdraw_invitation(self, request: Request, slug: str, invitation: str) -> Response:
        operations.withdraw_invitation(self.caller, club=self._id(), invitation=invitation)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _id(self) -> str:
        return str(self.get_object().id)

    def _organized(self) -> Any:
        club = self.get_object()
        require(self.caller, Duty.ORGANIZE, club.id)
        return club


class Invitations(api.Resource):
    queryset = Club.objects.all()
    serializer_class = ClubSerializer

    @api.writes(AcceptanceSerializer, ClubSerializer)
    @action(["post"], detail=False)
    def accept(self, request: Request) -> Response:
        """Take the role that an invitation offers. Answers with the club."""
        given = self.given(AcceptanceSerializer)
        return self.answer(operations.accept_invitation(self.caller, **given))
