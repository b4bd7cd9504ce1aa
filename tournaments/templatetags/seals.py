from typing import Any

from django import template

from duellists.web.callers import caller_of
from tournaments.championships.models import Championship
from tournaments.duels.models import Duel
from tournaments.seals.contests import Contest
from tournaments.seals.queries import Seals, unsealings_in

register = template.Library()


@register.inclusion_tag("seals/_notes.html", takes_context=True)
def seal_notes(
    context: template.Context, row: Championship | Duel, official: bool = False
) -> dict[str, Any]:
    """Tells everyone who has unsealed, and an `official` that designs are sealed from them."""
    contest, request = Contest.of(row), context["request"]
    unsealings = list(unsealings_in(contest))
    return {
        "contest": contest,
        "looking": dict.fromkeys(one.duellist for one in unsealings if not one.sealed_at),
        "looked": dict.fromkeys(one.duellist for one in unsealings),
        "is_sealed": official and Seals(caller_of(request)).is_sealed(contest),
        "back": request.path,
    }
