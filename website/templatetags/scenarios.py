from typing import Any

from django import template

from rules_engine.championship.planned_settings import planned
from tournaments.results.models.duels import Duel

register = template.Library()


@register.simple_tag
def next_event(duel: Duel) -> dict[str, Any] | None:
    """Where to go once a round's scenario has been played: the next round, or after the last."""
    championship = duel.championship
    found = championship and planned(championship.programme, duel.heading)
    if duel.is_open or not (championship and found and found[1].staging):
        return None
    number, stages = found[0], championship.programme.stages
    if number < len(stages):
        return {"number": number + 1, "words": f"Next: {stages[number].title}"}
    return {"number": number, "words": "Totals and prizes"} if number > 1 else None
