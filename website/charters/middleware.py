from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from duellists.models.clubs import Duty, clubs_where, unapproved_clubs
from eventlog import visibility
from website.kit.callers import caller_of

Handler = Callable[[HttpRequest], HttpResponse]


def hide_unapproved_clubs(get_response: Handler) -> Handler:
    """To all but its officials and administrators, nothing of an unapproved club exists."""

    def answer(request: HttpRequest) -> HttpResponse:
        # Looked up late, so that a cached page costs nothing and an API token has been read.
        with visibility.limited(lambda: _hidden_from(request)):
            return get_response(request)

    return answer


def _hidden_from(request: HttpRequest) -> set[str]:
    unapproved = unapproved_clubs()
    if not unapproved or (caller := caller_of(request)).is_administrator:
        return set()
    own = clubs_where(caller.id, Duty.SCORE) if caller.id else []
    return unapproved.difference(own)
