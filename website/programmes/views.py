"""The programme's page, and the forms that change it."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from duellists.models.clubs import Duty
from eventlog.operations import Caller
from rules_engine.championship.programmes.programme import Phase, PlannedRound
from tournaments.championships.operations import edit_championship
from tournaments.championships.programmes import operations
from tournaments.championships.programmes.cut_problems import cut_problems
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.championships.winnings import winnings_in
from tournaments.results.models.championships import Championship
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.championships import championship_version, frame, numbered, visible
from website.kit.forms import form_page, refusal_as_message
from website.kit.paging import page_of
from website.programmes.details import save_details
from website.programmes.diagram import diagram
from website.programmes.forms import DetailsForm, PrizesForm, SettingForm, StageForm


@public_page(championship_version)
def programme(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context = frame(request, championship, "programme")
    showing = ShownProgramme(championship, context["may"]["score"])
    context |= {"rounds": showing.rounds, "diagram": diagram(showing.rounds)}
    context["decided"] = championship.programme.prizes.options_wait and showing.flow.decided
    context["winnings"] = page_of(request, winnings_in(championship), 50, "prizes_page")
    if context["may"]["run"]:
        context["cut_problems"] = cut_problems(showing.flow)
    return render(request, "programmes/programme.html", context)


@signed_in
@require_POST
def set_phase(request: HttpRequest, slug: str, phase: Phase) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    with refusal_as_message(request):
        edit_championship(caller_of(request), championship=championship.id, phase=phase)
    return redirect("programme", slug)


@signed_in
def edit_details(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    current = championship.programme
    return form_page(
        request,
        partial(DetailsForm, club=championship.club_id, setting=current.setting),
        partial(save_details, championship),
        initial=asdict(current),
        template="programmes/details.html",
        title="Venue and entry",
        builder=reverse("edit_championship_ruleset", args=[slug]),
        up=championship,
    )


@signed_in
def edit_prizes(request: HttpRequest, slug: str) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    return form_page(
        request,
        PrizesForm,
        partial(save_details, championship),
        initial=asdict(championship.programme.prizes),
        title="Prizes",
        lead="The purse and fees are paid once it is closed, or its last round is over. "
        "Prizes hold for the whole championship, so a change also corrects its earlier duels.",
        up=championship,
    )


@signed_in
def edit_round(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    stages = championship.programme.stages
    stage = numbered(stages, number) if number is not None else PlannedRound("")
    position = number or 1 + sum(not one.final for one in stages)

    def save(caller: Caller, data: dict[str, Any]) -> str:
        if "remove" in request.POST:
            data = {"stage": None}
        operations.set_stage(caller, championship=championship.id, number=number, **data)
        return reverse("programme", args=[slug])

    return form_page(
        request,
        partial(StageForm, club=championship.club_id, setting=stage.setting),
        save,
        initial=asdict(stage) | {"position": position},
        template="programmes/stage.html",
        title=stage.title or "Add a round",
        up=championship,
        number=number,
        builder=number and reverse("edit_round_ruleset", args=[slug, number]),
    )


@signed_in
def edit_heat(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    stage, heat = numbered(championship.programme.stages, number), request.GET.get("heat", "")

    def save(caller: Caller, data: dict[str, Any]) -> str:
        operations.set_heat(caller, championship=championship.id, number=number, heat=heat, **data)
        return reverse("round", args=[slug, number])

    return form_page(
        request,
        partial(SettingForm, club=championship.club_id, setting=stage.heat_setting(heat)),
        save,
        template="programmes/setting.html",
        title=heat if heat == stage.title else f"{stage.title}: {heat}",
        lead="Whatever is left empty is as for the round.",
        builder=reverse("edit_round_ruleset", args=[slug, number])
        + f"?{urlencode({'heat': heat})}",
        up=championship,
    )
