from django.http import HttpResponse

from eventlog import counters
from tests.tournaments.scoring.conftest import tap
from tournaments.watching import pacing, views


def test_a_busy_room_takes_turns_and_a_quiet_one_is_not_held_back(db, monkeypatch):
    clock, pacer = [100.0], pacing.Pacer()
    monkeypatch.setattr(pacing, "monotonic", lambda: clock[0])

    def poll(address, seen, latest):
        reply = pacer.answer(address, seen, latest, lambda: HttpResponse(str(latest)))
        return reply and (reply.text or reply.status_code)

    assert [poll(f"table {n}", 1, 2) for n in range(11)] == [None] * 10 + ["2"]
    assert [poll("table 10", 1, 3), poll("table 10", 2, 3)] == ["2", 204]
    clock[0] += 1.2
    assert poll("table 10", 2, 4) == "4"
    counters.advance(counters.EPOCH)
    assert poll("table 10", 2, 4) == 204
    clock[0] += 11
    assert poll("table 10", 2, 4) is None


def test_in_a_busy_room_spectators_are_told_to_ask_less_often(client, api, final, monkeypatch):
    monkeypatch.setattr(pacing, "monotonic", lambda: 100.0)
    monkeypatch.setattr(views, "_PACER", pacer := pacing.Pacer())
    for n in range(29):
        pacer.answer(f"table {n}", 1, 2, HttpResponse)
    assert 'hx-trigger="every 1s"' in client.get("/duels/spring-final/").text

    page = client.get("/duels/spring-final/since/4/").text
    assert 'since/5/" hx-trigger="every 3s"' in page
    tap(api, 1, "ada", "kill", "bo")
    waiting = client.get("/duels/spring-final/since/5/")
    assert (waiting["HX-Retarget"], "Ada" in waiting.text) == ("#poll", False)
    assert (
        'id="poll" hidden hx-get="/duels/spring-final/since/5/" hx-trigger="every 3s"'
        in waiting.text
    )
