from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from config.sweeper import sweep_background, sweep_marks
from duellists.careers.ratings import RATINGS
from duellists.models.careers import ResultLine
from eventlog import summaries
from eventlog.models import StaleMark
from eventlog.process_locks import turn
from eventlog.tasks import refresh
from tests import support
from tests.processes import eventually
from tournaments.results.models.championships import Championship
from tournaments.results.models.standings import Standing
from tournaments.results.standings.summary import STANDINGS


def leader(season):
    return season.standings.get(rank=1, duellist__isnull=False).name


def test_a_write_marks_only_what_it_changes(season):
    support.load("duel,duellist\nElsewhere,Di", "Autumn")
    support.run_import("duel,duellist,place\nExtra,Ada,1")
    assert set(StaleMark.objects.values_list("summary", "key")) == {
        ("boards", "site"),
        ("standings", season.id),
        ("careers", support.duellist("Ada").id),
        ("tallies", support.duellist("Ada").id),
        ("ratings", "site"),
        ("records", "site"),
    }


def test_one_worker_at_a_time_takes_the_background(season):
    support.run_import("duel,duellist,place\nExtra,Ada,1")
    taken = turn("background")
    with ThreadPoolExecutor(1) as other:
        assert other.submit(taken.__enter__).result()
        refresh()
        other.submit(taken.__exit__, None, None, None).result()
        other.submit(connections.close_all)
    assert (STANDINGS.is_behind(), RATINGS.is_behind()) == (False, True)
    refresh()
    assert not StaleMark.objects.exists()


def test_a_task_that_runs_twice_does_no_harm(season):
    support.run_import("duel,duellist,place\nExtra,Ada,1")
    refresh()
    once = list(Standing.objects.values_list())
    refresh()
    assert (leader(season), list(Standing.objects.values_list())) == ("Ada", once)


def test_a_mark_set_while_a_worker_computes_survives_it(season):
    support.run_import("duel,duellist,place\nExtra,Ada,1")
    drafted = summaries.draft(STANDINGS, [season.id])
    support.run_import("duel,duellist,place\nAnother,Bo,1")
    summaries.publish(drafted)
    assert (leader(season), STANDINGS.is_behind(season.id)) == ("Ada", True)
    refresh()
    assert (leader(season), STANDINGS.is_behind(season.id)) == ("Bo", False)


def test_a_late_worker_does_not_overwrite_a_later_table(season):
    support.run_import("duel,duellist,place\nExtra,Ada,1")
    late = summaries.draft(STANDINGS, [season.id])
    support.load("duel,duellist,place\nAnother,Bo,1")
    summaries.publish(late)
    assert leader(season) == "Bo"


def test_one_summary_that_fails_holds_up_no_other(season):
    support.run_import("duel,duellist,place\nExtra,Ada,1")
    support.run_import("duel,duellist,place\nElsewhere,Di,1", "Autumn")
    ResultLine.objects.filter(championship=season.id).update(kind="damaged")
    StaleMark.objects.exclude(summary="standings").delete()
    with pytest.raises(ValueError, match="damaged"):
        refresh()
    assert set(StaleMark.objects.values_list("key", flat=True)) == {season.id}


def test_with_no_broker_tables_are_worked_out_after_the_commit(committing, monkeypatch):
    monkeypatch.setattr("eventlog.tasks.EAGER_SECONDS", 600)
    support.run_import(support.SEASON, rule=support.RULE)
    assert leader(Championship.objects.get()) == "Bo"
    left = set(StaleMark.objects.values_list("summary", flat=True))
    assert left == {"tallies", "ratings", "records", "boards"}


def test_what_the_eager_run_has_no_time_for_is_left_to_the_sweeper(committing, monkeypatch):
    monkeypatch.setattr("eventlog.tasks.EAGER_SECONDS", -1)
    support.run_import(support.SEASON, rule=support.RULE)
    assert not Standing.objects.exists()
    eventually(lambda: sweep_marks() or sweep_background() or not StaleMark.objects.exists())
    assert leader(Championship.objects.get()) == "Bo"
