from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from duellists.clubs.models import Club
from duellists.clubs.roles import Duty
from duellists.web.callers import permitted, signed_in
from duellists.web.forms import PlainForm, form_page
from eventlog.caching import public_page
from eventlog.operations import Caller
from tournaments.archives.writing import archive_download
from tournaments.championships import closing, operations
from tournaments.championships.forms import ChampionshipForm, EditChampionshipForm, initial_of
from tournaments.championships.models import Championship
from tournaments.protests.models import OPEN, Protest
from tournaments.standings.moments import asked_for
from tournaments.standings.queries import table_of

_TEMPLATE = "championships/form.html"


@signed_in
def new_championship(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    def create(caller: Caller, data: dict[str, Any]) -> Championship:
        id = operations.create_championship(caller, club=club.id, **data)
        return Championship.objects.get(id=id)

    return form_page(
        request,
        ChampionshipForm,
        create,
        template=_TEMPLATE,
        title="New championship",
        lead="A day's tournament or a season's league. You can change all of this later.",
        submit="Create championship",
        up=club,
    )


@signed_in
def edit_championship(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)

    def save(caller: Caller, data: dict[str, Any]) -> Championship:
        operations.edit_championship(caller, championship=championship.id, **data)
        return championship

    return form_page(
        request,
        EditChampionshipForm,
        save,
        initial=initial_of(championship),
        template=_TEMPLATE,
        title="Name and table rule",
        lead="A new rule ranks every result again. No other championship changes.",
        up=championship,
    )


@signed_in
def close_championship(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)

    def close(caller: Caller, data: dict[str, Any]) -> Championship:
        closing.close_championship(caller, championship=championship.id)
        return championship

    return form_page(
        request,
        PlainForm,
        close,
        template="championships/close.html",
        title="Close the championship",
        lead="Its table becomes final, and can be downloaded as an archive. Nothing in it can "
        "change again unless a public ruling reopens it.",
        submit="Close championship",
        up=championship,
        leaders=table_of(championship).duellists[:3],
        protests=Protest.objects.filter(duel__championship=championship, status=OPEN).count(),
    )


@public_page()
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    return archive_download(get_object_or_404(Championship, slug=slug), asked_for(request).as_of)
