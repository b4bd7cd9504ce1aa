"""Django's ASGI handler, on a fixed number of threads."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import copy_context
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from config.bodies import Receive, read_body
from config.lane_queue import LaneQueue
from config.right_of_way import RightOfWay
from eventlog import lanes
from eventlog.outages import outage
from website.kit import error_pages

Respond = Callable[[HttpRequest], HttpResponseBase]
Scope = dict[str, Any]

# A larger body waits on the disk.
_IN_MEMORY = 256 * 1024


class _Body(SpooledTemporaryFile[bytes]):
    """Django closes a body that it has read, and a request that moves to a lane reads it again."""

    def close(self) -> None:
        """It is closed when its `with` block ends."""


class Handler(ASGIHandler):
    """A request holds a thread and a connection only while Django is working on it.

    Django's own handler starts a thread for every request, however many there are, and keeps it
    until the client has taken the response.
    """

    def __init__(self) -> None:
        # The views are synchronous. So is the middleware, or each layer would change threads twice.
        self.load_middleware(is_async=False)
        # Apart, so that a play never queues behind spectators, nor a page behind a write lock.
        self._readers = ThreadPoolExecutor(settings.READING_THREADS, "reading")
        self._writers = ThreadPoolExecutor(settings.WRITING_THREADS, "writing")
        self._lanes = {lane: LaneQueue(lane.value) for lane in lanes.Lane}
        self._right_of_way = RightOfWay()

    async def handle(self, scope: Any, receive: Receive, send: Any) -> None:
        respond: Respond = self.get_response
        with _Body(_IN_MEMORY) as body:
            try:
                scope = _with_length(scope, await read_body(scope, receive, body))
            except RequestAborted:
                respond = error_pages.cut_short
            except TimeoutError:
                respond = error_pages.stalled
            except OSError as error:
                if not (cause := outage(error)):
                    raise
                respond = partial(error_pages.unavailable, cause=cause)
            # A write that has arrived whole is carried out, even if nobody waits to hear.
            try:
                make = self._read if _reads(scope) else self._write
                answer = self._answer(partial(make, scope, body, respond), send)
                await (_while_connected(receive, answer) if _reads(scope) else answer)
                return
            except lanes.LaneNeeded as needed:
                lane, writes = needed.lane, needed.writes
            answer = self._answer(partial(self._in_lane, scope, body, lane), send)
            await (answer if writes else _while_connected(receive, answer))

    async def _answer(self, make: Callable[[], Awaitable[HttpResponseBase]], send: Any) -> None:
        with closing(await make()) as response:
            if isinstance(response, StreamingHttpResponse) and not response.is_async:
                response.block_size = self.chunk_size  # type: ignore[attr-defined]
                response.streaming_content = _part_by_part(iter(response))
            await self.send_response(response, send)

    async def _read(self, scope: Scope, body: IO[bytes], respond: Respond) -> HttpResponseBase:
        return await self._in_turn(self._readers, scope, body, respond)

    async def _write(self, scope: Scope, body: IO[bytes], respond: Respond) -> HttpResponseBase:
        with self._right_of_way.writing():
            return await self._in_turn(self._writers, scope, body, respond)

    async def _in_turn(
        self, threads: ThreadPoolExecutor, scope: Scope, body: IO[bytes], respond: Respond
    ) -> HttpResponseBase:
        work = lanes.diverting()(self._work)
        job = threads.submit(copy_context().run, work, scope, body, respond)
        response = asyncio.wrap_future(job)
        try:
            await asyncio.wait([response], timeout=settings.QUEUE_SECONDS)
            # Only a job that no thread has begun can be cancelled.
            if job.cancel():
                return await asyncio.to_thread(self._work, scope, body, error_pages.busy)
            return await asyncio.shield(response)
        except asyncio.CancelledError:
            if not job.cancel():
                await _discard(response)
            raise

    async def _in_lane(self, scope: Scope, body: IO[bytes], lane: lanes.Lane) -> HttpResponseBase:
        """A browser is soon told that it is waiting. A program just waits for its turn."""
        queue = self._lanes[lane]
        refusal, seconds = error_pages.lane_busy, settings.LANE_SECONDS
        if _is_browsing(scope):
            refusal, seconds = error_pages.waiting, settings.LANE_BROWSER_SECONDS
        if not await queue.enter((scope["path"], scope.get("query_string")), seconds):
            return await asyncio.to_thread(self._work, scope, body, refusal)
        abandoned = threading.Event()
        give_way = self._right_of_way.give_way if lane is lanes.Lane.VISITORS else None
        work = lanes.inside(abandoned, give_way)(self._work)
        job = queue.thread.submit(copy_context().run, work, scope, body, self.get_response)
        response = asyncio.wrap_future(job)
        try:
            return await asyncio.shield(response)
        except asyncio.CancelledError:
            abandoned.set()
            await _discard(response)
            raise
        finally:
            queue.leave()

    def _work(self, scope: Scope, body: IO[bytes], respond: Respond) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        body.seek(0)
        try:
            request, refusal = self.create_request(scope, body)
            return refusal if request is None else respond(request)  # type: ignore[return-value]
        finally:
            close_old_connections()


def _reads(scope: Scope) -> bool:
    return scope["method"] in ("GET", "HEAD")


def _is_browsing(scope: Scope) -> bool:
    """Some programs ask for HTML. Only a browser that is opening a page asks for XHTML."""
    accepted = dict(scope["headers"]).get(b"accept", b"")
    return _reads(scope) and b"xhtml" in accepted and not scope["path"].startswith("/api/")


async def _discard(response: Awaitable[HttpResponseBase]) -> None:
    """Wait for a job's thread, which may yet read the body. Its response may hold a file open."""
    with suppress(lanes.LaneNeeded, lanes.Abandoned):
        (await response).close()


async def _while_connected(receive: Receive, answer: Coroutine[Any, Any, None]) -> None:
    """Run `answer`, and cancel it if the client goes first."""

    async def listen() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        answering.cancel()

    answering = asyncio.create_task(answer)
    listening = asyncio.create_task(listen())
    try:
        await asyncio.wait([answering])
    finally:
        listening.cancel()
        answering.cancel()
    if not answering.cancelled():
        answering.result()


def _with_length(scope: Scope, length: int) -> Scope:
    """A chunked request states no length, which Django and DRF would take to mean no body."""
    headers = [header for header in scope["headers"] if header[0] != b"content-length"]
    return scope | {"headers": [*headers, (b"content-length", b"%d" % length)]}


async def _part_by_part(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would read a whole file into memory before it sent any."""
    while (part := await asyncio.to_thread(next, parts, None)) is not None:
        yield part
