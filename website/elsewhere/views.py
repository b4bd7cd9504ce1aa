from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from duellists.elsewhere import operations
from duellists.elsewhere.queries import unseen
from duellists.models.roster import Duellist
from tournaments.results.models.duels import Duel
from website.elsewhere.listing import results_for, with_duels
from website.kit.callers import caller_of, signed_in
from website.kit.forms import refusal_as_message
from website.kit.paging import page_of


@never_cache
@signed_in
@require_safe
def results_elsewhere(request: HttpRequest) -> HttpResponse:
    results = results_for(caller_of(request), request.GET.get("duellist", ""))
    page = page_of(request, sorted(results, key=lambda result: result.seen))
    context = {"page": page, "results": with_duels(page), "new": unseen(page)}
    return render(request, "elsewhere/results.html", context)


@signed_in
@require_POST
def mark_seen(request: HttpRequest) -> HttpResponse:
    """Only the duels that were on the page, so one that has just come in is still news."""
    caller, shown = caller_of(request), set(request.POST.getlist("duel"))
    lines = [result.line for result in results_for(caller, request.GET.get("duellist", ""))]
    operations.mark_seen(caller.id, [line for line in lines if line.duel in shown])
    return _back(request)


@signed_in
@require_POST
def disown_or_reclaim(request: HttpRequest, slug: str, duel: str, disown: bool) -> HttpResponse:
    duellist, fought = get_object_or_404(Duellist, slug=slug), get_object_or_404(Duel, slug=duel)
    act = operations.disown_result if disown else operations.reclaim_result
    with refusal_as_message(request):
        act(caller_of(request), duellist=duellist.id, duel=fought.id)
        counts = "no longer counts" if disown else "counts again"
        messages.success(request, f"{fought} {counts} in the career of {duellist}.")
    return _back(request)


def _back(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("results_elsewhere", query=request.GET))
