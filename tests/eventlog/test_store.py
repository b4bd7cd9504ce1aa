import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from duellists.clubs.operations import describe_club, found_club
from duellists.clubs.projection import CLUB
from duellists.models.clubs import Club
from eventlog import triggers
from eventlog.database import execute
from eventlog.errors import Conflict
from eventlog.models import StoredEvent
from eventlog.operations import OPERATOR, Caller, operation
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.people.clubs import ClubDescribed
from tests import support


def test_positions_and_versions_are_gapless_and_one_command_has_one_id(club, organizer):
    with pytest.raises(Refused):
        describe_club(OPERATOR, club=club.id, name="")
    describe_club(OPERATOR, club=club.id, name="Tin City")
    events = list(StoredEvent.objects.order_by("position"))
    assert [(e.position, e.version, e.type, e.actor) for e in events] == [
        (1, 1, "club.founded", organizer.pk),
        (2, 2, "club.role_granted", organizer.pk),
        (3, 3, "club.described", "operator"),
    ]
    assert events[0].command == events[1].command != events[2].command


@pytest.mark.parametrize(
    "change", ["UPDATE eventlog_event SET payload = '{}'", "DELETE FROM eventlog_event", None]
)
def test_the_database_refuses_to_change_an_event(club, change):
    wipe = "TRUNCATE eventlog_event"
    if connection.vendor == "sqlite":
        wipe = "REPLACE INTO eventlog_event SELECT * FROM eventlog_event"
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        execute(change or wipe)
    assert StoredEvent.objects.count() == 2


def test_migrating_puts_lost_triggers_back(committing):
    support.drop_triggers()
    assert triggers.missing()
    call_command("migrate", verbosity=0)
    assert triggers.missing() == []


def test_a_retry_gets_the_first_answer_and_stores_nothing(db):
    caller = Caller("operator", True, key="k")
    first = found_club(caller, name="Tin Town")
    assert found_club(caller, name="Tin Town") == first
    assert support.position() == 1
    with pytest.raises(Conflict, match="different request"):
        found_club(caller, name="Other")
    assert found_club(Caller("someone-else", key="k"), name="Tin Town") != first


def test_a_refused_command_does_not_use_up_its_key(db):
    caller = Caller("operator", True, key="k")
    with pytest.raises(Refused):
        found_club(caller, name="")
    assert Club.objects.get(id=found_club(caller, name="Tin Town")).slug == "tin-town"


def test_an_old_version_is_a_conflict(club):
    describe_club(OPERATOR, club=club.id, town="Gary", version=club.version)
    with pytest.raises(Conflict):
        describe_club(OPERATOR, club=club.id, town="Flint", version=club.version)
    assert Club.objects.get().town == "Gary"


def test_an_operation_that_forgets_to_lock_is_stopped(club):
    @operation
    def careless(writer):
        writer.save(writer.load(CLUB, club.id).add([ClubDescribed("X")]))

    with pytest.raises(RuntimeError, match="not locked"):
        careless(OPERATOR)


def test_a_stream_has_a_limit(club, monkeypatch):
    monkeypatch.setattr(limits, "STREAM_EVENTS", 2)
    with pytest.raises(Refused, match="can hold 2 events"):
        describe_club(OPERATOR, club=club.id, town="Gary")


def test_names_and_addresses_are_only_where_they_belong(season):
    support.account("mailer", email="m@example.org")
    holding = StoredEvent.objects.filter(payload__contains='"Ada"')
    assert [event.stream for event in holding] == [f"duellist:{support.duellist('Ada').id}"]
    assert not StoredEvent.objects.filter(payload__regex="olive|example.org").exists()
