"""The `DELETE` that clubs, circuits, championships, sponsors and duellists share."""

from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.removals.operations import remove_thing
from website.kit import api


class RemovableResource(api.Resource):
    @api.writes(None, {204: None})
    def destroy(self, request: Request, slug: str) -> Response:
        """Remove one that has no results. `removed/` lists it, and can restore it."""
        model = self.get_queryset().model
        # One that has gone may be a retry's. One that is there must not be unseen by this caller.
        if model._base_manager.filter(slug=slug).exists():
            self.get_object()
        remove_thing(self.caller, kind=model._meta.model_name, slug=slug)
        return Response(status=status.HTTP_204_NO_CONTENT)
