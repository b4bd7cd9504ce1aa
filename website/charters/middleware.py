from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from duellists.clubs.roles import clubs_hidden_from
from eventlog import visibility
from website.kit.callers import caller_of

Handler = Callable[[HttpRequest], HttpResponse]


def hide_unapproved_clubs(get_response: Handler) -> Handler:
    def answer(request: HttpRequest) -> HttpResponse:
        # Looked up late, so that a cached page costs nothing and an API token has been read.
        with visibility.limited(lambda: clubs_hidden_from(caller_of(request))):
            return get_response(request)

    return answer
