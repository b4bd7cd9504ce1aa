"""Public pages, cached by the version of what they show."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial, wraps
from threading import Lock
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.db.models import Exists
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_safe

from duellists.models.clubs import unapproved_clubs
from eventlog import counters, lanes, showing, visibility
from eventlog.chain import sha256
from eventlog.database import snapshot
from eventlog.models import Counter, StaleMark
from eventlog.operations import Caller
from website.kit.audiences import Audience, alone
from website.kit.callers import caller_of

View = Callable[..., HttpResponse]
# From the slug in a page's address to the version of what it shows. None means "do not cache".
Version = Callable[[str], int | str | None]

_VISITORS = "visitors"
_LARGEST_CACHED = 512 * 1024
_DRAWING = [Lock() for _ in range(256)]


def site_version(slug: str) -> int | None:
    """The log's position, or None while any summary is behind."""
    position = Counter.objects.filter(~Exists(StaleMark.objects.all()), name=counters.POSITION)
    return position.values_list("value", flat=True).first()


def never_cached(slug: str) -> None:
    """For a page that holds the site's own address, which differs by how it was reached."""


def public_page(
    version: Version = site_version, audience: Audience = alone
) -> Callable[[View], View]:
    """Draw a page from one snapshot. Cache it for visitors and each `audience`, with an ETag."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def page(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            # Finding the account can write to its session, which a snapshot cannot.
            caller = caller_of(request)
            tag = partial(_etag, request, caller, version, audience, kwargs.get("slug", ""))
            # A hit needs no snapshot: whatever is kept under a tag was drawn from one.
            if (etag := tag()) and (response := _kept(request, etag)):
                return response
            # A table's spectators all ask at once. One draws the page, and the rest find it kept.
            with _drawing_lock(etag), snapshot():
                etag = etag and tag()
                if etag and (response := _kept(request, etag)):
                    return response
                return _keep(_revalidated(request, view(request, **kwargs)), etag)

        return page

    return decorate


def _etag(
    request: HttpRequest, caller: Caller, version_of: Version, audience_of: Audience, slug: str
) -> str | None:
    if len(get_messages(request)):
        return None
    # Neither screen may keep what it looks up here, before the page's snapshot has begun.
    with showing.as_stored(), visibility.limited(unapproved_clubs):
        audience = audience_of(caller, slug) if caller.id else _VISITORS
        if audience is None or (version := version_of(slug)) is None:
            return None
    epoch = counters.read(counters.EPOCH)
    # Some figures follow the calendar, and so change overnight with no event.
    calendar = (timezone.localdate(), settings.YEAR_OFFSET)
    address = (request.scheme, request.path, *map(request.META.get, ("HTTP_HOST", "QUERY_STRING")))
    parts = (epoch, version, calendar, address, audience, _has_session(request))
    return f'"{sha256(repr(parts).encode())[:32]}"'


def _has_session(request: HttpRequest) -> bool:
    return settings.SESSION_COOKIE_NAME in request.COOKIES


def _drawing_lock(etag: str | None) -> AbstractContextManager[object]:
    # Whoever waited here for a page that a lane is drawing would hold a reading thread.
    takes_turn = etag and not lanes.is_inside()
    return _DRAWING[hash(etag) % len(_DRAWING)] if takes_turn else nullcontext()


def _kept(request: HttpRequest, etag: str) -> HttpResponse | None:
    asks = "HTTP_IF_NONE_MATCH" in request.META
    if asks and (unchanged := get_conditional_response(request, etag=etag)):
        unchanged["ETag"] = etag
        return _revalidated(request, unchanged)
    kept = cache.get(etag)
    return HttpResponse(kept[0], headers=kept[1]) if kept else None


def _keep(response: HttpResponse, etag: str | None) -> HttpResponse:
    if etag and response.status_code == 200:
        response["ETag"] = etag
        if len(response.content) <= _LARGEST_CACHED:
            cache.set(etag, (response.content, dict(response.headers)))
    return response


def _revalidated(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    patch_vary_headers(response, ["Cookie"])
    patch_cache_control(response, no_cache=True)
    if _has_session(request):
        patch_cache_control(response, private=True)
    return response
