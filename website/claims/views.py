from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from duellists.claims import operations
from duellists.models.roster import Duellist
from eventlog.operations import Caller
from website.kit.callers import caller_of, signed_in
from website.kit.forms import PlainForm, form_page, refusal_as_message


@signed_in
def claim(request: HttpRequest, slug: str) -> HttpResponse:
    duellist = get_object_or_404(Duellist, slug=slug)

    def make(caller: Caller, data: dict[str, Any]) -> Duellist:
        operations.claim_duellist(caller, duellist=duellist.id)
        return duellist

    lead = (
        f"Once an organizer of {duellist.club} approves, you can enter events, report results and "
        "protest as this duellist. Only the club's officials see which account is yours. If you "
        "are an official, rivals' designs are sealed from you wherever this duellist competes."
    )
    title = "Claim this duellist"
    return form_page(request, PlainForm, make, title=title, lead=lead, submit="Claim", up=duellist)


@signed_in
@require_POST
def answer(request: HttpRequest, slug: str, account: str, approve: bool) -> HttpResponse:
    duellist, caller = get_object_or_404(Duellist, slug=slug), caller_of(request)
    with refusal_as_message(request):
        act = operations.approve_claim if approve else operations.end_claim
        act(caller, duellist=duellist.id, account=account)
    if account == caller.id and not approve:
        return redirect("account")
    return redirect("club_officials", duellist.club.slug)
