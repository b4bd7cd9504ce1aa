"""Django's ASGI handler, on a fixed number of threads."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing, nullcontext
from contextvars import copy_context
from functools import partial
from inspect import isasyncgen
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from config.bodies import Receive, read_body
from eventlog.outages import outage
from website.kit import error_pages

Respond = Callable[[HttpRequest], HttpResponseBase]
Scope = dict[str, Any]

# A larger body waits on the disk.
_IN_MEMORY = 256 * 1024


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

    async def handle(self, scope: Any, receive: Receive, send: Any) -> None:
        respond: Respond = self.get_response
        with SpooledTemporaryFile(_IN_MEMORY) as body:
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
            answer = self._answer(scope, body, respond, send)
            if _reads(scope):
                await _while_connected(receive, answer)
            else:
                # A write that has arrived whole is carried out, even if nobody waits to hear.
                await answer

    async def _answer(self, scope: Scope, body: IO[bytes], respond: Respond, send: Any) -> None:
        with closing(await self._in_turn(scope, body, respond)) as response:
            if not isinstance(response, StreamingHttpResponse):
                await self.send_response(response, send)
                return
            if not response.is_async:
                response.block_size = self.chunk_size  # type: ignore[attr-defined]
                response.streaming_content = _part_by_part(iter(response))
            # Django closes only its own wrapper, and leaves the view's generator to the collector.
            parts = response._iterator  # type: ignore[attr-defined]
            async with aclosing(parts) if isasyncgen(parts) else nullcontext():
                await self.send_response(response, send)

    async def _in_turn(self, scope: Scope, body: IO[bytes], respond: Respond) -> HttpResponseBase:
        threads = self._readers if _reads(scope) else self._writers
        job = threads.submit(copy_context().run, self._work, scope, body, respond)
        response = asyncio.wrap_future(job)
        try:
            await asyncio.wait([response], timeout=settings.QUEUE_SECONDS)
            # Only a job that no thread has begun can be cancelled.
            if job.cancel():
                return await asyncio.to_thread(self._work, scope, body, error_pages.busy)
            return await asyncio.shield(response)
        except asyncio.CancelledError:
            if not job.cancel():
                # The thread may yet read the body, and its response may hold a file open.
                (await response).close()
            raise

    def _work(self, scope: Scope, body: IO[bytes], respond: Respond) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            return refusal if request is None else respond(request)  # type: ignore[return-value]
        finally:
            connections.close_all()


def _reads(scope: Scope) -> bool:
    return scope["method"] in ("GET", "HEAD")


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
