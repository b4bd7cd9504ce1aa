from decimal import Decimal
from functools import partial
from typing import Any
from zlib import crc32

import msgspec
import tomli_w
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from duellists.models.clubs import Club, Duty
from eventlog import lanes, store
from eventlog.errors import Conflict
from eventlog.operations import Caller
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scales.library import shipped, staged
from tournaments.championships.scenarios import plan_scenario
from tournaments.duels.scales.staging import for_duel, keeping_staging
from tournaments.duels.scoring.operations import restate_scale
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.kit.callers import permitted, signed_in
from website.kit.championships import numbered
from website.kit.forms import Act, form_page
from website.scales.drafts import Draft, draft_in, keep_draft
from website.scales.editor_page import editor_page, example_part
from website.scales.forms import ChooseScaleForm, ReplaceScaleForm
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
    return editor_page(
        request,
        view.played.scale,
        _restating(request, duel),
        view=view,
        initial={"version": view.history.version},
        up=duel,
        duel=duel,
        lead="Saving scores this duel again, and no other. The earlier score stays in its history.",
        example_at=reverse("scale_example", args=[slug]),
    )


@signed_in
@require_POST
def example(request: HttpRequest, slug: str) -> HttpResponse:
    view = DuelView(store.load(DUEL, permitted(request, Duty.SCORE, Duel, slug).id))
    return example_part(request, view.played.scale, view)


@signed_in
def plan(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    """The scale of a championship's programme, or of one of its rounds."""
    championship = permitted(request, Duty.ORGANIZE, Championship, slug)
    programme = championship.programme
    stage = None if number is None else numbered(programme.stages, number)
    planned = (programme.setting_of(stage) if stage else programme.setting).scale
    back = reverse("round", args=[slug, number]) if stage else reverse("programme", args=[slug])
    # A change to the rest of the programme is no conflict, so this stands for the scale alone.
    version = crc32(msgspec.json.encode(planned))

    def save(caller: Caller, data: dict[str, Any]) -> str:
        scale = staged(data["scale"], data["scale"].staging)
        if data["version"] != version and scale != planned:
            raise Conflict("Someone changed this scale after you opened it.")
        plan_scenario(caller, championship=championship.id, number=number, scale=scale)
        return back

    what = stage.title if stage else "every round with no scale of its own"
    return _before_a_duel(
        request,
        championship.club_id,
        save,
        planned=planned,
        initial={"version": version},
        up=championship,
        back=back,
        lead=f"For {what}. Duels that have begun keep what they have.",
    )


@signed_in
def edit_draft(request: HttpRequest, slug: str) -> HttpResponse:
    """The scale of the duel that this scorer is about to start."""
    club = permitted(request, Duty.SCORE, Club, slug)
    kept = draft_in(request, club.id)
    kept = kept or Draft(club.id, shipped()["kills"], reverse("start_lone_duel", args=[slug]), {})

    def save(caller: Caller, data: dict[str, Any]) -> str:
        keep_draft(request, kept._replace(scale=data["scale"]))
        return kept.back

    return _before_a_duel(
        request,
        club.id,
        save,
        draft=kept.scale,
        initial={"version": 0},
        up=club,
        back=kept.back,
        lead="For the duel that you are about to start. Later duels can copy it from that one.",
    )


def _before_a_duel(
    request: HttpRequest,
    club: str,
    save: Act,
    planned: Scale | None = None,
    draft: Scale | None = None,
    **context: Any,
) -> HttpResponse:
    """The address may name another scale to start from. The scenario stays."""
    key, current = request.GET.get("scale"), planned or draft
    chooser = ChooseScaleForm(
        {"scale": key} if key else None, club=club, planned=planned, draft=draft
    )
    scale = current or shipped()["kills"]
    if chooser.is_valid() and (chosen := chooser.cleaned_data["scale"]):
        scale = keeping_staging(current, chosen)
    if request.method == "POST" and "HX-Request" in request.headers:
        return example_part(request, scale)
    return editor_page(
        request, scale, save, chooser=chooser, example_at=request.get_full_path(), **context
    )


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
