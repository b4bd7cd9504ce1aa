"""The pages that list imports, and undo or restore one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from duellists.models.clubs import Club, Duty
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from tournaments.imports.models import PastImport
from tournaments.imports.undoing import finding, operations
from tournaments.results.models.championships import Championship
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.forms import PlainForm, form_page
from website.kit.paging import page_of


@never_cache
@signed_in
def past_imports(
    request: HttpRequest, slug: str, within: type[Club | Championship]
) -> HttpResponse:
    up: Any = permitted(request, Duty.ORGANIZE, within, slug)
    if within is Club:
        club, page = up, page_of(request, PastImport.objects.filter(club=up.id))
    else:
        club, page = up.club, page_of(request, finding.imports_into(up.id))
    rows = finding.with_makers(list(page))
    hosts = Championship.objects.in_bulk({row.championship for row in rows})
    listed = [(row, hosts.get(row.championship)) for row in rows]
    context = {"up": up, "club": club, "page": page, "imports": listed}
    return render(request, "imports/past.html", context)


@never_cache
@signed_in
def take_back(request: HttpRequest, id: str, restores: bool) -> HttpResponse:
    """Shows what undoing or restoring would do, and then does it."""
    row = finding.import_for(caller_of(request), id)

    def act(caller: Caller, data: dict[str, Any]) -> Championship | Club | str:
        outcome = (operations.restore_import if restores else operations.undo_import)(caller, id=id)
        if outcome:
            done = "restored, with" if restores else "undone. It takes away"
            messages.success(request, f"The import is {done} {outcome.summary()}.")
        if outcome and outcome.staying:
            messages.info(request, f"Not everything went. {' '.join(outcome.staying[:5])}")
        return _home_of(row) or "/"

    def foreseen() -> dict[str, Any]:
        if request.method == "POST" or bool(row.undone) != restores:
            return {}
        try:
            return {"outcome": operations.foresee(caller_of(request), id)}
        except Refused as refusal:
            return {"refusal": str(refusal)}

    return form_page(
        request,
        PlainForm,
        act,
        template="imports/take_back.html",
        row=finding.with_makers([row])[0],
        restores=restores,
        up=_home_of(row),
        **foreseen(),
    )


def _home_of(row: PastImport) -> Championship | Club | None:
    found = Championship.objects.filter(id=row.championship).first()
    return found or Club.objects.filter(id=row.club).first()
