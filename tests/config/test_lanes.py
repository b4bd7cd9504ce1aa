"""How the handler runs heavy requests. tests/security/test_heavy_routes.py says which they are."""

import asyncio
import json
import threading

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse

from config import right_of_way
from eventlog import counters, lanes
from rules_engine.core.stopping import stopping_point
from tests.config.asgi_client import Client, handling, run
from website.kit.caching import public_page

pytestmark = pytest.mark.usefixtures("committing")
BROWSER = b"text/html,application/xhtml+xml,*/*;q=0.8"


class Scene:
    """One reading thread, and a job for `/slow` that holds the visitors' lane until it is freed."""

    def __init__(self, settings):
        settings.READING_THREADS = settings.WRITING_THREADS = 1
        self.begun, self.free, self.done = threading.Event(), threading.Event(), []
        self.go_on = stopping_point
        self.handler = handling(self.view)

    def view(self, request):
        body = request.body
        if request.path == "/light":
            return HttpResponse()
        lane = lanes.Lane.OFFICIALS if request.path == "/official" else lanes.Lane.VISITORS
        lanes.take(lane, writes=body == b"write")
        if request.path == "/slow":
            self.begun.set()
            while not self.free.wait(0.005):
                self.go_on()
        self.done.append(request.path)
        return HttpResponse(body)

    async def occupy(self, *args, **options):
        slow = Client(self.handler, "/slow", *args, **options)
        await asyncio.to_thread(self.begun.wait, 30)
        return slow

    async def queue(self, path, method="GET", **options):
        """Returns once the only thread for such requests has passed it on."""
        client = Client(self.handler, path, method, **options)
        for _ in range(2):
            assert (await Client(self.handler, "/light", method).answer())[0] == 200
        return client


@pytest.fixture
def scene(settings):
    made = Scene(settings)
    yield made
    made.free.set()


def test_those_who_wait_hold_no_thread_and_are_served_in_order(scene):
    async def play():
        clients = [await scene.occupy(), *[await scene.queue(f"/{n}") for n in range(3)]]
        assert (await Client(scene.handler, "/official", "POST", body=b"x").answer())[2] == b"x"
        scene.free.set()
        assert [(await client.answer())[0] for client in clients] == [200] * 4
        assert scene.done == ["/official", "/slow", "/0", "/1", "/2"]

    run(play)


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("go_on", [stopping_point, lambda: counters.read(counters.POSITION)])
def test_work_stops_when_its_visitor_goes_whether_or_not_it_has_begun(scene, method, go_on):
    counters.create()
    scene.go_on = go_on

    async def play():
        begun, queued = await scene.occupy(method), await scene.queue("/gone", method)
        staying = await scene.queue("/staying")
        for client in (queued, begun):
            client.hang_up()
            await client.served
        assert (await staying.answer())[0] == 200
        assert scene.done == ["/staying"]

    run(play)


def test_a_write_in_a_lane_is_finished_though_its_sender_goes(scene):
    async def play():
        slow = await scene.occupy("POST", body=b"write")
        slow.hang_up()
        await asyncio.wait([slow.served], timeout=0.1)
        scene.free.set()
        await slow.served
        assert scene.done == ["/slow"]

    run(play)


def test_a_browser_is_told_that_it_is_waiting_and_keeps_its_place(scene, settings):
    async def play():
        await scene.occupy()
        settings.LANE_BROWSER_SECONDS = 0
        status, headers, page = await Client(scene.handler, "/person", accept=BROWSER).answer()
        assert (status, headers[b"Refresh"], b"<h1>In the queue" in page) == (503, b"1", True)
        settings.LANE_BROWSER_SECONDS = 30
        clients = [await scene.queue("/program"), await scene.queue("/person", accept=BROWSER)]
        scene.free.set()
        await asyncio.gather(*(client.served for client in clients))
        assert scene.done == ["/slow", "/person", "/program"]

    run(play)


@pytest.mark.parametrize("limit", ["LANE_PLACES", "LANE_SECONDS"])
def test_a_program_past_either_limit_is_told_when_to_try_again(scene, settings, limit):
    setattr(settings, limit, 0)

    async def play():
        slow = await scene.occupy()
        status, headers, body = await Client(scene.handler, "/api/file").answer()
        assert (status, json.loads(body)["errors"][0]["code"]) == (503, "busy")
        assert int(headers[b"Retry-After"]) > 0
        scene.free.set()
        await slow.served
        assert (await Client(scene.handler, "/api/file").answer())[0] == 200

    run(play)


def test_a_cached_answer_does_not_wait_and_nor_does_a_thread_for_one_being_made(scene):
    counters.create()
    cached = public_page(lambda slug: 1)(scene.view)

    def as_visitor(request):
        request.user = AnonymousUser()
        return cached(request)

    scene.handler = handling(as_visitor)

    async def play():
        await Client(scene.handler, "/file").served
        first, twin = await scene.occupy(), await scene.queue("/slow")
        assert (await Client(scene.handler, "/file").answer())[0] == 200
        scene.free.set()
        await asyncio.gather(first.served, twin.served)
        assert scene.done == ["/file", "/slow"]

    run(play)


def test_a_lane_pauses_for_writes_but_for_no_more_than_half_its_time(monkeypatch):
    now, way = [0.0], right_of_way.RightOfWay
    monkeypatch.setattr(right_of_way, "monotonic", lambda: now[0])
    monkeypatch.setattr(threading.Event, "wait", lambda _, seconds: now.append(now.pop() + seconds))

    def seconds_for_ten_of_work(lane):
        began = now[0]
        for _ in range(10_000):
            now[0] += 0.001
            lane.give_way()
        return round(now[0] - began)

    lane = way()
    with lane.writing():
        assert seconds_for_ten_of_work(lane) == 20
    assert seconds_for_ten_of_work(lane) == 10
