from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.aliases import Aliases
from duellists.models.roster import Duellist
from tournaments.careers.identity import operations
from website.kit import api
from website.kit.declared_serializers import serializer_for
from website.roster.serializers import DuellistSerializer

MergeSerializer = serializer_for(operations.merge_duellists)


class MergedSerializer(api.NamedSerializer):
    club = serializers.CharField(source="club.slug")


class Identity(api.Resource):
    """More routes under a duellist. They need its duels, which the roster knows nothing of."""

    queryset = Duellist.objects.select_related("club", "career")
    serializer_class = DuellistSerializer
    field_names = MappingProxyType({"duellist": "into"})

    @extend_schema(responses=MergedSerializer(many=True))
    @action(["get"], detail=True)
    def merges(self, request: Request, slug: str) -> Response:
        """The profiles that are merged into this duellist."""
        absorbed = Aliases().kin(self.get_object().id)[1:]
        return self.page(self.get_queryset().filter(id__in=absorbed), MergedSerializer)

    @api.writes(MergeSerializer, DuellistSerializer)
    @action(["post"], detail=True)
    def merge(self, request: Request, slug: str) -> Response:
        """Merge this profile into another. Answers with that one."""
        return self._done(operations.merge_duellists, **self.given(MergeSerializer))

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

    def _done(self, operation: Callable[..., str], **more: Any) -> Response:
        return self.answer(operation(self.caller, duellist=self.get_object().id, **more))
