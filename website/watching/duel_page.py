"""The page of a duel that is scored play by play."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from duellists.clubs.roles import duties
from eventlog.operations import Caller
from rules_engine.duel.scales.words import lines_in_words, rules_in_words
from rules_engine.duel.scoring import story
from tournaments.duels.scoring.removing_plays import removing_plays_in
from tournaments.duels.scoring.shown import who_won
from tournaments.results.models.duels import Duel
from tournaments.results.projections.strikes import rulings_on
from tournaments.rulings.protests.operations import protesters
from website.kit.callers import caller_of
from website.push.feeds import Message
from website.rulesets.queries import duel_luck
from website.watching.audience import listening_as
from website.watching.chart import score_chart
from website.watching.feeds import WatchedDuel
from website.watching.history import corrections


def played_duel(request: HttpRequest, duel: Duel) -> HttpResponse:
    caller, watched = caller_of(request), WatchedDuel.of(duel)
    view, may = watched.view, duties(caller, duel.club_id)
    context = _in_play(watched, caller)
    context.update(
        listening=listening_as(caller, watched, "duel_events"),
        may_protest=protesters(caller.id, view.history.state).exists(),
        corrections=list(corrections(view.history)),
        rulings=rulings_on(view.history),
        scale_lines=lines_in_words(view.played.scale),
        scale_rules=list(rules_in_words(view.played.scale)),
        may=may,
        doubts=view.doubts() if may["score"] else [],
        held=view.held() if may["rule"] else [],
    )
    return render(request, "watching/duel.html", context)


def duel_parts(watched: WatchedDuel) -> Message:
    return watched.showing("watching/_duel_parts.html", _in_play(watched, Caller("")))


def _in_play(watched: WatchedDuel, caller: Caller) -> dict[str, Any]:
    """What a play can change."""
    view, context = watched.view, watching_context(watched)
    return context | {
        "entries": view.timeline(reversed(view.played.latest_slots(40))),
        "removals": list(removing_plays_in(watched.duel, view.played)),
        "who_won": who_won(context["standing"]),
        "outlook": view.outlook(),
        "chart": score_chart(view),
        "luck": duel_luck(caller, view),
    }


def watching_context(watched: WatchedDuel) -> dict[str, Any]:
    played = watched.view.played
    return {
        "duel": watched.duel,
        "view": watched.view,
        "played": played,
        "standing": watched.view.standing(),
        "ending": story.ENDINGS[played.closed.ending] if played.closed else "",
    }
