from typing import Annotated, Any, NamedTuple

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import permissions, status
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from eventlog.backups import folder, making
from rules_engine.core.declaring import as_answer
from website.backups.downloading import as_download, require_administrator
from website.kit.declared_serializers import serializer_for


@as_answer()
class BackupFolder(NamedTuple):
    backups: list[folder.Backup]
    failure: Annotated[making.Failure | None, "If the daily backup is failing."]


BackupSerializer = serializer_for(folder.Backup)
BackupFolderSerializer = serializer_for(BackupFolder)


class _WhateverIsAsked(BaseContentNegotiation):
    """A client that accepts only a zip file must not be refused because errors are JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Backups(APIView):
    permission_classes = (permissions.IsAuthenticated,)

    @extend_schema(operation_id="backups_list", responses=BackupFolderSerializer)
    def get(self, request: Request) -> Response:
        """The backups that the site keeps, newest first. For administrators."""
        require_administrator(request)
        found = BackupFolder(folder.listed(), making.failure())
        return Response(BackupFolderSerializer(found).data)

    @extend_schema(request=None, responses={201: BackupSerializer})
    def post(self, request: Request) -> Response:
        """Back the site up now. If nothing has changed, a retry answers with the same backup."""
        require_administrator(request)
        return Response(BackupSerializer(making.on_request()).data, status.HTTP_201_CREATED)


class BackupFile(APIView):
    permission_classes = (permissions.IsAuthenticated,)
    content_negotiation_class = _WhateverIsAsked

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, name: str) -> FileResponse:
        """Download a backup. It holds the accounts and the secret key. For administrators."""
        return as_download(request, name)
