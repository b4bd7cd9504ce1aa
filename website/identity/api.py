from collections.abc import Callable
from types import MappingProxyType

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.aliases import Aliases
from duellists.models.merge_requests import MergeRequest
from duellists.models.roster import Duellist
from duellists.roster.keepers import keeps
from duellists.roster.merge_requests import merges_concerning
from tournaments.careers.identity import operations
from website.kit import api
from website.kit.declared_serializers import serializer_for
from website.roster.serializers import DuellistSerializer

MergeSerializer = serializer_for(operations.merge_duellists)


class PublicMergedSerializer(api.NamedSerializer):
    club = serializers.CharField(source="club.slug")


class MergedSerializer(PublicMergedSerializer):
    slug = serializers.CharField(source="own_slug", read_only=True)
    name = api.name_field(source="own_name")


class MergeRequestSerializer(api.Strict):
    id = serializers.CharField(source="key")
    duellist = api.WhoSerializer(help_text="The duplicate.")
    into = api.WhoSerializer(help_text="The profile that would survive.")
    asked_by = api.SlugOfField(help_text="The club that asks.")
    asked_of = api.SlugOfField(help_text="The club that is to answer.")
    declined = serializers.BooleanField()


class MergeRequests(mixins.ListModelMixin, api.Resource):
    """The merges that clubs which you organize have asked for, or are asked to agree to."""

    queryset = MergeRequest.objects.none()
    serializer_class = MergeRequestSerializer
    permission_classes = (permissions.IsAuthenticated,)
    lookup_field = "key"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[MergeRequest]:
        return merges_concerning(self.caller)

    @api.writes(None, DuellistSerializer)
    @action(["post"], detail=True)
    def accept(self, request: Request, id: str) -> Response:
        """Agree, which merges the two. Answers with the survivor."""
        survivor = operations.accept_merge(self.caller, request=id)
        return self.answer(survivor, shape=DuellistSerializer, rows=Duellist.objects.all())

    @api.writes(None, {204: None})
    @action(["post"], detail=True)
    def decline(self, request: Request, id: str) -> Response:
        operations.decline_merge(self.caller, request=id)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @api.writes(None, {204: None})
    @action(["post"], detail=True)
    def withdraw(self, request: Request, id: str) -> Response:
        """Take back your club's request, or clear away one that was declined."""
        operations.withdraw_merge(self.caller, request=id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Identity(api.Resource):
    """More routes under a duellist. They need its duels, which the roster knows nothing of."""

    queryset = Duellist.objects.select_related("club", "career")
    serializer_class = DuellistSerializer
    field_names = MappingProxyType({"duellist": "into"})

    @extend_schema(responses=MergedSerializer(many=True))
    @action(["get"], detail=True)
    def merges(self, request: Request, slug: str) -> Response:
        """The profiles that are merged into this duellist.

        Its player and organizers get their own names and slugs. Anyone else gets the survivor's.
        """
        duellist = self.get_object()
        shape = MergedSerializer if keeps(self.caller, duellist) else PublicMergedSerializer
        absorbed = Aliases().kin(duellist.id)[1:]
        return self.page(self.get_queryset().filter(id__in=absorbed), shape)

    @api.writes(MergeSerializer, {200: DuellistSerializer, 202: MergeRequestSerializer})
    @action(["post"], detail=True)
    def merge(self, request: Request, slug: str) -> Response:
        """Merge this profile into another, and answer with that one.

        If another club must agree, this asks it, and answers 202 with the request.
        """
        duellist = self.get_object().id
        into = operations.merge_duellists(
            self.caller, duellist=duellist, **self.given(MergeSerializer)
        )
        if asked := MergeRequest.standing().filter(duellist=duellist, into=into).first():
            return Response(MergeRequestSerializer(asked).data, status.HTTP_202_ACCEPTED)
        return self.answer(into)

    @api.writes(None, DuellistSerializer)
    @action(["post"], detail=True)
    def unmerge(self, request: Request, slug: str) -> Response:
        """Undo the merge that absorbed this profile."""
        return self._done(operations.undo_merge)

    @api.writes(None, DuellistSerializer)
    @action(["post"], detail=True)
    def hide(self, request: Request, slug: str) -> Response:
        """Hide the name. This address is retired, and the answer has the new slug."""
        return self._done(operations.hide_name)

    @api.writes(None, DuellistSerializer)
    @action(["post"], detail=True)
    def show(self, request: Request, slug: str) -> Response:
        """Show a hidden name again, at its old address."""
        return self._done(operations.show_name)

    def _done(self, operation: Callable[..., str]) -> Response:
        return self.answer(operation(self.caller, duellist=self.get_object().id))
