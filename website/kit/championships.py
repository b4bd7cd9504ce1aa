"""How a championship's pages find it, and know that they are current."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from duellists.clubs.roles import duties
from eventlog.errors import NotFound
from tournaments.results.models.championships import Championship
from tournaments.results.standings.summary import STANDINGS
from website.kit.callers import caller_of

_Round = TypeVar("_Round")


def championship_version(slug: str) -> int | None:
    """Every event of its own, and every duel begun or ended, outdates its standings."""
    id = Championship._base_manager.filter(slug=slug).values_list("id", flat=True).first()
    return STANDINGS.published(id) if id else None


def visible(request: HttpRequest, slug: str) -> Championship:
    return get_object_or_404(Championship.seen_by(caller_of(request)), slug=slug)


def numbered(rounds: Sequence[_Round], number: int) -> _Round:
    """The round that an address names, counted from 1."""
    if not 1 <= number <= len(rounds):
        raise NotFound("The programme has no such round.")
    return rounds[number - 1]


def frame(request: HttpRequest, championship: Championship, tab: str) -> dict[str, Any]:
    """What `championships/base.html` needs. Nobody may `run` a closed one."""
    may = duties(caller_of(request), championship.club_id)
    may["run"] = may["organize"] and not championship.closed
    return {"championship": championship, "tab": tab, "may": may}
