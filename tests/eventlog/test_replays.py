"""Readers and writers of a duel share one replay, and none can spoil it for another."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connections, transaction

from benchmarks import long_fight
from duellists.roster import blanked_events
from eventlog import showing, store
from eventlog.database import snapshot
from eventlog.milestones import Milestones
from eventlog.operations import OPERATOR
from eventlog.replays import Replays
from rules_engine.duel.arena.actions import NextPhase
from rules_engine.duel.play import Play
from tests import support
from tournaments.careers.identity.operations import hide_name
from tournaments.careers.identity.screen import NameScreen
from tournaments.duels.arena.operations import act
from tournaments.duels.scoring.operations import record_play
from tournaments.results.projections.duels import DUEL


@pytest.fixture
def duel(committing):
    return long_fight.add(30)


@pytest.fixture
def folded(monkeypatch):
    """Every stored event of a duel that has been replayed."""
    rows_folded, fold = [], store._fold

    def counting(history, rows):
        rows_folded.extend(rows if history.kind is DUEL else ())
        return fold(history, rows)

    monkeypatch.setattr(store, "_fold", counting)
    return rows_folded


def checkpoint(duel, note=""):
    record_play(OPERATOR, duel=duel.id, play=Play("checkpoint", "Bo", note=note))


def elsewhere(call):
    """On another thread, and so another connection."""

    def run():
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result(60)


def figures(history):
    state = history.state
    return history.entries, history.hash, state.told, state.played.sheet(), state.fight.arena


def cold(duel):
    return store.load_many(DUEL, [duel.id])[duel.id]


def test_eight_readers_in_a_new_process_replay_a_duel_once(duel, folded, monkeypatch):
    monkeypatch.setattr(store, "_replays", Replays())
    read = support.together(*[lambda: store.load(DUEL, duel.id)] * 8)
    assert len(folded) == store.version(DUEL, duel.id)
    assert [figures(one) for one in read] == [figures(cold(duel))] * 8


def test_a_play_neither_waits_for_a_reader_nor_replays_nor_changes_what_it_reads(duel, folded):
    before = figures(cold(duel))
    folded.clear()
    with store.recalled(DUEL, duel.id) as reading:
        elsewhere(lambda: checkpoint(duel))
        elsewhere(lambda: act(OPERATOR, duel=duel.id, action=NextPhase(), roll_rest=True))
        assert figures(reading) == before
    after = store.load(DUEL, duel.id)
    assert folded == []
    assert figures(after) == figures(cold(duel)) != before


@pytest.mark.parametrize("plays", [1, 12])
def test_a_reader_in_an_older_snapshot_resumes_and_sees_nothing_later(duel, folded, plays):
    with snapshot():
        then = figures(cold(duel))
        elsewhere(lambda: [checkpoint(duel) for _ in range(plays)])
        folded.clear()
        assert figures(store.load(DUEL, duel.id)) == then
    assert store.load(DUEL, duel.id).version == len(then[0]) + plays
    assert "duel.opened" not in [row[0] for row in folded]


def test_a_write_that_is_rolled_back_leaves_nothing_though_it_was_read(duel):
    before = figures(cold(duel))
    with suppress(InterruptedError), transaction.atomic():
        checkpoint(duel, "Never")
        assert store.load(DUEL, duel.id).state.told[-1].play.note == "Never"
        raise InterruptedError
    assert figures(store.load(DUEL, duel.id)) == before
    checkpoint(duel, "Instead")
    assert figures(store.load(DUEL, duel.id)) == figures(cold(duel))


def test_what_a_caller_adds_to_its_own_history_reaches_nobody_else(duel):
    mine = store.load(DUEL, duel.id)
    mine.add([mine.state.played.plays[mine.state.told[-1].entry]])
    assert figures(store.load(DUEL, duel.id)) == figures(cold(duel)) != figures(mine)


def test_a_hidden_name_is_blanked_in_new_events_alone(duel, monkeypatch):
    def notes():
        with showing.through(NameScreen()):
            shown = store.load(DUEL, duel.id)
            assert figures(shown) == figures(cold(duel))
        return [one.play.note for one in shown.state.told if one.play.note]

    hide_name(OPERATOR, duellist=support.duellist("Ada").id)
    assert notes() == []
    checkpoint(duel, "Past Ada and Flo")
    assert notes() == ["Past [hidden] and Flo"]
    hide_name(OPERATOR, duellist=support.duellist("Flo").id)
    assert notes() == ["Past [hidden] and [hidden]"]

    checkpoint(duel, "Ada again")
    looked_at, blanked = [], blanked_events._blanked
    monkeypatch.setattr(
        blanked_events, "_blanked", lambda new, *more: looked_at.extend(new) or blanked(new, *more)
    )
    with showing.through(NameScreen()):
        store.load(DUEL, duel.id), store.load(DUEL, duel.id)
    assert len(looked_at) == 1
    assert notes() == ["Past [hidden] and [hidden]", "[hidden] again"]
    assert store.load(DUEL, duel.id).state.told[-1].play.note == "Ada again"


def test_reading_fills_only_its_own_shelf_and_the_longest_unused_makes_room():
    replays, histories = (
        Replays(most_written=1_000, most_read=1_000),
        [DUEL.new() for _ in range(9)],
    )
    scored, watched, *crawled = histories
    replays.keep(scored, written=True)
    replays.keep(watched)
    for history in crawled:
        replays.keep(history)
        assert replays.of(watched.stream) == [watched]
    assert [one for one in histories if replays.of(one.stream)] == [scored, watched, *crawled[-4:]]


def test_a_few_versions_are_kept_and_one_is_always_well_behind():
    kept = Milestones()
    for version in range(1, 1_001):
        kept.add(version, version)
    assert kept.newest_first() == [1_000, 999, 998, 960, 896]
