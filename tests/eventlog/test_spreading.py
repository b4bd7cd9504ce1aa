"""`rebuild` and `verify` in shares: beside writers, on other cores, and on a real worker."""

import multiprocessing
import os
import signal
import threading
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError
from django.db import connection
from redis import Redis

from config.celery import app
from duellists.clubs.operations import describe_club
from duellists.models.careers import Career, ResultLine
from eventlog import child_processes, process_locks, rebuilding, summaries, verifying
from eventlog.database import snapshot
from eventlog.models import StaleMark
from eventlog.operations import OPERATOR
from eventlog.progress import unwatched
from eventlog.rebuilding import RebuildStreams, RebuildSummary, rebuild
from eventlog.spreading import catching_up, on_workers, shares
from eventlog.spreading.on_cores import Cores
from eventlog.spreading.shares import Share, attempt
from eventlog.spreading.spreader import Spreader, spreading
from eventlog.verifying import CheckEvents, CheckStreams, CheckSummary, verify
from tests import support
from tests.conftest import program
from tests.eventlog.test_verifying import tamper
from tests.processes import RedisServer, Site, children, eventually
from tournaments.results.models.standings import Standing

SHARES = (CheckEvents, CheckStreams, CheckSummary, RebuildStreams, RebuildSummary)


@pytest.fixture(autouse=True)
def _small_shares(monkeypatch):
    monkeypatch.setattr(verifying, "EVENTS_PER_SHARE", 3)
    monkeypatch.setattr(shares, "STREAMS_AT_ONCE", 1)


@pytest.fixture
def done_here(monkeypatch):
    """The shares that this process has done, apart from the long ones that it always does."""
    done = []

    def noting(do):
        def noted(share):
            if not share.is_long:
                done.append(share)
            return do(share)

        return noted

    for kind in SHARES:
        monkeypatch.setattr(kind, "do", noting(kind.do))
    return done


def spoil():
    ResultLine.objects.filter(place=1).update(shots=99)
    Standing.objects.update(points="99")
    Career.objects.update(duels=0)


def elsewhere(work):
    """On a connection of its own, as another process would."""
    (outcome,) = support.together(work)
    assert not isinstance(outcome, Exception), outcome
    return outcome


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM eventlog_event WHERE position = %s",
        "UPDATE eventlog_event SET hash = 'x' WHERE position = %s",
        "UPDATE eventlog_event SET version = version + 50 WHERE position = %s",
        "UPDATE eventlog_event SET position = position * 1000000000000 WHERE position = %s",
        "UPDATE eventlog_event SET position = -position WHERE position = %s",
    ],
)
def test_damage_to_the_log_reads_the_same_wherever_the_shares_are_cut(season, damage, monkeypatch):
    tamper(damage, support.position() - 1)
    verdicts = []
    for size in (1, 2, 3, 1_000):
        monkeypatch.setattr(verifying, "EVENTS_PER_SHARE", size)
        verdicts.append(verify())
    assert verdicts[0].faults
    assert verdicts == [verdicts[0]] * 4


@pytest.mark.usefixtures("committing")
class TestBesideWriters:
    def test_verify_judges_the_site_as_it_was_when_it_began(self, season, monkeypatch):
        summaries.catch_up()
        Standing.objects.update(points="99")
        before = verify()
        monkeypatch.setattr("eventlog.tasks.nudge", lambda: None)
        written = []

        class AfterAWrite:
            most_at_once, are_gone = 1, False

            def ask(self, share):
                written.append(share)
                sheet = f"duel,duellist,place\nLate {len(written)},Ada,1"
                elsewhere(partial(support.run_import, sheet))
                return elsewhere(partial(attempt, share))

        with patch.object(verifying, "spreading") as spread:
            spread.return_value.__enter__.return_value = Spreader(AfterAWrite())
            assert verify() == before
        assert before.faults == [
            f"The standings of {season.id} differ from the results. Run rebuild."
        ]
        assert support.position() > before.events

    @pytest.mark.parametrize("write", ["a correction", "a new condition", "another rebuild"])
    def test_a_rebuild_stores_nothing_that_was_outdated_while_it_replayed(
        self, season, club, write, monkeypatch
    ):
        sheet = "duel,duellist,place,kills,mobility kills\nLate,Ada,1,1,{}"
        support.load(sheet.format(2))
        share = RebuildStreams("duel", [support.duel("Late").id])
        ResultLine.objects.filter(duel=share.ids[0]).delete()
        writes = {
            "a correction": partial(support.run_import, sheet.format(3)),
            "a new condition": partial(
                describe_club, OPERATOR, club=club.id, counts_mobility_kills=True
            ),
            "another rebuild": share.do,
        }

        class WrittenAfter(ExitStack):
            def __enter__(self):
                monkeypatch.setattr(rebuilding, "snapshot", snapshot)
                self.callback(elsewhere, writes[write])
                self.enter_context(snapshot())

        monkeypatch.setattr(rebuilding, "snapshot", WrittenAfter)
        share.do()
        assert ResultLine.objects.filter(duel=share.ids[0]).count() == 1
        assert verify().faults == []


class Fatal(Share, frozen=True):
    """Kills or freezes any process that takes it but the command."""

    command: int
    number: int
    by: int = signal.SIGKILL
    stage, size = "Dying", 1

    def do(self):
        if os.getpid() != self.command:
            os.kill(os.getpid(), self.by)
        return [str(self.number)]


@pytest.mark.usefixtures("committing")
class TestOnCores:
    def test_two_processes_find_and_mend_what_one_does(self, season, done_here):
        summaries.catch_up()
        spoil()
        alone = verify()
        count = len(done_here)
        done_here.clear()
        assert verify(processes=2) == alone
        assert len(done_here) < count
        support.command("rebuild", "--processes=2")
        assert (verify().faults, support.table(season)) == ([], support.SEASON_TABLE)

    def test_catching_up_in_shares_leaves_no_mark_and_no_wrong_row(self, club, monkeypatch):
        monkeypatch.setattr("eventlog.tasks.nudge", lambda: None)
        support.run_import(support.SEASON, rule=support.RULE)
        assert StaleMark.objects.exists()
        catching_up.catch_up(2, unwatched)
        assert (StaleMark.objects.count(), verify().faults) == (0, [])

    def test_the_shares_of_a_process_that_dies_are_done_by_the_command(self):
        with spreading(2) as spreader:
            found = spreader.do([Fatal(os.getpid(), n) for n in range(6)], unwatched)
        assert found == list("012345")

    def test_a_process_that_freezes_does_not_keep_the_command_from_ending(self, monkeypatch):
        monkeypatch.setattr("eventlog.spreading.on_cores.LONGEST_SECONDS", 0.2)
        with closing(Cores(1)) as cores:
            assert cores.ask(Fatal(os.getpid(), 0, signal.SIGSTOP)) is None
        assert multiprocessing.active_children() == []

    def test_a_small_site_starts_no_process(self, season, settings):
        settings.REDIS_URL = ""
        with patch.object(child_processes, "pool", side_effect=AssertionError):
            assert "Verified" in support.command("verify")

    def test_no_processes_at_all_is_refused(self):
        with pytest.raises(CommandError, match="from 1 to"):
            support.command("verify", "--processes=0")


def _our_database():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    server = urlsplit(os.environ["TEST_DATABASE_URL"])
    return f"{server.scheme}://{server.netloc}/{name}?{server.query}"


@pytest.fixture
def broker(committing, season, tmp_path, settings, monkeypatch):
    summaries.catch_up()
    server = RedisServer(program("redis-server"), tmp_path)
    server.start()
    settings.REDIS_URL = server.url
    with app.connection_for_write(server.url) as connected:
        sending = threading.Lock()

        def send_task(*args, send=app.send_task, **options):
            with sending:
                send(*args, producer=app.amqp.Producer(connected), **options)

        monkeypatch.setattr(app, "send_task", send_task)
        yield server
        server.stop()


@contextmanager
def _losing_two_shares(worker):
    """The first task is dropped, and the worker's processes are killed as they start the next."""
    send, hear, sent, doomed = app.send_task, on_workers.Workers._next, [], children(worker)

    def dropping(*args, **options):
        sent.append(args)
        if len(sent) > 1:
            send(*args, **options)

    def killing(workers, replies):
        reply = hear(workers, replies)
        if reply and doomed:
            while doomed:
                os.kill(doomed.pop(), signal.SIGKILL)
            # If the worker was quick enough to finish, its answer is lost as well.
            workers._redis.delete(replies)
        return reply

    with (
        patch.object(on_workers, "SILENCE_SECONDS", 1),
        patch.object(app, "send_task", dropping),
        patch.object(on_workers.Workers, "_next", killing),
    ):
        yield


def test_a_real_worker_does_the_shares_and_the_command_any_that_it_does_not(
    broker, season, done_here, tmp_path, caplog
):
    spoil()
    alone, every_share = verify(), len(done_here)

    def shares_left_to_the_command():
        done_here.clear()
        assert verify(processes=None) == alone
        return len(done_here)

    places = {"DATABASE_URL": _our_database(), "REDIS_URL": broker.url}
    with closing(Site(tmp_path / "worker", server="", **places)) as site:
        worker = site.start("worker", CELERY_WORKER_LOGLEVEL="INFO")
        eventually(lambda: " ready." in worker.log.read_text())
        assert shares_left_to_the_command() == 0
        rebuild(processes=None)
        assert done_here == []
        assert (verify().faults, support.table(season)) == ([], support.SEASON_TABLE)

        spoil()
        # To the worker, it is as if the command had taken its turn on a copy of the database.
        with patch.object(process_locks, "turn"):
            assert shares_left_to_the_command() == every_share
        assert "another database" in caplog.text
        with _losing_two_shares(worker):
            assert shares_left_to_the_command() >= 2


def test_with_no_worker_little_is_queued_and_with_no_broker_nothing(broker, monkeypatch, caplog):
    monkeypatch.setattr(on_workers, "SILENCE_SECONDS", 0.5)
    monkeypatch.setattr(verifying, "EVENTS_PER_SHARE", 1)
    spoil()
    alone = verify()
    assert verify(processes=None) == alone
    with closing(Redis.from_url(broker.url)) as redis:
        assert redis.llen("celery") == on_workers.MOST_QUEUED
    assert "No worker answers" in caplog.text

    broker.stop()
    assert verify(processes=None) == alone
    assert "The broker cannot be used" in caplog.text
