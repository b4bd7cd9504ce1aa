"""Tells a standings page that its table has been worked out again. The page then fetches it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_safe

from eventlog import counters
from eventlog.following import Changes
from eventlog.streams import Mark
from tournaments.results.models.championships import Championship
from tournaments.results.standings.summary import STANDINGS
from website.kit.championships import visible
from website.push.feeds import Feed, Listening, Message, page_message
from website.push.responses import page_response
from website.push.roles import by_session, role_check


@dataclass(frozen=True)
class StandingsTopic:
    championship: str
    club: str
    streams: tuple[str, ...] = ()

    @property
    def summaries(self) -> list[Mark]:
        return [STANDINGS.mark(self.championship)]

    def load(self, earlier: str | None, changes: Changes) -> str:
        return self.championship


def listening(championship: Championship) -> Listening:
    address = reverse("standings_events", args=[championship.slug])
    return Listening(address, *_state(championship.id))


@require_safe
def events(request: HttpRequest, slug: str) -> HttpResponseBase:
    championship = visible(request, slug)
    feed = Feed(StandingsTopic(championship.id, championship.club_id), _as_notice)
    return page_response(request, feed, role_check(by_session(request), championship.club_id))


def _as_notice(championship: str) -> Message:
    return page_message(*_state(championship))


def _state(championship: str) -> tuple[str, int]:
    """A table that is behind counts as older than any other, so nobody is sent to fetch one."""
    return str(counters.read(counters.EPOCH)), STANDINGS.published(championship) or 0
