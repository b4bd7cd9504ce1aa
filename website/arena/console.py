"""The referee's console. It is one page, on which at most one step's form is open."""

from collections.abc import Callable
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from duellists.clubs.roles import duties
from duellists.models.clubs import Duty
from eventlog.errors import Conflict, Forbidden
from rules_engine.core.errors import Refused
from rules_engine.duel.arena.registry import kinds_in_play
from rules_engine.duel.arena.scenario_moves import SPECIAL
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.deciding import actions
from rules_engine.duel.play import PHASES
from rules_engine.duel.scoring import story
from tournaments.duels.arena import operations
from tournaments.duels.arena.secrecy import require_referee
from tournaments.results.models.duels import Duel
from website.arena import forms, words
from website.arena.answers import FightCar, OwedRoll
from website.arena.entry_forms import GamebookForm, RigForm
from website.arena.fielded_before import earlier
from website.arena.fielding import CharacterForm, FieldForm, offers, takes_rigs
from website.arena.grouping import grouped
from website.arena.prompts import moves
from website.arena.shown import FightView, viewed
from website.arena.shown_log import FightLog
from website.arena.shown_state import state_of
from website.kit.callers import caller_of, permitted, signed_in, unsent_form
from website.kit.forms import command_key

_SERVER_ROLLS = "server_rolls"
_LATEST = 10
_MOVED_ON = (
    "Someone else has just changed this duel, so that was not done. Check, and send it again."
)
_BUTTONS: dict[str, tuple[type[forms.ButtonForm], Callable[..., str]]] = {
    "drop_action": (forms.ButtonForm, operations.drop_action),
    "undo": (forms.UndoForm, operations.undo_action),
    "drop_depth": (forms.DropDepthForm, operations.drop_depth),
}


class CarOnConsole(FightCar):
    # Each action's tag, its label, and whether it is open now.
    usual: list[tuple[str, str, bool]]
    rare: dict[str, str]
    own_moves: list[moves.Button]


@never_cache
@signed_in
def console(request: HttpRequest, slug: str, step: str = "", who: str = "") -> HttpResponse:
    duel, posted = permitted(request, Duty.SCORE, Duel, slug), request.method == "POST"
    view = viewed(duel.id, caller_of(request))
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
    view = viewed(duel.id, caller_of(request))
    return _page(request, duel, view, form, status)


@signed_in
@require_POST
def set_dice(request: HttpRequest, slug: str) -> HttpResponse:
    """It is each referee's own setting, and no fact about the duel."""
    permitted(request, Duty.SCORE, Duel, slug)
    request.session[_SERVER_ROLLS] = request.POST.get("server") == "on"
    return redirect("referee", slug)


def _form(
    request: HttpRequest, view: FightView, duel: Duel, step: str, slug: str, data: QueryDict | None
) -> forms.StepForm:
    duellist = next(
        (one for one in view.duellists.values() if slug in (one.slug, one.own_slug)), None
    )
    caller = caller_of(request)
    like = request.GET.get("like", "")
    if duellist and step == "field" and words.in_rounds(view.rules):
        return GamebookForm(data, duellist, earlier(view, duellist.id, caller), like)
    if duellist and step == "field":
        fielding = CharacterForm if view.scenario.own_characters else FieldForm
        return fielding(data, view, duellist, offers(view, duel, duellist, caller))
    if duellist and step == "rig" and takes_rigs(view):
        return RigForm(data, duellist, earlier(view, duellist.id, caller), like)
    who = next((who for who in view.arena.cars if view.slugs[who] == slug), "")
    if form := _action_form(view, step, who, data):
        return form
    if step in _BUTTONS:
        shape, operation = _BUTTONS[step]
        return shape(data, operation)
    if step == "rolls":
        ask = actions.owed(view.history.state)
        return forms.RollForm(data, ask.dice if ask else 0)
    raise Http404


def _action_form(
    view: FightView, step: str, who: str, data: QueryDict | None
) -> forms.ActionForm | None:
    situation = view.situation(who)
    if move := moves.moves_at(situation).get(step):
        return forms.ActionForm(data, SPECIAL, situation, move)
    kind = kinds_in_play(view.rules).get(step)
    if kind is None or kind is SPECIAL:
        return None
    if not kind.has_actor:
        return forms.ActionForm(data, kind, view.situation())
    return forms.ActionForm(data, kind, situation) if who else None


def _page(
    request: HttpRequest,
    duel: Duel,
    view: FightView,
    form: forms.StepForm | None,
    status: int = 200,
) -> HttpResponse:
    log, due = FightLog(view), view.played.ending_due
    state = state_of(log)
    ids = {slug: id for id, slug in view.slugs.items()}
    cars = [_with_buttons(car, view.situation(ids[car["duellist"]])) for car in state["vehicles"]]
    context = {
        **state,
        "duel": duel,
        "uses_htmx": True,
        "form": form,
        "phases": range(1, PHASES + 1),
        "log": log.rows(islice(log.eventful(), _LATEST)),
        "rules": view.rules,
        "takes_rigs": takes_rigs(view),
        "table": _offered(view.situation()),
        **grouped(cars),
        "table_moves": moves.buttons(view.situation()),
        "running": bool(view.arena.present()),
        "ending_due": story.ENDINGS[due] if due else "",
        "server_rolls": request.session.get(_SERVER_ROLLS, False),
        "may": duties(caller_of(request), duel.club_id),
    }
    if state["pending"] and (owed := state["pending"]["owed"]):
        # After a conflict, dice that were typed for one roll must not be offered for another.
        typed = isinstance(form, forms.RollForm) and status == 200
        context["dice"] = form if typed else forms.RollForm(None, owed["dice"])
        context["keys"] = _keys(owed)
    return render(request, "arena/console.html", context, status=status)


def _offered(situation: Situation) -> dict[str, str]:
    """The labels of a vehicle's actions, or else of the table's, by tag."""
    return {
        tag: kind.label
        for tag, kind in kinds_in_play(situation.arena.rules).items()
        if kind.has_actor == bool(situation.who) and kind.offered(situation)
    }


def _with_buttons(car: FightCar, situation: Situation) -> CarOnConsole:
    """The usual actions are those that `may` reports on."""
    may = car["may"] or {}
    offered = _offered(situation) if may else {}
    return CarOnConsole(
        **car,
        usual=[(tag, offered[tag], is_open) for tag, is_open in may.items() if tag in offered],
        rare={tag: label for tag, label in offered.items() if tag not in may},
        own_moves=moves.buttons(situation),
    )


def _keys(owed: OwedRoll) -> list[tuple[int, str]]:
    """One tap for each total, with what it would pick, where there are few enough."""
    if owed["options"]:
        return list(enumerate(owed["options"], 1))
    most_dice = 2 if owed["chance"] is None else 3
    if owed["dice"] > (1 if owed["each"] else most_dice):
        return []
    return [(total, "") for total in range(owed["dice"], owed["dice"] * owed["sides"] + 1)]
