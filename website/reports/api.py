from datetime import datetime
from types import MappingProxyType
from typing import Annotated, Any, TypedDict

import django_filters
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec.structs import asdict, replace
from rest_framework import permissions, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from rules_engine.core import limits
from rules_engine.core.declaring import as_answer
from rules_engine.duel.stream import Heading
from tournaments.championships.reports import operations
from tournaments.championships.reports.models import Report
from tournaments.championships.reports.queries import ReportView, views_of
from tournaments.duels.slips import slips_in_sheet
from tournaments.results.models.championships import Championship
from website.duels.names import likenesses, names_on
from website.duels.serializers import AnotherSerializer, SheetLineSerializer, repeat_answer_in
from website.kit import api
from website.kit.api import ReasonSerializer
from website.kit.declared_serializers import with_fields_of
from website.kit.slips import Slips, with_slips
from website.roster.asking import Likenesses, reporting


def _sheet_field(**options: Any) -> Any:
    limited: dict[str, Any] = {"allow_empty": False, "max_length": limits.DUEL_ENTRANTS}
    return SheetLineSerializer(many=True, **limited, **options)


@with_fields_of(Heading)
class AmendmentSerializer(api.Strict):
    """Each field that is given replaces the reported one."""

    name = api.name_field(required=False)
    played_on = serializers.DateField(required=False)
    sheet = _sheet_field(required=False)


class ConfirmationSerializer(AnotherSerializer, AmendmentSerializer):
    pass


@as_answer()
class ReportProgress(TypedDict):
    """What an answer adds to the sheet that was sent."""

    duellist: Annotated[str | None, "The sender's."]
    sent_at: datetime
    status: Annotated[str, "waiting, confirmed, declined or withdrawn."]
    caution: Annotated[str, "Why its date looks mistyped."]
    answered_at: datetime | None
    reason: Annotated[str, "Why it was declined."]
    duel: Annotated[str | None, "What it became."]
    amended: Annotated[bool, "It was changed on confirming."]


class _AsSentSerializer(AmendmentSerializer):
    id = serializers.CharField(read_only=True)
    page = serializers.CharField(read_only=True)
    championship = api.slug_field(Championship, queryset=Championship.public())
    name = api.name_field()
    played_on = serializers.DateField()
    sheet = _sheet_field()
    note = api.text_field(required=False, allow_blank=True)


@with_fields_of(ReportProgress, read_only=True)
class ReportSerializer(_AsSentSerializer):
    """A sheet as the player sent it. A newcomer's line has a name and no duellist."""


class WrittenReportSerializer(Likenesses, Slips, ReportSerializer):
    pass


def _progress(view: ReportView) -> ReportProgress:
    report = view.report
    return {
        "duellist": view.duellist.slug if view.duellist else None,
        "sent_at": report.sent_at,
        "status": report.status,
        "caution": view.caution,
        "answered_at": report.answered_at,
        "reason": report.reason,
        "duel": view.duel.slug if view.duel else None,
        "amended": report.amended,
    }


def _as_sent(view: ReportView) -> dict[str, Any]:
    return {
        **asdict(view.report.sheet.heading),
        "id": view.report.id,
        "page": view.report.get_absolute_url(),
        "championship": view.championship,
        "note": view.report.note,
        "sheet": [
            asdict(line) | {"name": name, "duellist": duellist.slug if duellist else ""}
            for line, name, duellist in view.entrants
        ],
    }


def _shown(view: ReportView) -> Any:
    shown = ReportSerializer({**_as_sent(view), **_progress(view)}).data
    for line in shown["sheet"]:
        # Left out, not blank, so that the sheet can be sent back as an amendment.
        if not line["duellist"]:
            del line["duellist"]
    return shown


class ReportFilter(django_filters.FilterSet):
    championship = django_filters.CharFilter(method="within")
    status = django_filters.CharFilter()

    def within(self, rows: Any, name: str, slug: str) -> Any:
        return rows.filter(championship__in=Championship.objects.filter(slug=slug).values("id"))


class Reports(api.Resource):
    """Your own, and those of clubs that you organize. One counts only once it is confirmed."""

    queryset = Report.objects.none()
    serializer_class = ReportSerializer
    filterset_class = ReportFilter
    permission_classes = (permissions.IsAuthenticated,)
    lookup_field = "id"
    field_names = MappingProxyType({"duel": "name", "date": "played_on"})

    def get_queryset(self) -> QuerySet[Any]:
        return Report.seen_by(self.caller)

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset()))
        return self.get_paginated_response([_shown(view) for view in views_of(page or ())])

    def retrieve(self, request: Request, id: str) -> Response:
        return self._whole(id)

    @api.writes(WrittenReportSerializer, {201: WrittenReportSerializer})
    def create(self, request: Request) -> Response:
        """Report a duel that one of your claimed duellists was in."""
        given = self.given(WrittenReportSerializer)
        championship, lines = given.pop("championship"), given.pop("sheet")
        found = likenesses(championship.club_id, championship.id, names_on(lines))
        note, heading = given.pop("note", ""), Heading(**given)
        slips = slips_in_sheet(championship.id, heading, lines)
        id = operations.submit_report(
            self.caller, championship=championship.id, lines=lines, note=note, heading=heading
        )
        answer = reporting(self._whole(id, status.HTTP_201_CREATED), found)
        return with_slips(answer, slips, self.field_names)

    @api.writes(ConfirmationSerializer, WrittenReportSerializer)
    @action(["post"], detail=True)
    def confirm(self, request: Request, id: str) -> Response:
        """Record the duel. With an empty body, it is recorded as it was reported."""
        report, given = self.get_object(), self.given(ConfirmationSerializer)
        lines, repeat = given.pop("sheet", None), repeat_answer_in(given)
        heading = replace(report.sheet.heading, **given)
        sheet = lines or operations.as_written(report.sheet)
        found = likenesses(report.club, report.championship, names_on(sheet))
        slips = slips_in_sheet(report.championship, heading, sheet)
        operations.confirm_report(
            self.caller, report=id, heading=heading, lines=lines, repeat=repeat
        )
        return with_slips(reporting(self._whole(id), found), slips, self.field_names)

    @api.writes(ReasonSerializer, ReportSerializer)
    @action(["post"], detail=True)
    def decline(self, request: Request, id: str) -> Response:
        given = self.given(ReasonSerializer)
        return self._whole(operations.decline_report(self.caller, report=id, **given))

    @api.writes(None, ReportSerializer)
    @action(["post"], detail=True)
    def withdraw(self, request: Request, id: str) -> Response:
        """Take back a report of your own that is still waiting."""
        return self._whole(operations.withdraw_report(self.caller, report=id))

    def _whole(self, id: str, status: int = 200) -> Response:
        report = get_object_or_404(self.get_queryset(), id=id)
        return Response(_shown(views_of([report])[0]), status)
