from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from duellists.clubs.roles import Duty, duties
from duellists.roster.veil import Veil
from duellists.web.callers import caller_of, permitted, signed_in
from duellists.web.forms import Act, form_page
from eventlog import store
from eventlog.caching import public_page
from eventlog.operations import Caller
from rules_engine.variants.ruleset import CLASSIC, Ruleset, shipped
from tournaments.championships.finding import championship_version, frame, visible
from tournaments.championships.models import Championship
from tournaments.duels.models import Duel
from tournaments.duels.projection import DUEL
from tournaments.duels.versions import duel_version
from tournaments.rulesets import operations
from tournaments.rulesets.chart import odds_drawn
from tournaments.rulesets.forms import BuildForm, RulesetPicker
from tournaments.rulesets.library import key_of, parts_of
from tournaments.rulesets.words import stated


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
    duel = _played(get_object_or_404(Duel, slug=slug))
    with store.recalled(DUEL, duel.id) as history:
        fielded = history.state.fight is not None
        veil = Veil.in_club(duel.club_id, *history.state.entrants)
    scores = duties(caller_of(request), duel.club_id)["score"]
    context = {
        **{"duel": duel, "stated": stated(duel.ruleset, veil), "odds": odds_drawn()},
        "house_rules": veil(duel.house_rules),
        "settled": fielded or not duel.is_open,
        "scores": scores and duel.is_open,
    }
    return render(request, "rulesets/duel.html", context)


@public_page(championship_version)
def of_championship(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context, veil = frame(request, championship, "rules"), Veil.of(championship)
    whole, *parts = parts_of(championship.programme)
    context |= {
        "stated": stated(whole.setting.ruleset or CLASSIC, veil),
        "house_rules": veil(whole.setting.house_rules),
        "parts": [
            (part, own.ruleset and stated(own.ruleset, veil), veil(own.house_rules))
            for part in parts
            if (own := part.setting).ruleset or own.house_rules
        ],
        "odds": odds_drawn(),
    }
    return render(request, "rulesets/championship.html", context)


@signed_in
def edit_for_duel(request: HttpRequest, slug: str) -> HttpResponse:
    duel = _played(permitted(request, Duty.SCORE, Duel, slug))

    def save(caller: Caller, data: dict[str, Any]) -> str:
        operations.choose_ruleset(caller, duel=duel.id, **data)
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
        if not 1 <= number <= len(programme.stages):
            raise Http404
        stage = programme.stages[number - 1]
        setting, title = programme.setting_of(stage, heat), f"Ruleset for {heat or stage.title}"

    def save(caller: Caller, data: dict[str, Any]) -> str:
        where = {"championship": championship.id, "number": number, "heat": heat}
        operations.plan_ruleset(caller, **where, **data)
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


def _played(duel: Duel) -> Duel:
    """A sheet does not say by what rules its duel was fought."""
    if not duel.scale_name:
        raise Http404
    return duel
