import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from duellists.clubs.roles import duties
from duellists.models.aliases import Aliases
from duellists.models.merge_requests import MergeRequest
from duellists.models.naming import called, find
from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import keeps, require_keeper
from duellists.roster.merge_requests import (
    merges_agreed,
    merges_asked,
    merges_concerning,
    merges_to_answer,
)
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from tournaments.careers.identity import operations
from website.kit.callers import caller_of, signed_in
from website.kit.forms import PlainForm, form_page, refusal_as_message, tick_field

_SLUG = re.compile(r"(?:\[|/duellists/)([a-z0-9-]+)(?:\]$|/|$)")
_MOST_SUGGESTED = 2_000


class MergeForm(PlainForm):
    duellist = forms.CharField(
        label="The other profile",
        help_text="Its name, or its address. If it is another club's, that club is asked to agree.",
        max_length=300,
        widget=forms.TextInput({"list": "profiles", "autocomplete": "off"}),
    )
    keep_other = tick_field("Keep the other profile's name and address, and give up this one's")


@never_cache
@signed_in
def identity(request: HttpRequest, slug: str) -> HttpResponse:
    duellist = get_object_or_404(Duellist.objects.select_related("club"), slug=slug)
    if duellist.merged_into:
        return redirect(_page(duellist.id))
    caller, kin = caller_of(request), Aliases().kin(duellist.id)
    require_keeper(caller, duellist)
    others = Duellist.listed().exclude(id=duellist.id)

    def merge(caller: Caller, data: dict[str, Any]) -> str:
        other = _chosen(others, data["duellist"], duellist)
        absorbed, into = (duellist, other) if data["keep_other"] else (other, duellist)
        operations.merge_duellists(caller, duellist=absorbed.id, into=into.id)
        if MergeRequest.standing().filter(duellist=absorbed, into=into).exists():
            messages.success(request, f"{other.club} has been asked to agree to the merge.")
            return reverse("merges")
        messages.success(request, "The profiles are merged. You can undo that here.")
        return _page(into.id) if keeps(caller, into) else reverse("merges")

    likely = others.filter(Q(club=duellist.club_id) | Q(sort_name=duellist.sort_name))
    return form_page(
        request,
        MergeForm,
        merge,
        template="identity/identity.html",
        duellist=duellist,
        may=duties(caller, duellist.club_id),
        merged=Duellist.objects.filter(id__in=kin[1:]).select_related("club"),
        asked=merges_concerning(caller).filter(Q(duellist=duellist) | Q(into=duellist)),
        suggested=likely[:_MOST_SUGGESTED],
    )


@signed_in
@require_POST
def undo_merge(request: HttpRequest, slug: str) -> HttpResponse:
    absorbed = get_object_or_404(Duellist, slug=slug)
    survivor = survivor_of(absorbed)
    with refusal_as_message(request):
        operations.undo_merge(caller_of(request), duellist=absorbed.id)
        messages.success(request, f"{absorbed.own_name} has a profile of its own again.")
    return redirect(_page(survivor.id) if keeps(caller_of(request), survivor) else "merges")


@never_cache
@signed_in
@require_safe
def merges(request: HttpRequest) -> HttpResponse:
    caller = caller_of(request)
    to_answer = merges_to_answer(caller)
    context = {
        "to_answer": to_answer,
        # An administrator is on both sides of every request.
        "asked": [one for one in merges_asked(caller) if one not in to_answer],
        "agreed": merges_agreed(caller),
    }
    return render(request, "identity/merges.html", context)


@signed_in
@require_POST
def accept_merge(request: HttpRequest, key: str) -> HttpResponse:
    done = "The profiles are merged. Either club can undo that here."
    return _answer(request, operations.accept_merge, key, done)


@signed_in
@require_POST
def decline_merge(request: HttpRequest, key: str) -> HttpResponse:
    return _answer(request, operations.decline_merge, key, "You have declined the merge.")


@signed_in
@require_POST
def withdraw_merge(request: HttpRequest, key: str) -> HttpResponse:
    return _answer(request, operations.withdraw_merge, key, "The request is withdrawn.")


def _answer(request: HttpRequest, answer: Callable[..., str], key: str, done: str) -> HttpResponse:
    with refusal_as_message(request):
        answer(caller_of(request), request=key)
        messages.success(request, done)
    return redirect("merges")


@signed_in
@require_POST
def set_hidden(request: HttpRequest, slug: str, hidden: bool) -> HttpResponse:
    duellist = get_object_or_404(Duellist, slug=slug)
    change = operations.hide_name if hidden else operations.show_name
    with refusal_as_message(request):
        change(caller_of(request), duellist=duellist.id)
        messages.success(request, "The name is hidden." if hidden else "The name is shown again.")
    return redirect(_page(duellist.id))


def _page(duellist: str) -> str:
    """Looked up afresh, since hiding changes the slug."""
    return reverse("identity", args=[survivor_of(Duellist.objects.get(id=duellist)).slug])


def _chosen(others: QuerySet[Duellist], text: str, into: Duellist) -> Duellist:
    """A name is looked for in the duellist's own club first."""
    if found := _SLUG.search(text):
        others, text = Duellist.objects.filter(slug=found[1]), found[1]
    try:
        return called(others.filter(club=into.club_id), text) or find(others, text)
    except Refused as refusal:
        raise Refused(str(refusal), "duellist") from refusal
