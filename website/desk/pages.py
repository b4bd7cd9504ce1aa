"""The page on which a ruling is drafted, previewed and confirmed."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from eventlog.errors import NotFound
from eventlog.operations import Caller
from rules_engine.duel.scale import Scale
from tournaments.duels.scoring.answers import ShownSlot
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.rulings import operations
from tournaments.rulings.protests.models import Protest
from website.desk.case import Case
from website.desk.forms import RescoreForm, RulingForm
from website.desk.play_forms import ON_PLAYS
from website.kit.callers import caller_of
from website.kit.forms import form_page

_TEMPLATE = "desk/rule.html"
_PROPOSED = "proposed_scale"


def desk_url(row: Any, verb: str = "") -> str:
    if verb:
        return reverse(f"admin:{row._meta.model_name}_rule", args=[row.pk, verb])
    return reverse(f"admin:tournaments_{row._meta.model_name}_change", args=[row.pk])


def propose_scale(request: HttpRequest, duel: Duel, scale: Scale) -> str:
    request.session[_PROPOSED] = [duel.id, msgspec.json.encode(scale).decode()]
    return _upholding(request, desk_url(duel, RescoreForm.verb))


def _upholding(request: HttpRequest, path: str) -> str:
    """The protest in hand travels in the address, so each step has to pass it on."""
    protest = request.GET.get("protest")
    return f"{path}?{urlencode({'protest': protest})}" if protest else path


def protest_in_hand(request: HttpRequest) -> Protest | None:
    if id := request.GET.get("protest"):
        return get_object_or_404(Protest.seen_by(caller_of(request)), id=id)  # type: ignore[no-any-return]
    return None


def ruling_page(
    request: HttpRequest, row: Any, kind: type[RulingForm], context: dict[str, Any]
) -> HttpResponse:
    case, protest = Case(row), protest_in_hand(request)
    back = _upholding(request, desk_url(row))
    context |= {"kind": kind, "row": row, "back": back, "protest": protest}
    context["title"] = f"{kind.label}: {row}"
    if kind in ON_PLAYS:
        context["play"] = _pick_play(case, request.GET.get("entry", ""))
    initial = {"duellist": request.GET["duellist"]} if "duellist" in request.GET else {}
    if kind is RescoreForm and request.method != "POST":
        duel, initial["scale"] = request.session.get(_PROPOSED, [None, ""])
        if duel != row.id:
            return redirect(_upholding(request, reverse("edit_scale", args=[row.slug])))

    def act(caller: Caller, data: dict[str, Any]) -> HttpResponse | str:
        form = kind(case, request.POST)
        form.full_clean()
        asked = {"scope": case.scope, "draft": form.draft(), "protest": protest and protest.id}
        if not (seen := request.POST.get("seen")):
            shown = {"form": form, "preview": operations.preview_ruling(caller, **asked)}  # type: ignore[arg-type]
            return render(request, _TEMPLATE, context | shown)
        try:
            ruling = Ruling.listed().get(number=operations.make_ruling(caller, seen=seen, **asked))  # type: ignore[arg-type]
        except operations.Moved as moved:
            shown = {"form": form, "preview": moved.preview, "moved": moved}
            return render(request, _TEMPLATE, context | shown, status=409)
        if kind is RescoreForm:
            # Or the next protest would be offered this scale again, and never the editor.
            request.session.pop(_PROPOSED, None)
        messages.success(request, f"{ruling}: {ruling.decision}.")
        return desk_url(ruling.scope)

    return form_page(
        request, partial(kind, case), act, initial=initial, template=_TEMPLATE, **context
    )


def _pick_play(case: Case, entry: str) -> ShownSlot:
    slots = case.played.timeline() if case.played else []
    case.slot = next((slot for slot in slots if str(slot.entry) == entry), None)
    if case.slot is None:
        raise NotFound("The duel has no such play. It may have been undone.")
    return DuelView(case.history).timeline([case.slot])[0]
