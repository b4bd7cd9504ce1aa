import pytest
from django.http import HttpResponse

from eventlog import counters
from tests import support
from tests.website.scoring.conftest import tap
from website.watching import pacing, views


def test_a_busy_room_takes_turns_and_a_quiet_one_is_not_held_back(db, monkeypatch):
    clock, pacer = [100.0], pacing.Pacer()
    monkeypatch.setattr(pacing, "monotonic", lambda: clock[0])

    def poll(address, seen, latest):
        reply = pacer.answer(address, seen, latest, lambda: HttpResponse(str(latest)))
        return reply and (reply.text or reply.status_code)

    assert [poll(f"table {n}", 1, 2) for n in range(11)] == [None] * 10 + ["2"]
    assert [poll("table 10", 1, 3), poll("table 10", 2, 3)] == ["2", 204]
    clock[0] += 1.2
    assert [poll("table 10", 2, latest) for latest in (4, 5, 6)] == ["4", "5", "5"]
    counters.advance(counters.EPOCH)
    assert poll("table 10", 2, 6) == 204
    clock[0] += 11
    assert poll("table 10", 2, 4) is None


@pytest.mark.parametrize(("drawing", "wait"), [(0.001, 3), (0.04, 8), (2, 12)])
def test_the_slower_a_page_is_drawn_the_longer_until_its_next_turn(db, monkeypatch, drawing, wait):
    clock, pacer = [100.0], pacing.Pacer()
    monkeypatch.setattr(pacing, "monotonic", lambda: clock[0])

    def draw():
        clock[0] += drawing
        return HttpResponse()

    for _ in range(40):
        clock[0] += 0.25
        for n in range(11):
            pacer.answer(f"table {n}", 1, int(1000 * clock[0]), draw if n == 10 else _undrawn)
    for n in range(45):
        pacer.answer(f"newcomer {n}", 1, 2, _undrawn)
    assert pacer.seconds("newcomer 44") == wait


def _undrawn():
    return HttpResponse(status=404)


def test_in_a_busy_room_spectators_are_told_when_to_ask(client, api, final, monkeypatch):
    clock = [100.0]
    monkeypatch.setattr(pacing, "monotonic", lambda: clock[0])
    monkeypatch.setattr(views, "_PACER", pacer := pacing.Pacer())
    for n in range(60):
        pacer.answer(f"table {n}", 1, 2, HttpResponse)
    assert 'hx-trigger="every 1s"' in client.get("/duels/spring-final/").text

    waiting = client.get("/duels/spring-final/since/4/")
    assert (waiting["HX-Retarget"], "Ada" in waiting.text) == ("#poll", False)
    assert (
        'id="poll" hidden hx-get="/duels/spring-final/since/4/" hx-trigger="every 3s"'
        in support.markup(waiting.text)
    )
    tap(api, 1, "ada", "kill", "bo")
    clock[0] += 3
    page = client.get("/duels/spring-final/since/4/").text
    assert ("Ada" in page, 'since/6/" hx-trigger="every 1s"' in support.markup(page)) == (
        True,
        True,
    )
