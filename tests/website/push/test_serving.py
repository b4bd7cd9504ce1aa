"""Streams from a real `serve`, with two web processes and no broker."""

import asyncio
import json

from benchmarks.serving import Browser

EVENTS = "/api/v1/live/final/events/"
# Enough that both processes are all but sure to have some.
LISTENERS = 12


def test_every_process_hears_every_play_resumes_and_lets_go_when_stopped(new_site):
    site = new_site(migrated=True)
    site.serve("--workers", 2)
    token = site.token()
    site.api("clubs/", {"name": "Tin Town"}, token)
    entrants = [{"name": "Ada"}, {"name": "Bo"}]
    start = {"club": "tin-town", "name": "Final", "scale": "kills", "entrants": entrants}
    site.api("live/", start, token)

    def award():
        site.api("live/final/plays/", {"play": "award", "duellist": "ada", "amount": "1"}, token)

    async def next_of(streams):
        events = await asyncio.gather(*map(anext, streams))
        assert [json.loads(one.data) for one in events] == [site.api("live/final/")] * len(streams)
        return {one.id for one in events}

    async def evening():
        streams = [Browser(site).listen(EVENTS) for _ in range(LISTENERS)]
        assert await next_of(streams) == {4}
        award()
        assert await next_of(streams) == {5}

        missed, current = (Browser(site).listen(EVENTS, heard) for heard in (4, 5))
        waiting = asyncio.ensure_future(anext(current))
        assert await next_of([missed]) == {5}
        await asyncio.wait([waiting], timeout=0.3)
        award()
        assert (await waiting).id == 6
        assert await next_of(streams) == {6}

        # A process that had to be killed would cut its streams short, which raises.
        site.web.terminate()
        assert [[event async for event in stream] for stream in streams] == [[]] * LISTENERS

    asyncio.run(asyncio.wait_for(evening(), 60))
    assert site.web.wait(60) == 0
    assert "ERROR" not in site.web.log.read_text()
