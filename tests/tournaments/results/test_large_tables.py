"""What is kept, what is left to a worker, and what is worked out only once."""

import tempfile
from random import Random
from threading import Event

import pytest

from config.sweeper import sweep_marks
from duellists.output.tables import Table, as_xlsx
from eventlog import lanes, summaries
from eventlog.operations import OPERATOR, Writer
from rules_engine.championship.draws.drawing import draw
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_duellists import Disqualified
from tests import support
from tournaments.careers.identity.operations import hide_name, merge_duellists
from tournaments.results.models.championships import Championship
from tournaments.results.standings import kept, summary
from tournaments.results.standings.loading import current_duels, played_so_far
from tournaments.results.standings.queries import table_of
from tournaments.results.standings.summary import STANDINGS
from tournaments.rulings import operations, rewards
from tournaments.rulings.hearing import Scope

FIRST_ROUND = [(1, "Ada", "5"), (2, "Bo", "3"), (3, "Cy", "1")]


def is_kept(championship, **when):
    try:
        with lanes.diverting():
            return bool(support.table(championship, **when))
    except lanes.LaneNeeded:
        return False


def disqualify(name):
    who, duel = support.duellist(name).id, support.duel("Opener").id
    operations.disqualify_from_duel(OPERATOR, duel=duel, duellist=who, reason="Overweight")


def test_a_past_table_is_worked_out_once_and_then_needs_no_lane(season):
    for when in ({"after_round": 1}, {"as_of": support.position()}):
        assert not is_kept(season, **when)
        first = support.table(season, **when)
        assert (is_kept(season, **when), support.table(season, **when)) == (True, first)
    assert first == support.SEASON_TABLE


def test_a_ruling_changes_the_table_after_a_round_and_not_one_as_of_a_position(season):
    then = {"after_round": 1, "as_of": support.position()}
    assert support.table(season, after_round=1) == support.table(season, **then) == FIRST_ROUND
    disqualify("Ada")
    # Before a worker has caught up, and after.
    assert table_of(season, after_round=1).duellists[0].name == "Bo"
    assert support.table(season, after_round=1)[0] == (1, "Bo", "5")
    assert (is_kept(season, **then), support.table(season, **then)) == (True, FIRST_ROUND)


def test_a_merge_reaches_a_kept_table(club):
    season = support.load("round,duel,duellist,place\n1,A,Ada,1\n1,A,Bo,2\n2,B,Zed,1\n2,B,Bo,2")
    then = support.position()
    assert len(support.table(season, as_of=then)) == 3
    merge_duellists(OPERATOR, duellist=support.duellist("Zed").id, into=support.duellist("Ada").id)
    assert [name for _, name, _ in support.table(season, as_of=then)] == ["Ada", "Bo"]


@pytest.mark.parametrize("query", ["after_round=1", "as_of={}"])
def test_a_name_that_is_hidden_leaves_a_kept_table(club, client, query):
    season = support.load("round,duel,duellist,team,place\n1,A,Ada Axle,Ada Axle Racing,1")
    path = f"/api/v1/championships/{season.slug}/standings/?{query.format(support.position())}"
    assert "Ada Axle Racing" in client.get(path).text
    hide_name(OPERATOR, duellist=support.duellist("Ada Axle").id)
    summaries.catch_up()
    # What is worked out with no screen, as for a command, is not shown to a visitor either.
    support.table(season, after_round=1)
    assert "Axle" not in client.get(path).text


@pytest.mark.parametrize(("limit", "most"), [("MOST_TABLES", 2), ("MOST_BYTES", 2_500)])
def test_the_table_that_has_gone_longest_unread_makes_room(monkeypatch, limit, most):
    monkeypatch.setattr(kept, limit, most)
    table = Random(1).randbytes(1_000)
    kept.keep("first", table)
    kept.keep("second", table)
    kept.find("first")
    kept.keep("third", table)
    assert [kept.find(key) for key in ("first", "second", "third")] == [table, None, table]


def test_a_write_works_out_a_small_table_and_leaves_a_large_one(committing, monkeypatch):
    monkeypatch.setattr("eventlog.tasks.EAGER_SECONDS", 600)
    monkeypatch.setattr(summary, "LARGE", 6)
    support.run_import(support.SEASON)
    season = Championship.objects.get()
    assert not STANDINGS.is_behind(season.id)
    support.run_import("duel,duellist,place\nExtra,Ada,1")
    assert STANDINGS.is_behind(season.id)
    sweep_marks()
    assert not STANDINGS.is_behind(season.id)


def test_a_preview_ranks_twice_and_confirming_it_ranks_under_no_lock(season, monkeypatch):
    steps, lock, work_out = [], Writer.lock, rewards.work_out
    monkeypatch.setattr(Writer, "lock", lambda *a, **k: steps.append("lock") or lock(*a, **k))
    monkeypatch.setattr(rewards, "work_out", lambda *a: steps.append("rank") or work_out(*a))
    draft = Disqualified(support.duellist("Bo").id, reason="Overweight")
    ruling = {"scope": Scope(Level.CHAMPIONSHIP, season.id), "draft": draft}
    seen = operations.preview_ruling(OPERATOR, **ruling).seen
    operations.make_ruling(OPERATOR, **ruling, seen=seen)
    assert steps == ["rank"] * 4 + ["lock"]


def test_a_result_that_slips_in_before_the_lock_still_outdates_a_preview(season, monkeypatch):
    draft = Disqualified(support.duellist("Bo").id, reason="Overweight")
    ruling = {"scope": Scope(Level.CHAMPIONSHIP, season.id), "draft": draft}
    seen, make = operations.preview_ruling(OPERATOR, **ruling).seen, operations._make_ruling

    def overtaken(*arguments):
        support.run_import("duel,duellist,place\nExtra,Bo,1")
        return make(*arguments)

    monkeypatch.setattr(operations, "_make_ruling", overtaken)
    with pytest.raises(operations.PreviewOutdated):
        operations.make_ruling(OPERATOR, **ruling, seen=seen)


def test_the_tables_of_a_chart_are_those_after_each_round(season):
    played = played_so_far(season.id)
    assert list(played.tables_after([1, 2])) == [played.table(1), played.table(2)]


def test_one_rounds_duels_can_be_read_alone(season):
    closer = support.duel("Closer").id
    assert current_duels(season.id, {"2"}) == {closer: current_duels(season.id)[closer]}


def test_a_workbook_that_is_abandoned_stops_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    gone, rows = Event(), iter(range(100))

    def row(number):
        if number == 9:
            gone.set()
        return [number]

    with pytest.raises(lanes.Abandoned), lanes.inside(gone):
        as_xlsx(Table("name", ["number"], map(row, rows)))
    assert (next(rows), list(tmp_path.iterdir())) == (10, [])


def test_a_draw_stops_when_it_is_abandoned():
    gone = Event()
    gone.set()
    with pytest.raises(lanes.Abandoned), lanes.inside(gone):
        draw(list("abcdefgh"), heat_size=4, seed=1)
