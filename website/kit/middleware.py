from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from eventlog import showing
from eventlog.errors import Forbidden, NotFound
from rules_engine.core import limits
from tournaments.careers.identity.screen import NameScreen
from website.kit.chosen_table import unheeded
from website.kit.error_pages import error, forbidden, not_found

Respond = Callable[[HttpRequest], HttpResponse]

# Every script is a file of our own, so text that slipped through as markup still cannot run.
_CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def guard_request(get_response: Respond) -> Respond:
    """Refuse an oversized body, and a NUL, which PostgreSQL cannot look up."""

    def guard(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            text = f"An upload can be {limits.UPLOAD_BYTES // 2**20} MB. Split the sheet in two."
            response = error(request, 413, "too_large", "That is too large", text)
        elif "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            response = error(request, 400, "invalid", "Bad request", "The address holds a NUL.")
        else:
            response = get_response(request)
        response.setdefault("Content-Security-Policy", _CONTENT_POLICY)
        return response

    return guard


class GuardMoments(MiddlewareMixin):
    """A route with no past view refuses to be asked for one, or the present would pass for it."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if not (request.META.get("QUERY_STRING") and (names := unheeded(request))):
            return None
        text = (
            f"This address does not take {' or '.join(names)}. For the past, ask for a "
            "championship's standings or its results.csv, or for a duel's replay."
        )
        return error(request, 400, "invalid", "No such view of the past", text)


class AnswerRefusals(MiddlewareMixin):
    """Gives a page's refusal its status. `api_errors` does the same for the API."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, NotFound):
            return not_found(request, exception)
        if isinstance(exception, Forbidden):
            return forbidden(request, exception)
        return None


def screen_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def screened(request: HttpRequest) -> HttpResponse:
        with showing.through(NameScreen()):
            return get_response(request)

    return screened
