from decimal import Decimal
from functools import partial
from typing import Any

import msgspec
import tomli_w
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from duellists.models.clubs import Duty
from eventlog import lanes, store
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from rules_engine.core.figures import plain
from rules_engine.duel.play import LEFT_ON_EXIT, spelt_out
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scales.example import NAMES, example_duel
from rules_engine.duel.scoring.checks import USUAL_METHODS
from tournaments.duels.scales.staging import for_duel
from tournaments.duels.scoring.operations import restate_scale
from tournaments.duels.scoring.shown import DuelView, worded
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.kit.callers import permitted, signed_in
from website.kit.forms import Act, form_page
from website.scales.forms import ReplaceScaleForm, ScaleForm
from website.scales.proposals import propose_scale


def _restating(request: HttpRequest, duel: Duel) -> Act:
    def restate(caller: Caller, data: dict[str, Any]) -> Duel | str:
        scale = for_duel(duel, data["scale"], data.get("keep_staging", True))
        if not duel.is_open:
            return propose_scale(request, duel, clean_scale(scale))
        restate_scale(caller, duel=duel.id, scale=scale, version=data.get("version"))
        return duel

    return restate


def _for_editing(request: HttpRequest, slug: str) -> Duel:
    """Scoring a closed duel again is a ruling."""
    duel = permitted(request, Duty.SCORE, Duel, slug)
    return duel if duel.is_open else permitted(request, Duty.RULE, Duel, slug)


@signed_in
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    duel = _for_editing(request, slug)
    view = DuelView(store.load(DUEL, duel.id))
    plays = [
        name for name in (*view.played.scoreboard.plays, *LEFT_ON_EXIT.values()) if name != "award"
    ]
    return form_page(
        request,
        partial(ScaleForm, view.played.scale),
        _restating(request, duel),
        initial={"version": view.history.version},
        template="scales/edit.html",
        duel=duel,
        uses_htmx=True,
        scenario=view.played.scoreboard.scenario.name,
        plays=map(spelt_out, plays),
        methods=map(spelt_out, USUAL_METHODS),
        **_example(view, view.played.scale),
    )


@signed_in
@require_POST
def example(request: HttpRequest, slug: str) -> HttpResponse:
    """What the form would give if it were saved. Nothing is."""
    view = DuelView(store.load(DUEL, permitted(request, Duty.SCORE, Duel, slug).id))
    form = ScaleForm(view.played.scale, request.POST)
    try:
        if not form.is_valid():
            raise Refused(str(next(iter(form.errors.values()))[0]))
        context = _example(view, clean_scale(form.cleaned_data["scale"]))
    except Refused as refusal:
        context = {"problem": refusal.problems[0].message}
    return render(request, "scales/_example.html", context)


def _example(view: DuelView, scale: Scale) -> dict[str, Any]:
    now = {placing.entrant.duellist: placing.score for placing in view.played.placings()}
    sample = example_duel(scale)
    return {
        "rescored": [
            (place, view.names[entrant.duellist], plain(now[entrant.duellist]), plain(score))
            for entrant, place, score, _ in view.played.placings(scale)
        ],
        "sample": [
            worded(sample.scoreboard, one, NAMES) for one in sample.told()[len(NAMES) - 1 :]
        ],
    }


@signed_in
def replace(request: HttpRequest, slug: str) -> HttpResponse:
    duel = _for_editing(request, slug)
    scenario = DuelView(store.load(DUEL, duel.id)).played.scoreboard.scenario.name
    return form_page(
        request,
        partial(ReplaceScaleForm, club=duel.club_id, scenario=scenario),
        _restating(request, duel),
        title="Use another scale",
        lead="Every play is scored again. The earlier score stays in the duel's history.",
        submit="Score again",
        up=duel,
    )


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    lanes.take()
    view = DuelView(store.load(DUEL, get_object_or_404(Duel, slug=slug).id))
    scale = view.played.scale
    text = tomli_w.dumps(msgspec.to_builtins(scale, builtin_types=[Decimal]))
    disposition = content_disposition_header(True, f"{slug}-scale.toml") or ""
    return HttpResponse(text, "application/toml", headers={"Content-Disposition": disposition})
