import pytest
from django.core.management import CommandError
from django.db import connection

from duellists.models.careers import Career, ResultLine
from duellists.models.roster import Duellist
from eventlog import counters, triggers
from eventlog.database import execute
from eventlog.models import Head, Publication, StoredEvent
from eventlog.rebuilding import rebuild
from eventlog.verifying import verify
from tests import support
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing


def tamper(sql, *params):
    support.drop_triggers()
    execute(sql, params)
    triggers.install()


def test_a_sound_site_verifies(season):
    verdict = verify()
    assert (verdict.events, verdict.faults) == (StoredEvent.objects.count(), [])


@pytest.mark.parametrize(
    "column", ["payload", "type", "actor", "recorded_at", "command", "salt", "digest", "hash"]
)
def test_one_changed_byte_is_found_and_its_event_named(season, column):
    event = StoredEvent.objects.filter(type="duel.sheet_recorded").earliest("position")
    old = getattr(event, column)
    changed = old[:5] + chr(ord(old[5]) ^ 1) + old[6:]
    tamper(f"UPDATE eventlog_event SET {column} = %s WHERE position = %s", changed, event.position)
    fault = verify().faults[0]
    assert fault.startswith(f"Event {event.position} ")
    assert event.stream in fault


def test_a_byte_that_is_no_longer_text_is_named_too(season):
    invalid = "CAST(x'7bff7d' AS TEXT)" if connection.vendor == "sqlite" else "'{?}'"
    tamper(f"UPDATE eventlog_event SET payload = {invalid} WHERE position = 3")
    assert verify().faults[0].startswith("Event 3 ")


def test_a_missing_event_is_found(season):
    tamper("DELETE FROM eventlog_event WHERE position = 4")
    assert "events are missing" in verify().faults[0]


def test_a_cut_tail_is_found_by_the_counter_or_else_by_a_kept_fingerprint(season):
    kept = verify().fingerprint
    support.load("duel,duellist\nLate,Ada")
    assert verify(kept).faults == []
    later, last = verify().fingerprint, support.position()
    tail = list(StoredEvent.objects.filter(position__gt=last - 3).values_list("stream", flat=True))
    tamper("DELETE FROM eventlog_event WHERE position > %s", last - 3)
    assert f"its counter says {last}" in verify().faults[0]

    counters.advance(counters.POSITION, -3)
    Head.objects.filter(stream__in=tail).delete()
    rebuild()
    assert verify().faults == []
    assert "fingerprint" in verify(later).faults[0]


def test_a_missing_trigger_is_a_fault(season):
    support.drop_triggers()
    assert "trigger" in verify().faults[0]


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Duellist.objects.filter(name="Ada").update(name="Eve"),
        lambda: ResultLine.objects.filter(place=1).delete(),
        lambda: ResultLine.objects.filter(place=3).update(duel="nowhere"),
        lambda: Duel.objects.all().delete(),
        lambda: Standing.objects.update(points="99"),
        lambda: Standing.objects.filter(rank=1).delete(),
        lambda: Standing.objects.filter(rank=1).update(championship="nowhere"),
        lambda: (Career.objects.update(duels=0), Publication.objects.update(position=10**6)),
    ],
)
def test_a_damaged_projection_is_found_and_rebuild_mends_it(season, damage):
    handbook = support.command("handbook", "--format=csv")
    damage()
    assert verify().faults[0].endswith("Run rebuild.")
    rebuild()
    assert verify().faults == []
    assert support.table(season) == support.SEASON_TABLE
    assert support.command("handbook", "--format=csv") == handbook


def test_a_fingerprint_that_was_miscopied_is_not_taken_for_a_changed_log(season):
    kept = verify().fingerprint
    for slip in ("abc", "", kept.partition(":")[2], kept[:-1]):
        with pytest.raises(CommandError, match="not a whole fingerprint"):
            support.command("verify", f"--fingerprint={slip}")
    assert "Verified" in support.command("verify", f"--fingerprint= {kept.upper()} ")
