"""The health check, and error pages."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import escape_leading_slashes
from django.views.decorators.cache import never_cache

from eventlog import counters
from eventlog.models import StaleMark
from eventlog.outages import RETRY_SECONDS, outage
from rules_engine.core.errors import Refused
from tournaments.duels.seals.queries import Sealed


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Healthy means that the database answers. The site works without its broker."""
    try:
        figures = {"position": counters.read(counters.POSITION), "stale": StaleMark.objects.count()}
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok", **figures})


def error(request: HttpRequest, status: int, code: str, title: str, text: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        kind = "server_error" if status >= 500 else "client_error"
        errors = [{"code": code, "detail": text, "attr": None}]
        return JsonResponse({"type": kind, "errors": errors}, status=status)
    context = {"title": title, "text": text}
    if status >= 500:
        # With no request, the page does not ask the database who is signed in.
        return HttpResponse(render_to_string("notice.html", context), status=status)
    return render(request, "notice.html", context, status=status)


def no_shortcuts(request: HttpRequest, rest: str) -> HttpResponse:
    raise Http404


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        text = f"The site does not answer to the name in this address. {_how_to_reach_it()}"
        return error(request, 400, "invalid", "Wrong address", text)
    text = "The address or the form holds a value that the site cannot use."
    return error(request, 400, "invalid", "Bad request", text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Sealed) and not request.path.startswith("/api/"):
        context = {"contest": exception.contest, "back": request.get_full_path()}
        return render(request, "seals/refusal.html", context, status=403)
    text = str(exception) if isinstance(exception, Refused) else "Your account cannot do that."
    return error(request, 403, "permission_denied", "Not your call", text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = str(exception) if isinstance(exception, Refused) else "There is nothing at this address."
    return error(request, 404, "not_found", "Off the map", text)


def server_error(request: HttpRequest) -> HttpResponse:
    if cause := outage(sys.exception()):
        return unavailable(request, cause)
    text = "Something went wrong here. Nothing is ever half saved, so it is safe to try again."
    return error(request, 500, "error", "Crash and burn", text)


def unavailable(request: HttpRequest, cause: str) -> HttpResponse:
    again = "send what you typed again" if request.method == "POST" else "try again"
    text = f"{cause} Nothing is lost or half saved. In a moment, reload this page to {again}."
    response = error(request, 503, "unavailable", "In the pits", text)
    response["Retry-After"] = RETRY_SECONDS
    return response


def busy(request: HttpRequest) -> HttpResponse:
    return unavailable(request, "The site is too busy.")


def lane_busy(request: HttpRequest) -> HttpResponse:
    text = (
        "The site works on downloads, past tables, charts, previews and draws one at a time, and "
        "too many are ahead of this one. Nothing was saved. Send it again in a moment."
    )
    response = error(request, 503, "busy", "In the queue", text)
    response["Retry-After"] = RETRY_SECONDS
    return response


def waiting(request: HttpRequest) -> HttpResponse:
    """For a browser whose turn in a lane has not come. The page asks again by itself."""
    page = render_to_string(
        "waiting.html", {"address": escape_leading_slashes(request.get_full_path())}
    )
    headers = {"Refresh": "1", "Retry-After": "1", "Cache-Control": "no-store"}
    return HttpResponse(page, status=503, headers=headers)


def cut_short(request: HttpRequest) -> HttpResponse:
    text = "Only part of the request arrived, so nothing was saved. Send it again."
    return error(request, 400, "incomplete", "Out of range", text)


def stalled(request: HttpRequest) -> HttpResponse:
    text = "The request stopped arriving, so nothing was saved. Send it again."
    return error(request, 408, "timeout", "Out of range", text)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    # The browser drops a secure cookie that came over plain HTTP, so no form there can work.
    plain = settings.CSRF_COOKIE_SECURE and request.headers.get("Origin", "").startswith("http:")
    if plain or reason.endswith("does not match any trusted origins."):
        cause = "The form came from an address that the site does not know as its own"
        text = f"{cause}, so nothing was saved. {_how_to_reach_it()}"
        return error(request, 403, "permission_denied", "Wrong address", text)
    text = "Nothing was saved. Go back, copy what you typed, reload the page and send it again."
    return error(request, 403, "permission_denied", "That form has expired", text)


def _how_to_reach_it() -> str:
    if settings.SITE_URL:
        return f"Open it at {settings.SITE_URL}/, which is what DUELMASTER_URL says."
    return "If you run the site, set DUELMASTER_URL to its public address and start it again."
