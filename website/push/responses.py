"""The responses that carry a feed: one kind for our own pages, and one for programs."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import add_never_cache_headers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from website.kit import error_pages
from website.push.feeds import Feed
from website.push.follower import FOLLOWER
from website.push.roles import RoleCheck

EVENT_STREAM = "text/event-stream"


class AnyAccept(DefaultContentNegotiation):
    """A client asks only for events, and the framework would refuse. Errors are still JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class EventsResponse(StreamingHttpResponse):
    """Django closes what this gives when the client goes, and so ends the listener at once."""

    def __init__(self, events: AsyncIterator[bytes], **options: Any) -> None:
        super().__init__(events, **options)
        self._events = events

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self._events


def page_response(request: HttpRequest, feed: Feed, role: RoleCheck | None) -> HttpResponseBase:
    """It always begins with the latest message, which is all that a page needs to resume."""
    return _response(request, _events(feed, role, None, _head_count))


def api_response(
    request: HttpRequest, feed: Feed, role: RoleCheck | None, heard: str | None
) -> HttpResponseBase:
    """`heard` is the id of a message that the program already has."""
    return _response(request, _events(feed, role, heard, _comment))


def _response(request: HttpRequest, events: AsyncIterator[bytes]) -> HttpResponseBase:
    if len(FOLLOWER) >= settings.MOST_LISTENERS:
        return error_pages.unavailable(request, "Too many people are watching live.")
    if request.method == "HEAD":
        return HttpResponse(content_type=EVENT_STREAM)
    response = EventsResponse(
        events,
        content_type=EVENT_STREAM,
        # Without this, nginx would hold each event back until it had filled a buffer.
        headers={"X-Accel-Buffering": "no"},
    )
    add_never_cache_headers(response)
    return response


async def _events(
    feed: Feed, role: RoleCheck | None, heard: str | None, heartbeat: Callable[[], bytes]
) -> AsyncIterator[bytes]:
    with FOLLOWER.listening(feed, role) as listener:
        yield heartbeat()
        while True:
            try:
                async with asyncio.timeout(settings.HEARTBEAT_SECONDS):
                    await listener.has_news.wait()
            except TimeoutError:
                yield heartbeat()
                continue
            listener.has_news.clear()
            if listener.has_ended or not (message := listener.message):
                return
            if str(message.id) != heard:
                yield b"id: %d\ndata: %b\n\n" % message
            heard = None


def _comment() -> bytes:
    """Keeps a proxy from closing a quiet feed."""
    return b":\n\n"


def _head_count() -> bytes:
    """A browser's script cannot see a comment. The count tells it how far to spread its fetches."""
    return b"event: listeners\ndata: %d\n\n" % len(FOLLOWER)
