import re
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from duellists.clubs.roles import duties, within_duty
from duellists.models.aliases import Aliases
from duellists.models.clubs import Duty
from duellists.models.naming import called, find
from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import require_keeper
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from tournaments.careers.identity import operations
from website.kit.callers import caller_of, signed_in
from website.kit.forms import PlainForm, form_page, refusal_as_message

_SLUG = re.compile(r"(?:\[|/duellists/)([a-z0-9-]+)(?:\]$|/|$)")
_MOST_SUGGESTED = 2_000


class MergeForm(PlainForm):
    duellist = forms.CharField(
        label="The duplicate profile",
        help_text="Its name, or its address. It gives up its page, and its results count here.",
        max_length=300,
        widget=forms.TextInput({"list": "profiles", "autocomplete": "off"}),
    )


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
        absorbed = _chosen(others, data["duellist"], duellist)
        operations.merge_duellists(caller, duellist=absorbed.id, into=duellist.id)
        messages.success(request, "The profiles are merged. You can undo that here.")
        return _page(duellist.id)

    likely = others.filter(Q(club=duellist.club_id) | Q(sort_name=duellist.sort_name))
    return form_page(
        request,
        MergeForm,
        merge,
        template="identity/identity.html",
        duellist=duellist,
        may=duties(caller, duellist.club_id),
        merged=Duellist.objects.filter(id__in=kin[1:]).select_related("club"),
        suggested=within_duty(likely, caller, Duty.ORGANIZE)[:_MOST_SUGGESTED],
    )


@signed_in
@require_POST
def undo_merge(request: HttpRequest, slug: str) -> HttpResponse:
    absorbed = get_object_or_404(Duellist, slug=slug)
    survivor = survivor_of(absorbed)
    with refusal_as_message(request):
        operations.undo_merge(caller_of(request), duellist=absorbed.id)
        messages.success(request, f"{absorbed} has a profile of its own again.")
    return redirect(_page(survivor.id))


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
