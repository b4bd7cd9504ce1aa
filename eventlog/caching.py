"""Public pages, cached by the version of what they show."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_safe

from eventlog import counters
from eventlog.chain import sha256
from eventlog.database import snapshot
from eventlog.models import Publication, StaleMark
from eventlog.summaries import Summary

View = Callable[..., HttpResponse]
# From a view's URL arguments to the version of what it shows, or None while that is behind.
Version = Callable[..., int | None]

_LARGEST_CACHED = 512 * 1024


def site_version(**kwargs: Any) -> int | None:
    position = counters.read(counters.POSITION)
    return None if StaleMark.objects.exists() else position


def summary_version(summary: Summary, key: str) -> int | None:
    if summary.is_behind(key):
        return None
    published = Publication.objects.filter(summary=summary.name, key=key)
    return published.values_list("position", flat=True).first()


def public_page(version: Version = site_version) -> Callable[[View], View]:
    """Draw a page from one snapshot. For visitors with no session, cache it and answer ETags."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def page(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            personal = settings.SESSION_COOKIE_NAME in request.COOKIES
            if personal:
                # Finding the account can write to its session, which a snapshot cannot.
                bool(request.user.is_authenticated)
            with snapshot():
                if personal or (current := version(**kwargs)) is None:
                    response = view(request, **kwargs)
                else:
                    response = _cached(request, current, lambda: view(request, **kwargs))
            patch_vary_headers(response, ["Cookie"])
            patch_cache_control(response, no_cache=True, **{"private": True} if personal else {})
            return response

        return page

    return decorate


def _cached(request: HttpRequest, version: int, draw: Callable[[], HttpResponse]) -> HttpResponse:
    # Some figures follow the calendar, and so change overnight with no event.
    calendar = (timezone.localdate(), settings.YEAR_OFFSET)
    parts = (counters.read(counters.EPOCH), version, calendar, request.build_absolute_uri())
    etag = f'"{sha256(repr(parts).encode())[:32]}"'
    response: HttpResponse | None = get_conditional_response(request, etag=etag) or cache.get(etag)
    if response is None:
        response = draw()
        if response.status_code != 200:
            return response
        if len(response.content) <= _LARGEST_CACHED:
            cache.set(etag, response)
    response["ETag"] = etag
    return response
