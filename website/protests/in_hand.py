"""The protest that a referee is about to uphold. It travels in the address, from page to page."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.rulings.protests.models import Protest
from website.kit.callers import caller_of


def protest_in_hand(request: HttpRequest) -> Protest | None:
    if not (id := request.GET.get("protest")):
        return None
    protest: Protest = get_object_or_404(Protest.seen_by(caller_of(request)), id=id)
    return protest


def keeping_protest(request: HttpRequest, path: str) -> str:
    protest = request.GET.get("protest")
    return f"{path}?{urlencode({'protest': protest})}" if protest else path
