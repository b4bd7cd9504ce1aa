from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from duellists.models.clubs import Club, Duty
from duellists.output.tables import Table
from eventlog import lanes
from eventlog.errors import Conflict
from eventlog.operations import Caller
from tournaments.imports import jobs
from tournaments.imports.models import ImportJob, PastImport
from tournaments.results.models.championships import Championship
from website.imports.answering import AnswersForm
from website.imports.forms import UploadForm
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.downloads import download
from website.kit.forms import form_page

_NIGHT = (1, date(2036, 3, 7), "Amateur Night")
_EXAMPLE = Table(
    "example-results",
    ("round", "date", "duel", "duellist", "place", "shots", "hits", "kills", "died"),
    (
        (*_NIGHT, "Mona Overdrive", 1, 12, 5, 2, ""),
        (*_NIGHT, "Tex Halloran", 2, 9, 3, 0, ""),
        (*_NIGHT, "Dutch Varga", "DNF", 4, 0, 0, "yes"),
    ),
)
_LAYOUTS = (
    Table(
        "A row for each entrant",
        ("Duel", "Driver", "Place"),
        (("Opener", "Mona", 1), ("Opener", "Tex", "DNF")),
    ),
    Table(
        "A column for each duel",
        ("Driver", "R1", "R2", "Total"),
        (("Mona", 10, 6, 16), ("Tex", 4, 10, 14)),
    ),
    Table(
        "A row for each game",
        ("Date", "1st", "2nd"),
        (("7 Mar 2036", "Mona", "Tex"), ("4 Apr 2036", "Tex", "Mona")),
    ),
    Table("A pasted report", ("Amateur Night",), (("1st - Mona",), ("2nd - Tex",))),
    Table("One duel in a file", ("Racer", "Position"), (("Mona", 1), ("Tex", 2))),
    Table("Totals, to open careers", ("Name", "Duels", "Wins"), (("Mona", 12, 5), ("Tex", 9, 2))),
)


@signed_in
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    def store(caller: Caller, data: dict[str, Any]) -> ImportJob:
        return ImportJob.objects.get(id=jobs.upload_sheet(caller, club=club.id, **data))

    initial = {name: request.GET.get(name) for name in ("championship", "sheet")}
    initial["cells"] = jobs.pasted_cells(caller_of(request), request.GET.get("job", ""))
    return form_page(
        request,
        UploadForm,
        store,
        initial=initial,
        template="imports/upload.html",
        title="Import results",
        up=club,
        has_past=PastImport.objects.filter(club=club.id).exists(),
        championships=club.championships.all(),
        examples=_LAYOUTS,
    )


def example(request: HttpRequest, format: str) -> HttpResponse:
    lanes.take()
    return download(_EXAMPLE, format)


@never_cache
@signed_in
def job(request: HttpRequest, id: str) -> HttpResponse:
    found = get_object_or_404(ImportJob, id=id, account=caller_of(request).id)

    def recheck(caller: Caller, data: dict[str, Any]) -> ImportJob:
        # If the job has moved on, its page says where to.
        with suppress(Conflict):
            jobs.recheck_import(caller, job=id, **data)
        return found

    club = get_object_or_404(Club, id=found.club)
    again = urlencode({"championship": found.championship, "sheet": found.sheet, "job": id})
    return form_page(
        request,
        partial(AnswersForm, job=found),
        recheck,
        template="imports/job.html",
        job=found,
        past=PastImport.objects.filter(id=id).first(),
        club=club,
        championship=Championship.objects.filter(id=found.championship).first(),
        again=f"{reverse('upload', args=[club.slug])}?{again}",
    )


@signed_in
@require_POST
def confirm(request: HttpRequest, id: str) -> HttpResponse:
    caller = caller_of(request)
    found = get_object_or_404(ImportJob, id=id, account=caller.id)
    form = AnswersForm(request.POST, job=found)
    if not form.is_valid():
        return job(request, id)
    # If the job has moved on, its page says where to.
    with suppress(Conflict):
        if form.cleaned_data["options"] == found.options:
            jobs.confirm_import(caller, job=id)
        else:
            jobs.recheck_import(caller, job=id, **form.cleaned_data)
            messages.warning(request, "You changed a choice, so look at the preview once more.")
    return redirect("import", id)
