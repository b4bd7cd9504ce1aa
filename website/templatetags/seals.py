from typing import Any

from django import template

from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals, unsealings_in
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from website.kit.callers import caller_of

register = template.Library()


@register.inclusion_tag("seals/_notes.html", takes_context=True)
def seal_notes(
    context: template.Context, row: Championship | Duel, official: bool = False
) -> dict[str, Any]:
    """Tells everyone who has unsealed, and an `official` that designs are sealed from them."""
    contest, request = SealedContest.of(row), context["request"]
    unsealings = list(unsealings_in(contest))
    return {
        "contest": contest,
        "looking": dict.fromkeys(one.duellist for one in unsealings if not one.sealed_at),
        "looked": dict.fromkeys(one.duellist for one in unsealings),
        "is_sealed": official and Seals(caller_of(request)).is_sealed(contest),
        "back": request.path,
    }
