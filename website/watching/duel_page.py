"""The page of a duel that is scored play by play."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from duellists.clubs.roles import duties
from eventlog import store
from rules_engine.duel.scales.words import lines_in_words, rules_in_words
from rules_engine.duel.scoring import story
from tournaments.duels.scoring.removals import removals_in
from tournaments.duels.scoring.shown import DuelView, who_won
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.strikes import rulings_on
from tournaments.rulings.protests.operations import protesters
from website.kit.callers import caller_of
from website.rulesets.queries import duel_luck
from website.watching.chart import score_chart
from website.watching.history import corrections


def played_duel(request: HttpRequest, duel: Duel) -> HttpResponse:
    context = watching_context(duel)
    view, may = context["view"], duties(caller_of(request), duel.club_id)
    context.update(
        entries=view.timeline(reversed(view.played.latest_slots(40))),
        may_protest=protesters(caller_of(request).id, view.history.state).exists(),
        removals=list(removals_in(duel, view.played)),
        who_won=who_won(context["standing"]),
        outlook=view.outlook(),
        chart=score_chart(view),
        luck=duel_luck(caller_of(request), view),
        corrections=list(corrections(view.history)),
        rulings=rulings_on(view.history),
        may=may,
        doubts=view.doubts() if may["score"] else [],
        held=view.held() if may["rule"] else [],
    )
    return render(request, "watching/duel.html", context)


def watching_context(duel: Duel) -> dict[str, Any]:
    view = DuelView(store.load(DUEL, duel.id))
    played = view.played
    return {
        "duel": duel,
        "view": view,
        "played": played,
        "standing": view.standing(),
        "ending": story.ENDINGS[played.closed.ending] if played.closed else "",
        "scale_lines": lines_in_words(played.scale),
        "scale_rules": list(rules_in_words(played.scale)),
        "polls": True,
    }
