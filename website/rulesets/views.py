from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from duellists.clubs.roles import duties
from duellists.models.clubs import Duty
from eventlog.operations import Caller
from rules_engine.duel.variants.ruleset import CLASSIC, Ruleset, shipped
from tournaments.championships import house_rules
from tournaments.duels.rulesets import key_of
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit.caching import public_page
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.championships import championship_version, frame, numbered, visible
from website.kit.duel_versions import duel_version
from website.kit.forms import Act, form_page
from website.rulesets import queries
from website.rulesets.chart import odds_drawn
from website.rulesets.forms import BuildForm, RulesetPicker
from website.rulesets.words import stated


@public_page()
def presets(request: HttpRequest) -> HttpResponse:
    rows = {key: stated(one) for key, one in shipped().items()}
    return render(request, "rulesets/presets.html", {"presets": rows, "odds": odds_drawn()})


@public_page()
def preset(request: HttpRequest, key: str) -> HttpResponse:
    if key not in shipped():
        raise Http404
    context = {"stated": stated(shipped()[key]), "odds": odds_drawn()}
    return render(request, "rulesets/preset.html", context)


@public_page(duel_version)
def of_duel(request: HttpRequest, slug: str) -> HttpResponse:
    duel = get_object_or_404(Duel, slug=slug)
    scores = duel.is_open and duties(caller_of(request), duel.club_id)["score"]
    context = {**queries.duel_rules(duel), "duel": duel, "scores": scores, "odds": odds_drawn()}
    return render(request, "rulesets/duel.html", context)


@public_page(championship_version)
def of_championship(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context = {**frame(request, championship, "rules"), **queries.championship_rules(championship)}
    return render(request, "rulesets/championship.html", context | {"odds": odds_drawn()})


@signed_in
def edit_for_duel(request: HttpRequest, slug: str) -> HttpResponse:
    duel = permitted(request, Duty.SCORE, Duel, slug)
    queries.require_played(duel)

    def save(caller: Caller, data: dict[str, Any]) -> str:
        house_rules.choose_ruleset(caller, duel=duel.id, **data)
        return reverse("duel_ruleset", args=[slug])

    lead = "It can be changed until a vehicle is fielded."
    return _builder(request, duel, duel.ruleset, save, title="Ruleset", lead=lead)


@signed_in
def edit_for_championship(
    request: HttpRequest, slug: str, number: int | None = None
) -> HttpResponse:
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    programme, heat = championship.programme, request.GET.get("heat", "") if number else ""
    setting, title = programme.setting, "Ruleset"
    if number is not None:
        stage = numbered(programme.stages, number)
        setting, title = programme.setting_of(stage, heat), f"Ruleset for {heat or stage.title}"

    def save(caller: Caller, data: dict[str, Any]) -> str:
        house_rules.plan_ruleset(
            caller, championship=championship.id, number=number, heat=heat, **data
        )
        return reverse("championship_ruleset", args=[slug])

    lead = "Duels that have begun keep the ruleset that they began with."
    current = setting.ruleset or CLASSIC
    return _builder(request, championship, current, save, title=title, lead=lead, heat=heat)


def _builder(
    request: HttpRequest, up: Duel | Championship, current: Ruleset, save: Act, **context: Any
) -> HttpResponse:
    picker = RulesetPicker(up.club_id, current)
    start = picker.rulesets.get(request.GET.get("from", ""), current)
    return form_page(
        request,
        partial(BuildForm, start=start),
        save,
        template="rulesets/build.html",
        picker=picker.widget.render("from", key_of(start), {"id": "from"}),
        up=up,
        **context,
    )
