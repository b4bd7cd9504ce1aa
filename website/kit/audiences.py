"""Being signed in is no reason to draw a page again. Those who see the same page share it."""

from collections.abc import Callable, Hashable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.http import HttpRequest

from duellists.models.clubs import ClubRole
from eventlog.operations import Caller

# From an account and the slug in a page's address, to all about that account that the page shows.
# None means that the page is theirs alone.
Audience = Callable[[Caller, str], Hashable | None]


def alone(caller: Caller, slug: str) -> None:
    """The default: a page is shared among accounts only if it says who sees the same."""


def sees_more_of(caller: Caller, club: str) -> bool:
    """An official of an unapproved club also sees its rows, wherever they turn up."""
    roles = ClubRole.objects.filter(Q(club=club) | Q(club__approved=False), account=caller.id)
    return caller.is_administrator or roles.exists()


def a_visitor() -> HttpRequest:
    """For drawing what a visitor would see, when no request has asked for it."""
    request = HttpRequest()
    request.user = AnonymousUser()
    return request
