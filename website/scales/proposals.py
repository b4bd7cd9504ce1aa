"""A new scale for a closed duel, kept in the session on its way from the editor to the desk."""

import msgspec
from django.http import HttpRequest
from django.urls import reverse

from rules_engine.duel.rulings.on_results import Rescored
from rules_engine.duel.scale import Scale
from tournaments.results.models.duels import Duel
from website.protests.in_hand import keeping_protest

_KEY = "proposed_scale"


def propose_scale(request: HttpRequest, duel: Duel, scale: Scale) -> str:
    """Answers with the address of the ruling's page."""
    request.session[_KEY] = [duel.id, msgspec.json.encode(scale).decode()]
    page = reverse("admin:duel_rule", args=[duel.id, Rescored.BUTTON.verb])
    return keeping_protest(request, page)


def proposed_scale(request: HttpRequest, duel: Duel) -> str:
    """As JSON. Empty if none is proposed for this duel."""
    proposed_for, scale = request.session.get(_KEY, [None, ""])
    return str(scale) if proposed_for == duel.id else ""


def forget_proposal(request: HttpRequest) -> None:
    request.session.pop(_KEY, None)
