"""What the handler does when a client goes."""

import asyncio
import threading

import pytest
from django.http import HttpResponse

from tests.config.asgi_client import Client, handling, run
from website.push.responses import EventsResponse

pytestmark = pytest.mark.usefixtures("committing")


@pytest.mark.parametrize("reads", [True, False])
def test_an_endless_stream_is_closed_when_its_client_goes(reads):
    closed = []

    async def endless():
        try:
            yield b"first"
            await asyncio.Event().wait()
        finally:
            closed.append(True)

    async def scene():
        # Held here, so that the collector cannot be what closes it.
        response = EventsResponse(endless())
        client = Client(handling(lambda request: response), "/", reads=reads)
        await client.sent.get()
        assert (await client.sent.get())["body"] == b"first"
        client.hang_up()
        await client.served
        assert closed == [True]

    run(scene)


@pytest.mark.parametrize(("method", "done"), [("GET", ["/1"]), ("POST", ["/1", "/2"])])
def test_a_queued_read_is_dropped_when_its_client_goes_and_a_write_is_made(settings, method, done):
    settings.READING_THREADS = settings.WRITING_THREADS = 1
    begun, free, seen = threading.Event(), threading.Event(), []

    def view(request):
        begun.set()
        free.wait(30)
        seen.append(request.path)
        return HttpResponse()

    async def scene():
        handler = handling(view)
        first, second = Client(handler, "/1", method), Client(handler, "/2", method)
        await asyncio.to_thread(begun.wait, 30)
        second.hang_up()
        await asyncio.wait([second.served], timeout=30 if method == "GET" else 0.1)
        free.set()
        await asyncio.gather(first.served, second.served)
        await Client(handler, "/3", method).served
        assert seen == [*done, "/3"]

    run(scene)
