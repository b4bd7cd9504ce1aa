"""The feeds that a duel's public pages listen to."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from tournaments.results.models.duels import Duel
from website.push.feeds import Message
from website.push.responses import page_response
from website.push.roles import by_session, role_check
from website.watching.feeds import WatchedDuel, duel_feed


@require_safe
def events(
    request: HttpRequest, slug: str, draw: Callable[[WatchedDuel], Message]
) -> HttpResponseBase:
    duel = get_object_or_404(Duel, slug=slug)
    role = role_check(by_session(request), duel.club_id)
    return page_response(request, duel_feed(duel, draw), role)
