from typing import Any

import msgspec
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec.structs import replace
from rest_framework import mixins, parsers, permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from duellists.models.clubs import Club
from rules_engine.core import limits
from tournaments.imports import jobs
from tournaments.imports.models import ImportJob
from tournaments.imports.sheets.files import rule_from_file, scale_from_file
from tournaments.imports.sheets.grids import WIDEST
from tournaments.imports.sheets.questions import NOTATIONS, Options
from tournaments.imports.sheets.readers import READERS
from tournaments.results.models.championships import Championship
from website.kit import api


class AnswersSerializer(api.Strict):
    date_order = serializers.ChoiceField([*NOTATIONS["date_order"]], required=False)
    decimal_mark = serializers.ChoiceField([*NOTATIONS["decimal_mark"]], required=False)
    encoding = serializers.ChoiceField([*NOTATIONS["encoding"]], required=False)
    columns = serializers.ListField(
        child=serializers.CharField(max_length=300),
        required=False,
        max_length=WIDEST,
        help_text="What columns hold, each as HEADING=FIELD.",
    )
    answers = serializers.ListField(
        child=serializers.CharField(max_length=500),
        required=False,
        max_length=limits.CHAMPIONSHIP_ENTRANTS,
        help_text="Answers to the questions in `preview.reading`, each as KEY=CHOICE.",
    )


def _options(earlier: Options, given: dict[str, Any]) -> Options:
    notations = {name: given[name] for name in NOTATIONS if name in given}
    return replace(earlier, **notations).told(given.get("columns", ()), given.get("answers", ()))


class UploadSerializer(AnswersSerializer):
    club = api.slug_field(Club)
    championship = api.name_field(help_text="A name or slug. It is made if the club has none such.")
    file = serializers.FileField(required=False, help_text="CSV, XLSX, ODS or XLS. Or give cells.")
    cells = serializers.CharField(
        required=False, trim_whitespace=False, help_text="CSV, TSV or a report."
    )
    rules = serializers.CharField(required=False, help_text="A table rule, as TOML text.")
    sheet = serializers.ChoiceField([*READERS], default="results")
    scale = serializers.CharField(required=False, help_text="For a play sheet, as TOML text.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("cells" in attrs):
            raise serializers.ValidationError("Send a file or cells: one of the two.")
        file = attrs.get("file")
        return {
            "club": attrs["club"].id,
            "championship": attrs["championship"],
            "data": file.read() if file else attrs["cells"].encode(),
            "filename": file.name if file else "",
            "rule": rule_from_file(attrs["rules"].encode()) if "rules" in attrs else None,
            "sheet": attrs["sheet"],
            "scale": scale_from_file(attrs["scale"].encode()) if "scale" in attrs else None,
            "options": _options(Options(), attrs),
        }


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    filename = serializers.CharField()
    state = serializers.ChoiceField(ImportJob.State.values)
    stage = serializers.CharField()
    percent = serializers.IntegerField(help_text="How far the current stage has got.")
    outdated = serializers.BooleanField(help_text="The preview changed after you confirmed.")
    preview = serializers.SerializerMethodField()
    championship = serializers.SerializerMethodField()

    def get_preview(self, job: ImportJob) -> dict[str, Any]:
        """What it will do or, under `problems`, what stops it. Its questions are in `reading`."""
        return dict(msgspec.to_builtins(job.preview))

    def get_championship(self, job: ImportJob) -> str | None:
        """The championship's slug, once the import is done."""
        found = Championship.objects.filter(id=job.championship).first()
        return found.slug if found else None


class Imports(mixins.RetrieveModelMixin, api.Resource):
    permission_classes = (permissions.IsAuthenticated,)
    parser_classes = (parsers.JSONParser, parsers.MultiPartParser)
    queryset = ImportJob.objects.none()
    serializer_class = ImportSerializer
    lookup_field = "id"

    def get_queryset(self) -> QuerySet[ImportJob]:
        return ImportJob.objects.filter(account=self.request.user.pk)

    @api.writes(UploadSerializer, {202: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Upload a results sheet. Read the import until it is `ready` or `refused`."""
        id = jobs.upload_sheet(self.caller, **self.given(UploadSerializer))
        return self.answer(id, status.HTTP_202_ACCEPTED)

    @api.writes(AnswersSerializer, {202: ImportSerializer})
    @action(["post"], detail=True)
    def answers(self, request: Request, id: str) -> Response:
        """Answer an import's questions, or say what its columns hold. It is then read again."""
        job = get_object_or_404(self.get_queryset(), id=id)
        options = _options(job.options, self.given(AnswersSerializer))
        jobs.recheck_import(self.caller, job=id, options=options)
        return self.answer(id, status.HTTP_202_ACCEPTED)

    @api.writes(None, {202: ImportSerializer})
    @action(["post"], detail=True)
    def confirm(self, request: Request, id: str) -> Response:
        """Carry out a `ready` import. Read it until it is `done`."""
        return self.answer(jobs.confirm_import(self.caller, job=id), status.HTTP_202_ACCEPTED)
