"""The page on which a ruling is drafted, previewed and confirmed."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from duellists.models.aliases import profile_among
from eventlog.errors import NotFound
from eventlog.operations import Caller
from rules_engine.duel.rulings.on_plays import OnPlay
from rules_engine.duel.rulings.on_results import Rescored
from rules_engine.duel.rulings.ruling import Ruling
from tournaments.duels.scoring.answers import ShownSlot
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.models.rulings import Ruling as RulingRow
from tournaments.rulings import operations
from website.desk.case import DeskCase
from website.desk.forms import RulingForm
from website.kit.forms import form_page
from website.protests.in_hand import keeping_protest, protest_in_hand
from website.scales.proposals import forget_proposal, proposed_scale

_TEMPLATE = "desk/rule.html"


def desk_url(row: Any, verb: str = "") -> str:
    if verb:
        return reverse(f"admin:{row._meta.model_name}_rule", args=[row.pk, verb])
    return reverse(f"admin:tournaments_{row._meta.model_name}_change", args=[row.pk])


def ruling_page(
    request: HttpRequest, row: Any, kind: type[Ruling], context: dict[str, Any]
) -> HttpResponse:
    case, protest = DeskCase(row), protest_in_hand(request)
    button, back = kind.button(case.scope.level), keeping_protest(request, desk_url(row))
    context |= {"button": button, "row": row, "back": back, "protest": protest}
    context["title"] = f"{button.label}: {row}"
    if issubclass(kind, OnPlay):
        context["play"] = _pick_play(case, request.GET.get("entry", ""))
    initial: dict[str, str] = {}
    if "duellist" in request.GET:
        initial["duellist"] = profile_among(request.GET["duellist"], dict(case.people))
    if kind is Rescored and request.method != "POST":
        initial["scale"] = proposed_scale(request, row)
        if not initial["scale"]:
            return redirect(keeping_protest(request, reverse("edit_scale", args=[row.slug])))

    def act(caller: Caller, data: dict[str, Any]) -> HttpResponse | str:
        form = RulingForm(kind, case, request.POST)
        form.full_clean()
        scope, draft, upholds = case.scope, form.draft(), protest.id if protest else None
        if not (seen := request.POST.get("seen")):
            preview = operations.preview_ruling(caller, scope=scope, draft=draft, protest=upholds)
            return render(request, _TEMPLATE, context | {"form": form, "preview": preview})
        try:
            number = operations.make_ruling(
                caller, scope=scope, draft=draft, protest=upholds, seen=seen
            )
        except operations.PreviewOutdated as moved:
            shown = {"form": form, "preview": moved.preview, "moved": moved}
            return render(request, _TEMPLATE, context | shown, status=409)
        if kind is Rescored:
            # Or the next protest would be offered this scale again, and never the editor.
            forget_proposal(request)
        ruling = RulingRow.listed().get(number=number)
        messages.success(request, _made(ruling))
        return desk_url(ruling.scope)

    make_form = partial(RulingForm, kind, case)
    return form_page(request, make_form, act, initial=initial, template=_TEMPLATE, **context)


def _made(ruling: RulingRow) -> str:
    made, championship = f"{ruling}: {ruling.decision}.", ruling.championship
    return (
        f"{made} {championship} is closed again." if championship and championship.closed else made
    )


def _pick_play(case: DeskCase, entry: str) -> ShownSlot:
    slots = case.played.timeline() if case.played else []
    case.slot = next((slot for slot in slots if str(slot.entry) == entry), None)
    if case.slot is None:
        raise NotFound("The duel has no such play. It may have been undone.")
    return DuelView(case.history).timeline([case.slot])[0]
