from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from duellists.models.clubs import Club, Duty
from duellists.models.tombstones import Tombstone
from eventlog.errors import NotFound
from eventlog.operations import Caller
from tournaments.championships.entries.listing import entrant_called
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.removals import entries, operations, queries
from tournaments.removals.dependents import obstacles
from tournaments.removals.kinds import REMOVABLE
from tournaments.removals.removing import MOST_REASONS
from tournaments.results.models.championships import Championship
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.forms import PlainForm, form_page, notice, refusal_as_message, version_field
from website.kit.paging import page_of

_WHAT_GOES = {
    "club": "Its officials lose their roles in it until it is restored.",
    "championship": "Its entries, draws and sign-ups go with it. Its entrants stay on the roster.",
    "circuit": "Its legs stay as they are, as championships of their own.",
    "sponsor": "Its name leaves everything that it backs, and its unused options lapse.",
    "duellist": "The garage, the character and any player's claim go too.",
}


class RemovalForm(PlainForm):
    version = version_field()


@never_cache
@signed_in
def remove(request: HttpRequest, slug: str, kind: str) -> HttpResponse:
    model = REMOVABLE[kind].model
    if request.method == "POST" and not model.objects.filter(slug=slug).exists():
        return _sent_twice(request, kind)
    row: Any = permitted(request, Duty.ORGANIZE, model, slug)

    def carry_out(caller: Caller, data: dict[str, Any]) -> str:
        operations.remove_thing(caller, kind=kind, slug=slug, **data)
        messages.success(request, f"{row} is removed. You can restore it here.")
        return reverse("removed") if kind == "club" else reverse("removed_in", args=[row.club.slug])

    contents = operations.contents_of(kind, row)
    found = obstacles(operations.histories_of([(kind, row.id), *contents]))
    return form_page(
        request,
        RemovalForm,
        carry_out,
        initial={"version": row.version},
        template="removals/confirm.html",
        title=f"Remove this {kind}?",
        submit=f"Remove {kind}",
        up=row,
        kind=kind,
        what_goes=_WHAT_GOES[kind],
        along=queries.in_words(kind for kind, _ in contents),
        reasons=[obstacle.reason for obstacle in found[:MOST_REASONS]],
    )


def _sent_twice(request: HttpRequest, kind: str) -> HttpResponse:
    """After a double click the thing has already gone, and a bare 404 would look like a failure."""
    if not Tombstone.seen_by(caller := caller_of(request)).filter(actor=caller.id).exists():
        raise NotFound(f"There is no such {kind}.")
    return redirect("removed")


class EntryRemovalForm(PlainForm):
    keep_duellist = forms.BooleanField(
        required=False,
        label="Keep this duellist on the roster",
        help_text="Tick this for a real member who was entered by mistake. "
        "Someone with results, other entries or another club is kept in any case.",
    )


@never_cache
@signed_in
def remove_entry(request: HttpRequest, slug: str, duellist: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    try:
        entrant = entrant_called(ShownProgramme(championship, True), duellist).duellist
    except NotFound:
        if request.method != "POST":
            raise
        return _sent_twice(request, entries.KIND)
    entrants = reverse("entrants", args=[slug])

    def carry_out(caller: Caller, data: dict[str, Any]) -> str:
        entries.remove_entry(caller, championship=championship.id, slug=entrant.own_slug, **data)
        messages.success(request, "The entry is removed. You can restore it from Removed, below.")
        return entrants

    return form_page(
        request,
        EntryRemovalForm,
        carry_out,
        title=f"Remove the entry of {entrant}?",
        lead="For junk, or an entry made by mistake. It leaves Entrants, the roster and search, "
        "and its name cannot sign up here again. You can restore it later.",
        submit="Remove entry",
        up=championship,
        cancel_to=entrants,
    )


@never_cache
@signed_in
def removed(request: HttpRequest, slug: str = "") -> HttpResponse:
    """In one club or, with no slug, all that this account can restore."""
    club = permitted(request, Duty.ORGANIZE, Club, slug) if slug else None
    page = page_of(request, queries.restorable(caller_of(request), club))
    context = {"club": club, "page": page, "things": queries.described(page)}
    return render(request, "removals/removed.html", context)


@signed_in
@require_POST
def restore(request: HttpRequest, id: str) -> HttpResponse:
    caller = caller_of(request)
    if not (tombstone := Tombstone.seen_by(caller).filter(id=id).first()):
        text = "It may be back already. Only its club's organizers can restore something."
        return notice(request, "Nothing to restore", text, status=404)
    with refusal_as_message(request):
        operations.restore_thing(caller, id=id)
        back = queries.back_again(tombstone)
        messages.success(request, f"{back} is restored.")
        if tombstone.kind == entries.KIND:
            return redirect("entrants", Championship.objects.get(id=tombstone.championship).slug)
        return redirect(back)
    club = Club.objects.filter(id=tombstone.club).first()
    return redirect("removed_in", club.slug) if club else redirect("removed")


def stand_in(request: HttpRequest) -> HttpResponse:
    text = "An organizer removed this, as made by mistake. Only older records still refer to it."
    return notice(request, "Removed", text)
