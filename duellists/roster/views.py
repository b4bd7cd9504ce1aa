from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from duellists.clubs.models import Club
from duellists.clubs.roles import Duty
from duellists.roster import operations
from duellists.roster.models import Duellist
from duellists.web.callers import permitted, signed_in
from duellists.web.forms import PlainForm, form_page, name_field, version_field
from eventlog.operations import Caller


class DuellistForm(PlainForm):
    name = name_field("Name")
    namesake = forms.BooleanField(
        label="A namesake: a different duellist from one who already has this name", required=False
    )


class RenameForm(DuellistForm):
    version = version_field()


@signed_in
def new_duellist(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.SCORE, Club, slug)

    def register(caller: Caller, data: dict[str, Any]) -> Club:
        operations.register_duellist(caller, club=club.id, **data)
        messages.success(request, f"{data['name']} is on the roster.")
        return club

    lead = "A name is enough. New names on a result sheet are added for you."
    return form_page(
        request, DuellistForm, register, title="Add a duellist", lead=lead, submit="Add", up=club
    )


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
