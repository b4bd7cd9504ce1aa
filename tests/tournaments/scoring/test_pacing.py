from django.http import HttpResponse

from eventlog import counters
from tournaments.watching import pacing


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
