from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from duellists.clubs.roles import duties
from duellists.models.clubs import Duty
from eventlog.operations import Caller
from rules_engine.duel.scale import Scale
from rules_engine.duel.scenarios.registry import scenario_of, scenarios
from rules_engine.duel.staging import Staging
from tournaments.championships.scenarios import plan_scenario
from tournaments.duels.scenarios.briefings import ShownBriefing, every_brief
from tournaments.duels.scenarios.library import arenas_of
from tournaments.duels.scoring.operations import restate_scale
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.calculators.forms import QUESTIONS
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.championships import frame, visible
from website.kit.forms import Act, form_page
from website.scenarios.forms import ScenarioForm
from website.scenarios.queries import scale_in, setting_in


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "scenarios/index.html", {"briefs": every_brief()})


@require_safe
def shipped_briefing(request: HttpRequest, key: str) -> HttpResponse:
    return _briefing(request, ShownBriefing.shipped(key))


@require_safe
def planned_briefing(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    championship = visible(request, slug)
    setting = setting_in(championship, number)
    may = frame(request, championship, "")["may"]
    return _briefing(
        request,
        ShownBriefing.required(setting.scale),
        up=championship,
        setting=setting,
        edit=may["run"] and reverse("plan_scenario", args=[slug, number] if number else [slug]),
    )


@require_safe
def duel_briefing(request: HttpRequest, slug: str) -> HttpResponse:
    duel = get_object_or_404(Duel, slug=slug)
    may = duel.is_open and duties(caller_of(request), duel.club_id)["score"]
    brief = ShownBriefing.required(scale_in(duel)[0])
    return _briefing(request, brief, up=duel, edit=may and reverse("duel_scenario", args=[slug]))


def _briefing(request: HttpRequest, brief: ShownBriefing, **context: Any) -> HttpResponse:
    slugs = (name.replace("_", "-") for name in brief.scenario.calculators)
    pages = [(slug, QUESTIONS[slug].title) for slug in slugs if slug in QUESTIONS]
    context |= {"brief": brief, "calculators": pages}
    return render(request, "scenarios/briefing.html", context)


@signed_in
def plan(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    scale, stages = setting_in(championship, number).scale, championship.programme.stages

    def save(caller: Caller, data: dict[str, Any]) -> str:
        plan_scenario(caller, championship=championship.id, number=number, scale=data["scale"])
        return (
            reverse("round", args=[slug, number]) if number else reverse("programme", args=[slug])
        )

    apart = [(n, one.title) for n, one in enumerate(stages, 1) if one.setting.scale and not number]
    what = stages[number - 1].title if number else "every round with no scale of its own"
    lead = f"For {what}. Duels that have begun keep what they have."
    return _form(request, championship, scale, save, lead=lead, apart=apart)


@signed_in
def stage_duel(request: HttpRequest, slug: str) -> HttpResponse:
    duel = permitted(request, Duty.SCORE, Duel, slug)
    scale, version = scale_in(duel)

    def save(caller: Caller, data: dict[str, Any]) -> Duel:
        restate_scale(caller, duel=duel.id, **data)
        return duel

    lead = "For this duel only. It can be changed until a vehicle is fielded at full depth."
    return _form(request, duel, scale, save, lead=lead, initial={"version": version})


def _form(
    request: HttpRequest, up: Championship | Duel, scale: Scale | None, save: Act, **context: Any
) -> HttpResponse:
    """The address names another scenario, or an arena to start from."""
    staging = scale.staging if scale else None
    key = request.GET.get("scenario", staging.scenario if staging else "")
    if not (staging and staging.scenario == key):
        staging = Staging(key) if key in scenarios() else None
    used = arenas_of(up.club_id) if scenario_of(staging).describable else {}
    used = {id: one for id, one in used.items() if one.scenario == key}
    if staging and "arena" in request.GET:
        picked = used.get(request.GET["arena"], Staging())
        staging = replace(staging, arena=picked.arena, features=picked.features)
    arenas = [
        (id, one.arena, len(one.features), staging and one.features == staging.features)
        for id, one in used.items()
    ]
    return form_page(
        request,
        partial(ScenarioForm, club=up.club_id, current=scale, staging=staging),
        save,
        template="scenarios/form.html",
        title="Scenario and arena",
        up=up,
        briefs=every_brief(),
        arenas=arenas,
        **context,
    )
