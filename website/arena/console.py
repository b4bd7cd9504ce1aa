"""The referee's console. It is one page, on which at most one step's form is open."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from duellists.clubs.roles import duties
from duellists.models.clubs import Duty
from eventlog import store
from eventlog.errors import Conflict, Forbidden
from rules_engine.core.errors import Refused
from rules_engine.duel.arena.resolving import tags_in_play
from rules_engine.duel.deciding import actions
from rules_engine.duel.play import PHASES
from rules_engine.duel.scoring import story
from tournaments.duels.arena import operations
from tournaments.duels.arena.secrecy import require_referee
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.arena import forms, words
from website.arena.entry_forms import GamebookForm, RigForm
from website.arena.fielded_before import earlier
from website.arena.fielding import CharacterForm, FieldForm, offers, takes_rigs
from website.arena.grouping import grouped
from website.arena.prompts import OF_A_VEHICLE, OF_THE_ARENA, moves
from website.arena.prompts.base import Situation
from website.arena.shown import FightView, viewed
from website.kit.callers import caller_of, permitted, signed_in, unsent_form
from website.kit.forms import command_key

_SERVER_ROLLS = "server_rolls"
_LATEST = 10
_USUAL = ("speed", "maneuver", "fire", "attack")
_MOVED_ON = (
    "Someone else has just changed this duel, so that was not done. Check, and send it again."
)
_BUTTONS: dict[str, tuple[type[forms.ButtonForm], Callable[..., str]]] = {
    "drop_action": (forms.ButtonForm, operations.drop_action),
    "undo": (forms.UndoForm, operations.undo_action),
    "drop_depth": (forms.DropDepthForm, operations.drop_depth),
}


@never_cache
@signed_in
def console(request: HttpRequest, slug: str, step: str = "", who: str = "") -> HttpResponse:
    duel, posted = permitted(request, Duty.SCORE, Duel, slug), request.method == "POST"
    with viewed(duel.id, caller_of(request)) as view:
        if not duel.is_open or view.fight.dropped:
            return redirect("console" if duel.is_open else "fight", slug)
        require_referee(caller_of(request), duel)
        data = request.POST if posted else unsent_form(request)
        form = _form(request, view, duel, step, who, data) if step else None
        if form and form.is_bound and not posted:
            form.add_error(None, "You had been signed out, so this was not done. Send it again.")
        if not (form and form.is_valid()):
            return _page(request, duel, view, form)
    try:
        caller = caller_of(request, command_key(request))
        form.carry_out(caller, duel.id, request.session.get(_SERVER_ROLLS, False))
        return redirect("referee", slug)
    except Forbidden:
        raise
    except Conflict:
        form.add_error(None, _MOVED_ON)
        status = 409
    except Refused as refusal:
        for problem in refusal.problems:
            form.show(problem)
        status = 200
    with viewed(duel.id, caller_of(request)) as view:
        return _page(request, duel, view, form, status)


@signed_in
@require_POST
def set_dice(request: HttpRequest, slug: str) -> HttpResponse:
    """It is each referee's own setting, and no fact about the duel."""
    permitted(request, Duty.SCORE, Duel, slug)
    request.session[_SERVER_ROLLS] = request.POST.get("server") == "on"
    return redirect("referee", slug)


@never_cache
@require_safe
@signed_in
def since(request: HttpRequest, slug: str, version: int) -> HttpResponse:
    if store.version(DUEL, permitted(request, Duty.SCORE, Duel, slug).id) == version:
        return HttpResponse(status=204)
    return redirect("referee", slug)


def _form(
    request: HttpRequest, view: FightView, duel: Duel, step: str, slug: str, data: QueryDict | None
) -> forms.StepForm:
    duellist = next((one for one in view.duellists.values() if one.slug == slug), None)
    caller = caller_of(request)
    like, in_play = request.GET.get("like", ""), step in tags_in_play(view.arena)
    if duellist and step == "field" and words.in_rounds(view.rules):
        return GamebookForm(data, duellist, earlier(view, duellist.id, caller), like)
    if duellist and step == "field":
        fielding = CharacterForm if view.scenario.own_characters else FieldForm
        return fielding(data, view, duellist, offers(view, duel, duellist, caller))
    if duellist and step == "rig" and takes_rigs(view):
        return RigForm(data, duellist, earlier(view, duellist.id, caller), like)
    spot = _spot(view, next((who for who in view.arena.cars if view.slugs[who] == slug), ""))
    if spot.who and in_play and step in OF_A_VEHICLE:
        return forms.ActionForm(data, step, OF_A_VEHICLE[step], spot)
    if key := moves.moves_at(spot).get(step):
        prompt = moves.prompt_of(key, view.scenario.moves[key])
        return forms.ActionForm(data, "special", prompt, spot, move=key)
    if in_play and step in OF_THE_ARENA:
        return forms.ActionForm(data, step, OF_THE_ARENA[step], _spot(view))
    if step in _BUTTONS:
        shape, operation = _BUTTONS[step]
        return shape(data, operation)
    if step == "rolls":
        ask = actions.owed(view.history.state)
        return forms.RollForm(data, ask.dice if ask else 0)
    raise Http404


def _page(
    request: HttpRequest,
    duel: Duel,
    view: FightView,
    form: forms.StepForm | None,
    status: int = 200,
) -> HttpResponse:
    state, due = view.state(), view.played.ending_due
    ids = {slug: id for id, slug in view.slugs.items()}
    for car in state["vehicles"]:
        car |= _offers(_spot(view, ids[car["duellist"]]), car["may"])
    context = {
        "duel": duel,
        "polls": True,
        "form": form,
        "phases": range(1, PHASES + 1),
        "log": view.log(reversed(view.eventful[-_LATEST:])),
        "rules": view.rules,
        "takes_rigs": takes_rigs(view),
        "table": {
            tag: one.label
            for tag, one in OF_THE_ARENA.items()
            if tag in tags_in_play(view.arena) - {"next_phase"}
        },
        **grouped(state["vehicles"]),
        "table_moves": moves.buttons(_spot(view)),
        "running": bool(view.arena.present()),
        "ending_due": story.ENDINGS[due] if due else "",
        "server_rolls": request.session.get(_SERVER_ROLLS, False),
        "may": duties(caller_of(request), duel.club_id),
    }
    if owed := (state["pending"] or {}).get("owed"):
        # After a conflict, dice that were typed for one roll must not be offered for another.
        typed = isinstance(form, forms.RollForm) and status == 200
        context["dice"] = form if typed else forms.RollForm(None, owed["dice"])
        context["keys"] = _keys(owed)
    return render(request, "arena/console.html", state | context, status=status)


def _spot(view: FightView, who: str = "") -> Situation:
    return Situation(view.arena, view.names, who)


def _offers(spot: Situation, may: dict[str, bool] | None) -> dict[str, Any]:
    in_play = tags_in_play(spot.arena) if may else set()
    offered = {
        t: one.label for t, one in OF_A_VEHICLE.items() if t in in_play and one.offered(spot)
    }
    return {
        "usual": [(tag, offered.pop(tag), may[tag]) for tag in _USUAL if may and tag in offered],
        "rare": offered,
        "own_moves": moves.buttons(spot),
    }


def _keys(owed: dict[str, Any]) -> list[tuple[int, str]]:
    """One tap for each total, with what it would pick, where there are few enough."""
    if owed["options"]:
        return list(enumerate(owed["options"], 1))
    if owed["dice"] > (1 if owed["each"] else 3 if owed["verdicts"] else 2):
        return []
    return [(total, "") for total in range(owed["dice"], owed["dice"] * owed["sides"] + 1)]
