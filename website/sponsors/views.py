from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from duellists.clubs.roles import duties, require, within_duty
from duellists.models.clubs import Club, Duty
from eventlog.operations import Caller
from rules_engine.people.contracts import USUAL_TERMS
from rules_engine.people.sponsors import Backed
from tournaments.results.standings.summary import STANDINGS
from tournaments.sponsors import operations, queries
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.queries import deals, options_of
from tournaments.sponsors.models import Backing, Sponsor
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.contract_day import day_asked
from website.kit.forms import form_page
from website.kit.paging import page_of
from website.sponsors import forms


@public_page()
def sponsors(request: HttpRequest) -> HttpResponse:
    context = {
        "page": page_of(request, Sponsor.objects.select_related("club"), 24),
        "hosts": within_duty(Club.objects.all(), caller_of(request), Duty.ORGANIZE, "id")[:2],
    }
    return render(request, "sponsors/sponsors.html", context)


@public_page()
def sponsor(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Sponsor.objects.select_related("club"), slug=slug)
    caller, on = caller_of(request), day_asked(request)
    own = Backing.seen_by(caller).filter(sponsor=found)
    backed = page_of(request, own, 25, "backings_page")
    page = page_of(request, Contract.listed().filter(sponsor=found), 25)
    context = {
        "sponsor": found,
        "on": on,
        "backed": backed,
        "backings": queries.with_survivors(backed),
        "page": page,
        "deals": deals(page, on),
        "options": page_of(request, options_of(own), 25, "options_page"),
        "may": duties(caller, found.club_id),
        "behind": STANDINGS.is_behind(),
    }
    return render(request, "sponsors/sponsor.html", context)


@signed_in
def new_sponsor(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    def register(caller: Caller, data: dict[str, Any]) -> Sponsor:
        return Sponsor.objects.get(id=operations.register_sponsor(caller, club=club.id, **data))

    return form_page(
        request,
        forms.SponsorForm,
        register,
        initial=asdict(USUAL_TERMS),
        template="sponsors/form.html",
        title="New sponsor",
        lead="A real game shop, or a company in your campaign. The club's organizers act for it.",
        submit="Add sponsor",
        up=club,
    )


@signed_in
def edit_sponsor(request: HttpRequest, slug: str) -> HttpResponse:
    found = permitted(request, Duty.ORGANIZE, Sponsor, slug)

    def save(caller: Caller, data: dict[str, Any]) -> Sponsor:
        operations.edit_sponsor(caller, sponsor=found.id, **data)
        return found

    return form_page(
        request,
        forms.EditSponsorForm,
        save,
        initial=vars(found) | asdict(found.terms),
        template="sponsors/form.html",
        title="Name and usual terms",
        lead="New terms apply to unused options and later offers. No contract changes.",
        removal="remove_sponsor",
        up=found,
    )


@signed_in
def backings(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    """The sponsors of one club, championship, duel or duellist."""
    backed, kept = _backed(request, kind, slug), queries.kept_by(caller_of(request))
    require(caller_of(request), Duty.ORGANIZE, queries.club_of(backed))

    def add(caller: Caller, data: dict[str, Any]) -> Any:
        operations.back(caller, kind=Backed(kind), target=backed.id, **data)
        return backed

    return form_page(
        request,
        partial(forms.BackingForm, Backed(kind), kept),
        add,
        template="sponsors/backings.html",
        up=backed,
        kind=kind,
        kept=kept,
        club=getattr(backed, "club", backed),
        backings=queries.backings_of(queries.ids_of(backed)),
    )


@require_POST
@signed_in
def withdraw_backing(request: HttpRequest, kind: str, slug: str, sponsor: str) -> HttpResponse:
    backed, found = _backed(request, kind, slug), get_object_or_404(Sponsor, slug=sponsor)
    operations.withdraw_backing(
        caller_of(request), sponsor=found.id, kind=Backed(kind), target=backed.id
    )
    messages.success(request, f"{found} no longer backs {backed}.")
    return redirect(found if "from_sponsor" in request.POST else backed)


def _backed(request: HttpRequest, kind: str, slug: str) -> Any:
    return get_object_or_404(queries.backable(caller_of(request), Backed(kind)), slug=slug)
