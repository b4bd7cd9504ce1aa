"""A page, an action or an undo does no more work for the length of its duel."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import long_fight
from eventlog import store
from eventlog.operations import OPERATOR
from rules_engine.duel.arena import fight
from rules_engine.duel.arena.actions import Fire, NextPhase
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.duel.scoring import running_score
from rules_engine.duel.scoring.scoreboard import Scoreboard
from tests import support
from tournaments.duels.arena.operations import act, undo_action
from tournaments.duels.scoring.operations import record_play, send_tap, undo_play
from tournaments.duels.scoring.taps import Tap
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from tournaments.rulings.hearing import Scope
from tournaments.rulings.operations import make_ruling


@pytest.fixture
def work(monkeypatch):
    done = Counter()

    def count(owner, name, what):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: done.update([what]) or original(*args))

    count(Scoreboard, "apply", "plays scored")
    count(fight.Fight, "_take", "actions folded")
    count(fight.Fight, "_again", "actions decided again")
    return done


def test_after_an_early_hit_is_voided_pages_replay_nothing_and_an_undo_little(
    committing, client, work
):
    duel = long_fight.add(600)
    state = store.load(DUEL, duel.id).state
    hit = next(one.entry for one in state.told if one.play.kind == "hit")
    make_ruling(OPERATOR, scope=Scope(Level.DUEL, duel.id), draft=PlayVoided(hit, reason="Arc"))
    assert work["actions decided again"] > 500
    for _ in range(5):
        act(OPERATOR, duel=duel.id, action=NextPhase(), roll_rest=True)
    act(OPERATOR, duel=duel.id, action=Fire("Ada", mounts=(0,), target="Bo"), roll_rest=True)

    work.clear()
    undo_action(OPERATOR, duel=duel.id, entry=max(store.load(DUEL, duel.id).state.fight.entries))
    assert work["plays scored"] < running_score.PLAYS_BETWEEN_SAVES < len(state.told)
    assert work["actions folded"] < fight.ENTRIES_BETWEEN_SAVES
    assert work["actions decided again"] == 0

    work.clear()
    client.force_login(support.account("root", is_superuser=True))
    for page in ("", "arena/", "projector/", "referee/"):
        assert client.get(f"/duels/{duel.slug}/{page}").status_code == 200
    assert client.get(f"/api/v1/live/{duel.slug}/").status_code == 200
    assert work == {}


def test_a_play_reads_its_duels_tables_only_if_it_changes_a_row(db):
    duel, checkpoint = long_fight.add(6), Play("checkpoint", "Ada")
    seen = store.version(DUEL, duel.id)
    with CaptureQueriesContext(connection) as queries:
        record_play(OPERATOR, duel=duel.id, play=checkpoint)
    assert not [query for query in queries if "resultline" in query["sql"]]

    twin = Tap(id="second-scorer", device="other-phone", seen=seen, play=checkpoint)
    send_tap(OPERATOR, duel=duel.id, tap=twin)
    assert Duel.objects.get(id=duel.id).flagged
    undo_play(OPERATOR, duel=duel.id, entry=seen + 2)
    assert not Duel.objects.get(id=duel.id).flagged
