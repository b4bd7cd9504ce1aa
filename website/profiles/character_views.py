from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from duellists.clubs.operations import describe_club
from duellists.clubs.roles import may
from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist
from duellists.roster.keepers import require_keeper
from duellists.roster.operations import redate_transfer, transfer_duellist
from eventlog.operations import Caller
from rules_engine.careers import deciding
from rules_engine.core.figures import plain
from rules_engine.core.slips import Slip
from rules_engine.people import skills
from tournaments.careers import characters
from tournaments.careers.profiles.profile import Profile
from tournaments.sponsors.contracts.career_days import transfer_day
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.declared_forms import form_for
from website.kit.forms import PlainForm, form_page, refusal_as_message
from website.kit.slips import ask_about_slips
from website.profiles import character_forms


@signed_in
def campaign(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    def save(caller: Caller, data: dict[str, Any]) -> Club:
        data["clone_cost"] = data["clone_cost"] or Decimal(0)
        describe_club(caller, club=club.id, **data)
        return club

    lead = "Duellists earn skill points, prestige and cash from their results, past ones too."
    form = form_for(describe_club, "campaign", "clone_cost", "clone_cost_from")
    return form_page(
        request, form, save, initial=vars(club), title="The campaign game", lead=lead, up=club
    )


@signed_in
def biography(request: HttpRequest, slug: str) -> HttpResponse:
    profile = _kept(request, slug)
    return _page(
        request,
        profile,
        form_for(characters.describe_character),
        characters.describe_character,
        initial={"biography": profile.biography, "retired_on": profile.character.retired_on},
        title="Biography",
    )


@signed_in
def starting_skills(request: HttpRequest, slug: str) -> HttpResponse:
    character = (profile := _kept(request, slug)).skilled
    return _page(
        request,
        profile,
        character_forms.SkillsForm,
        characters.create_character,
        lambda data: profile.slips_in_skills(data["skills"], "other"),
        initial=character.created.skills if character.created else {},
        title="Starting skills",
        lead=f"There are {deciding.budget(character)} points. Any left over are general points.",
        grid=True,
    )


@signed_in
def raise_skill(request: HttpRequest, slug: str) -> HttpResponse:
    profile = _kept(request, slug)
    held = ", ".join(f"{plain(n)} {name}" for name, n in profile.ledgers.skill_points.items())
    lead = "A level costs 10 points up to +3, 20 up to +6 and 30 up to +9. "
    if profile.duellist.club.campaign:
        lead += f"To spend: {held}."
    return _page(
        request,
        profile,
        character_forms.RaiseForm,
        characters.raise_skill,
        lambda data: profile.slips_in_skills([data["skill"]]),
        initial={"day": profile.on},
        title="Raise a skill",
        lead=lead,
        submit="Raise",
        suggestions=dict.fromkeys([*profile.skilled.skills, *skills.USUAL]),
    )


@signed_in
def add_line(request: HttpRequest, slug: str) -> HttpResponse:
    profile = Profile(permitted(request, Duty.ORGANIZE, Duellist, slug))
    return _page(
        request,
        profile,
        character_forms.LineForm,
        characters.add_line,
        lambda data: profile.slips_in_ledger(data["account"]),
        initial={"day": profile.on},
        title="Add a line",
        lead="For whatever a result does not say: acclaim, bravery, repairs, salvage.",
        suggestions=dict.fromkeys([*map(str.capitalize, profile.ledgers.balances), *skills.USUAL]),
    )


@signed_in
def incident(request: HttpRequest, slug: str) -> HttpResponse:
    profile = Profile(permitted(request, Duty.ORGANIZE, Duellist, slug))
    return _page(
        request,
        profile,
        character_forms.IncidentForm,
        characters.record_incident,
        initial={"day": profile.on},
        title="Outside the arena",
        lead="Kills or a death with no sheet. They count toward ace and clone, and are no Duel.",
    )


@signed_in
def opening_totals(request: HttpRequest, slug: str) -> HttpResponse:
    profile = Profile(permitted(request, Duty.ORGANIZE, Duellist, slug))
    form = partial(character_forms.TotalsForm, campaign=profile.duellist.club.campaign)
    return _page(
        request,
        profile,
        form,
        characters.open_totals,
        initial=asdict(profile.character.totals),
        title="Opening totals",
        lead="The career before this site's first result. Leave empty what was not counted.",
        grid=True,
    )


@signed_in
def transfer(request: HttpRequest, slug: str) -> HttpResponse:
    profile, caller = Profile(get_object_or_404(Duellist, slug=slug)), caller_of(request)
    if not (profile.moving_to and may(caller, Duty.ORGANIZE, profile.moving_to.id)):
        require_keeper(caller, profile.duellist)
    return _page(
        request,
        profile,
        character_forms.TransferForm,
        transfer_duellist,
        initial={"club": profile.moving_to, "day": transfer_day(profile.duellist)},
        title="Transfer",
        lead="It takes effect once an organizer of the new club saves it too. Results stand.",
    )


@signed_in
def correct_transfer(request: HttpRequest, slug: str) -> HttpResponse:
    profile = Profile(permitted(request, Duty.ORGANIZE, Duellist, slug))
    days = [left for _, left in profile.duellist.former_clubs]
    return _page(
        request,
        profile,
        form_for(redate_transfer),
        redate_transfer,
        initial={"day": max(days, default=None)},
        title="Correct the transfer",
        lead=f"Give the day on which {profile.duellist} joined {profile.duellist.club}.",
    )


@signed_in
@require_POST
def strike(request: HttpRequest, slug: str, entry: int) -> HttpResponse:
    duellist = permitted(request, Duty.ORGANIZE, Duellist, slug)
    with refusal_as_message(request):
        characters.strike_entry(caller_of(request), duellist=duellist.id, entry=entry)
        messages.success(request, "The entry is struck out.")
    return redirect("ledgers" if duellist.club.campaign else "duellist", slug)


def _kept(request: HttpRequest, slug: str) -> Profile:
    profile = Profile(get_object_or_404(Duellist, slug=slug))
    require_keeper(caller_of(request), profile.duellist)
    return profile


def _page(
    request: HttpRequest,
    profile: Profile,
    form: Callable[..., PlainForm],
    operation: Callable[..., str],
    slips: Callable[[dict[str, Any]], list[Slip]] = lambda data: [],
    **context: Any,
) -> HttpResponse:
    duellist = profile.duellist

    def save(caller: Caller, data: dict[str, Any]) -> str:
        ask_about_slips(request, slips(data))
        operation(caller, duellist=duellist.id, **data)
        return reverse("ledgers" if "suggestions" in context else "duellist", args=[duellist.slug])

    return form_page(request, form, save, template="profiles/form.html", up=duellist, **context)
