from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.clubs.roles import require, within_duty
from duellists.models.clubs import Duty
from tournaments.imports.models import PastImport
from tournaments.imports.undoing import finding, operations
from tournaments.imports.undoing.reversal import Outcome
from tournaments.results.models.championships import Championship
from website.kit import api


class PastImportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="An upload's own id, if it came from one.")
    filename = serializers.CharField()
    into = serializers.CharField(help_text="The name that its championship then had.")
    made_at = serializers.DateTimeField()
    made_by = serializers.CharField()
    added = serializers.IntegerField(help_text="Duels.")
    corrected = serializers.IntegerField(help_text="Duels.")
    totals = serializers.IntegerField(help_text="Duellists whose opening totals it set.")
    undone = serializers.SerializerMethodField()

    def get_undone(self, row: PastImport) -> bool:
        return row.undone is not None


class OutcomeSerializer(serializers.Serializer[Any]):
    duels = serializers.ListField(child=serializers.CharField())
    corrections = serializers.ListField(child=serializers.CharField())
    newcomers = serializers.ListField(child=serializers.CharField())
    others = serializers.ListField(child=serializers.CharField(), help_text="In sentences.")
    staying = serializers.ListField(child=serializers.CharField(), help_text="Why each stays.")


class PastImportsQuery(serializers.Serializer[Any]):
    championship = serializers.SlugField(required=False)


class PastImports(api.Resource):
    permission_classes = (permissions.IsAuthenticated,)
    queryset = PastImport.objects.none()
    serializer_class = PastImportSerializer
    lookup_field = "id"

    @extend_schema(parameters=[PastImportsQuery], responses=PastImportSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The imports into the clubs that you organize, newest first."""
        rows: Any = within_duty(PastImport.objects.all(), self.caller, Duty.ORGANIZE)
        if slug := self.asked(PastImportsQuery).get("championship"):
            championship = get_object_or_404(Championship.seen_by(self.caller), slug=slug)
            require(self.caller, Duty.ORGANIZE, championship.club_id)
            rows = finding.imports_into(championship.id)
        page = finding.with_makers([*(self.paginate_queryset(rows) or ())])
        return self.get_paginated_response(PastImportSerializer(page, many=True).data)

    @extend_schema(responses=OutcomeSerializer)
    @action(detail=True)
    def preview(self, request: Request, id: str) -> Response:
        """What undoing it would do or, if it is undone, restoring it. A 400 says why it cannot."""
        return Response(OutcomeSerializer(operations.foresee(self.caller, id)).data)

    @api.writes(None, OutcomeSerializer)
    @action(["post"], detail=True)
    def undo(self, request: Request, id: str) -> Response:
        """Take back all that an import did. A retry's lists are empty."""
        outcome = operations.undo_import(self.caller, id=id)
        return Response(OutcomeSerializer(outcome or Outcome()).data)

    @api.writes(None, OutcomeSerializer)
    @action(["post"], detail=True)
    def restore(self, request: Request, id: str) -> Response:
        """Bring back an import that was undone. A retry's lists are empty."""
        outcome = operations.restore_import(self.caller, id=id)
        return Response(OutcomeSerializer(outcome or Outcome()).data)
