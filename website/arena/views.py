from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from duellists.clubs.roles import duties
from eventlog.errors import NotFound
from tournaments.duels.arena.secrecy import is_revealed, require_referee, vehicle_access
from tournaments.results.models.duels import Duel
from website.arena import words
from website.arena.grouping import grouped
from website.arena.shown import FightView, viewed
from website.arena.shown_log import FightLog
from website.arena.shown_state import state_of
from website.kit.audiences import a_visitor
from website.kit.caching import public_page
from website.kit.callers import caller_of, signed_in
from website.kit.duel_versions import duel_version
from website.kit.paging import page_of
from website.push.feeds import Message
from website.watching.audience import listening_as, spectator
from website.watching.feeds import WatchedDuel


@public_page(duel_version, spectator)
def fight(request: HttpRequest, slug: str) -> HttpResponse:
    """The view from the stands, with as much more as this viewer may see."""
    duel = get_object_or_404(Duel.objects.select_related("championship"), slug=slug)
    watched = WatchedDuel.of(duel)
    context = _stands(request, watched)
    if context["view"].under_way and context["page"].number == 1:
        context["listening"] = listening_as(caller_of(request), watched, "fight_events")
    return render(request, "arena/fight.html", context)


def stands(watched: WatchedDuel) -> Message:
    visitor = a_visitor()
    return watched.showing("arena/_stands.html", _stands(visitor, watched) | {"request": visitor})


def _stands(request: HttpRequest, watched: WatchedDuel) -> dict[str, Any]:
    caller, history = caller_of(request), watched.view.history
    view = FightView(history, vehicle_access(caller, history))
    _require_fight(view)
    log = FightLog(view)
    latest_first = list(log.eventful())
    page = page_of(request, latest_first if view.under_way else latest_first[::-1], 60)
    state = state_of(log)
    return {
        **state,
        **grouped(state["vehicles"]),
        "duel": watched.duel,
        "view": view,
        "rules": view.rules,
        "played": view.played,
        "page": page,
        "log": log.rows(page),
        "revealed": is_revealed(history.state),
        "may": duties(caller, watched.duel.club_id),
    }


@never_cache
@signed_in
def audit(request: HttpRequest, slug: str) -> HttpResponse:
    duel = get_object_or_404(Duel, slug=slug)
    require_referee(caller_of(request), duel)
    view = viewed(duel.id, caller_of(request))
    _require_fight(view)
    context = {
        "duel": duel,
        "log": FightLog(view).differences(view.fight.audit()),
        "rounds": words.in_rounds(view.rules),
    }
    return render(request, "arena/audit.html", context)


def _require_fight(view: FightView) -> None:
    if not view.history.state.fight:
        raise NotFound("No vehicle has been fielded in this duel.")
