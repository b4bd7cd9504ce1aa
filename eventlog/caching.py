"""Public pages, cached by the version of what they show."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from threading import Lock
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_safe

from eventlog import counters, showing
from eventlog.chain import sha256
from eventlog.database import execute_often, snapshot
from eventlog.summaries import Summary

View = Callable[..., HttpResponse]

# A page's version is SQL for one value: that of what it shows, or NULL while that is behind.
# It may use `asked.slug`, from the address. The ORM would cost more than the rest of a hit.
SITE_VERSION = (
    f"SELECT value FROM eventlog_counter WHERE name = '{counters.POSITION}'"
    " AND NOT EXISTS (SELECT 1 FROM eventlog_stalemark)"
)
# For a page that holds the site's own address, which differs by how it was reached.
NEVER_CACHED = "SELECT NULL"

_LARGEST_CACHED = 512 * 1024
_DRAWING = [Lock() for _ in range(256)]


def published(summary: Summary, key: str) -> str:
    """SQL for the position that a summary is as of, or NULL while behind. `key` is a column."""
    where = f"summary = '{summary.name}' AND \"key\" = {key}"
    return (
        f"(SELECT position FROM eventlog_publication WHERE {where}"
        f" AND NOT EXISTS (SELECT 1 FROM eventlog_stalemark WHERE {where}))"
    )


def public_page(version: str = SITE_VERSION) -> Callable[[View], View]:
    """Draw a page from one snapshot. For visitors with no session, cache it and answer ETags."""
    asking = (
        f"SELECT value, ({version}) FROM eventlog_counter, (SELECT CAST(%s AS TEXT) AS slug) asked"
        f" WHERE name = '{counters.EPOCH}'"
    )

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def page(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if settings.SESSION_COOKIE_NAME in request.COOKIES:
                # Finding the account can write to its session, which a snapshot cannot.
                bool(request.user.is_authenticated)
                with snapshot():
                    return _revalidated(view(request, **kwargs), private=True)
            # A hit needs no snapshot: whatever is kept under a tag was drawn from one.
            etag = _etag(request, asking, kwargs.get("slug"))
            if etag and (response := _kept(request, etag)):
                return response
            # A table's spectators all ask at once. One draws the page, and the rest find it kept.
            with _turn(etag), snapshot():
                etag = etag and _etag(request, asking, kwargs.get("slug"))
                if etag and (response := _kept(request, etag)):
                    return response
                return _keep(_revalidated(view(request, **kwargs)), etag)

        return page

    return decorate


def _etag(request: HttpRequest, asking: str, slug: str | None) -> str | None:
    if slug and (screen := showing.screen()):
        slug = screen.stored_slug(slug)
    [(epoch, version)] = execute_often(asking, [slug])
    if version is None:
        return None
    # Some figures follow the calendar, and so change overnight with no event.
    calendar = (timezone.localdate(), settings.YEAR_OFFSET)
    address = (request.scheme, request.path, *map(request.META.get, ("HTTP_HOST", "QUERY_STRING")))
    parts = (epoch, version, calendar, address)
    return f'"{sha256(repr(parts).encode())[:32]}"'


def _turn(etag: str | None) -> AbstractContextManager[object]:
    return _DRAWING[hash(etag) % len(_DRAWING)] if etag else nullcontext()


def _kept(request: HttpRequest, etag: str) -> HttpResponse | None:
    asks = "HTTP_IF_NONE_MATCH" in request.META
    if asks and (unchanged := get_conditional_response(request, etag=etag)):
        unchanged["ETag"] = etag
        return _revalidated(unchanged)
    kept = cache.get(etag)
    return HttpResponse(kept[0], headers=kept[1]) if kept else None


def _keep(response: HttpResponse, etag: str | None) -> HttpResponse:
    if etag and response.status_code == 200:
        response["ETag"] = etag
        if len(response.content) <= _LARGEST_CACHED:
            cache.set(etag, (response.content, dict(response.headers)))
    return response


def _revalidated(response: HttpResponse, **control: bool) -> HttpResponse:
    patch_vary_headers(response, ["Cookie"])
    patch_cache_control(response, no_cache=True, **control)
    return response
