from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from duellists.clubs.roles import may, require
from duellists.models.claims import played_by
from duellists.models.clubs import Duty
from eventlog.errors import Forbidden
from eventlog.operations import Caller
from rules_engine.championship.stream import ChampionshipFrozen
from rules_engine.duel.sheets import TALLIES, SheetLine
from rules_engine.duel.stream import Heading
from tournaments.championships.entries.listing import name_book_of
from tournaments.championships.reports import operations
from tournaments.championships.reports.models import WAITING, Report
from tournaments.championships.reports.queries import ReportView, recorded_already, views_of
from tournaments.duels.slips import slips_in_sheet
from tournaments.results.models.championships import Championship
from website.duels.forms import RecordingForm, repeat_answer
from website.duels.names import checked_lines
from website.kit.callers import caller_of, signed_in
from website.kit.championships import visible
from website.kit.declared_forms import form_for
from website.kit.forms import form_page, refusal_as_message
from website.kit.paging import page_of
from website.kit.slips import ask_about_slips
from website.programmes.starting import heat_to_start
from website.reports import forms


@never_cache
@signed_in
def new_report(request: HttpRequest, slug: str) -> HttpResponse:
    championship = get_object_or_404(Championship.public(), slug=slug)
    if not (own := played_by(caller_of(request).id).first()):
        raise Forbidden(operations.NO_CLAIM)
    if championship.closed and request.method != "POST":
        messages.error(request, str(ChampionshipFrozen()))
        return redirect(championship)
    name_book = name_book_of(championship.club_id, championship.id)

    def send(caller: Caller, data: dict[str, Any]) -> Report:
        del data["version"]
        slips = slips_in_sheet(championship.id, data["heading"], data["lines"])
        ask_about_slips(request, slips)
        data["lines"] = checked_lines(request, championship.club_id, championship.id, data["lines"])
        id = operations.submit_report(caller, championship=championship.id, **data)
        return Report.objects.get(id=id)

    return form_page(
        request,
        forms.ReportForm,
        send,
        initial={"duellist_0": name_book.written(own)} | heat_to_start(request, championship).sheet,
        template="reports/sheet.html",
        title="Report a result",
        lead="For a duel that you were in. Once an organizer confirms it, it counts in the round "
        "and on the day that you give here.",
        submit="Send report",
        up=championship,
        spellings=name_book.spellings(),
    )


@never_cache
@signed_in
def reports(request: HttpRequest) -> HttpResponse:
    rows, championship = Report.seen_by(caller_of(request)), None
    if slug := request.GET.get("championship"):
        championship = visible(request, slug)
        rows = rows.filter(championship=championship.id)
    waiting = page_of(request, rows.filter(status=WAITING).reverse())
    answered = page_of(request, rows.exclude(status=WAITING), 25, "answered_page")
    context = {
        "championship": championship,
        "waiting_page": waiting,
        "waiting": views_of(waiting),
        "answered_page": answered,
        "answered": views_of(answered),
    }
    return render(request, "reports/reports.html", context)


@never_cache
@signed_in
def report(request: HttpRequest, id: str) -> HttpResponse:
    """Its one form confirms the report as it was sent."""
    view, viewer = _seen(request, id), caller_of(request)
    lines = view.report.sheet.lines
    facts = ("team", "points", *TALLIES, "died")

    def confirm(caller: Caller, data: dict[str, Any]) -> Report:
        sent = operations.as_written(view.report.sheet)
        checked = _checked(request, view.report, view.report.sheet.heading, sent)
        operations.confirm_report(caller, report=id, lines=checked, repeat=repeat_answer(request))
        return view.report

    return form_page(
        request,
        RecordingForm,
        confirm,
        template="reports/report.html",
        view=view,
        report=view.report,
        recorded=recorded_already(view.report),
        has={fact: any(getattr(line, fact) not in (None, "") for line in lines) for fact in facts},
        may_answer=may(viewer, Duty.ORGANIZE, view.report.club),
        is_own=view.report.account == viewer.id,
    )


@never_cache
@signed_in
def amend(request: HttpRequest, id: str) -> HttpResponse:
    view = _to_answer(request, id)
    if not view.report.is_waiting and request.method != "POST":
        return redirect(view.report)
    name_book = name_book_of(view.report.club, view.report.championship)

    def confirm(caller: Caller, data: dict[str, Any]) -> Report:
        lines = _checked(request, view.report, data["heading"], data["lines"])
        operations.confirm_report(
            caller, report=id, heading=data["heading"], lines=lines, repeat=repeat_answer(request)
        )
        return view.report

    return form_page(
        request,
        forms.DatedSheetForm,
        confirm,
        initial=forms.initial_of(view, name_book),
        template="reports/sheet.html",
        title="Amend and confirm",
        lead="The duel is recorded as you leave it here. The player is told that it was amended.",
        submit="Confirm",
        up=view.report,
        spellings=name_book.spellings(),
    )


@never_cache
@signed_in
def decline(request: HttpRequest, id: str) -> HttpResponse:
    row = _to_answer(request, id).report
    if not row.is_waiting and request.method != "POST":
        return redirect(row)

    def send(caller: Caller, data: dict[str, Any]) -> Report:
        operations.decline_report(caller, report=id, **data)
        return row

    return form_page(
        request,
        form_for(operations.decline_report),
        send,
        title="Decline this report",
        lead="Nothing is recorded. The player can send a new report.",
        submit="Decline",
        up=row,
    )


@require_POST
@signed_in
def withdraw(request: HttpRequest, id: str) -> HttpResponse:
    row = _seen(request, id).report
    with refusal_as_message(request):
        operations.withdraw_report(caller_of(request), report=id)
    return redirect(row)


def _checked(
    request: HttpRequest, report: Report, heading: Heading, lines: list[SheetLine]
) -> list[SheetLine]:
    """The record is the organizer's, who is asked whatever the player has answered."""
    require(caller_of(request), Duty.ORGANIZE, report.club)
    if not report.is_waiting:
        return lines
    ask_about_slips(request, slips_in_sheet(report.championship, heading, lines))
    return checked_lines(request, report.club, report.championship, lines)


def _seen(request: HttpRequest, id: str) -> ReportView:
    return views_of([get_object_or_404(Report.seen_by(caller_of(request)), id=id)])[0]


def _to_answer(request: HttpRequest, id: str) -> ReportView:
    view = _seen(request, id)
    require(caller_of(request), Duty.ORGANIZE, view.report.club)
    return view
