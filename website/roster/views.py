from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist, Spelling
from duellists.roster import operations, spellings
from duellists.roster.lookalikes import Lookalikes
from duellists.roster.name_book import NameBook
from eventlog.operations import Caller
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.declared_forms import form_for, with_fields_of
from website.kit.forms import PlainForm, form_page, version_field
from website.kit.paging import page_of
from website.roster.asking import ask_about


@with_fields_of(operations.register_duellist)
class RenameForm(PlainForm):
    version = version_field()


@signed_in
def new_duellist(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.SCORE, Club, slug)

    def register(caller: Caller, data: dict[str, Any]) -> Club | Duellist:
        if not data["namesake"] and (known := _already_known(request, club, data["name"])):
            messages.success(request, f"{known} has this profile already, so nobody was added.")
            return known
        operations.register_duellist(caller, club=club.id, **data)
        messages.success(request, f"{data['name']} is on the roster.")
        return club

    lead = "A name is enough. New names on a result sheet are added for you."
    return form_page(
        request,
        form_for(operations.register_duellist),
        register,
        title="Add a duellist",
        lead=lead,
        submit="Add",
        up=club,
    )


def _already_known(request: HttpRequest, club: Club, name: str) -> Duellist | None:
    likenesses = Lookalikes(NameBook(club.id, None)).among([name])
    meant = ask_about(request, likenesses).get(name)
    offered = (one for likeness in likenesses for one in likeness.like)
    return next((one.duellist for one in offered if one.written == meant), None)


@signed_in
def rename_duellist(request: HttpRequest, slug: str) -> HttpResponse:
    duellist = permitted(request, Duty.ORGANIZE, Duellist, slug)

    def rename(caller: Caller, data: dict[str, Any]) -> Duellist:
        operations.rename_duellist(caller, duellist=duellist.id, **data)
        return duellist

    lead = "The profile keeps its address, and old sheets still find it."
    return form_page(
        request, RenameForm, rename, initial=vars(duellist), title="Rename", lead=lead, up=duellist
    )


@signed_in
def club_spellings(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)
    context = {"club": club, "page": page_of(request, Spelling.listed(club.id))}
    return render(request, "roster/spellings.html", context)


@signed_in
@require_POST
def forget_spelling(request: HttpRequest, slug: str, duellist: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)
    meant, name = get_object_or_404(Duellist, slug=duellist), request.POST.get("name", "")
    spellings.forget_spelling(caller_of(request), club=club.id, duellist=meant.id, name=name)
    messages.success(request, "That spelling is forgotten.")
    return redirect("club_spellings", slug)
