"""Each decider of plays keeps to the arena's account, whoever calls it."""

import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Leave
from rules_engine.duel.deciding import actions, plays
from rules_engine.duel.scoring.events import Switches
from tests.rules_engine.duel.arena.table import Table, car
from tests.rules_engine.given import fold
from tests.rules_engine.played import parse, played


@pytest.mark.parametrize(
    ("decide", "refusal"),
    [
        (lambda duel: plays.record(duel, parse("a hit b")), "shots and losses"),
        (lambda duel: plays.set_clock(duel, 2, 1), "its clock moves"),
        (lambda duel: plays.set_switches(duel, Switches(counts_shots=False)), "every shot"),
    ],
)
def test_what_the_arena_decides_is_refused_until_the_depth_is_dropped(decide, refusal):
    duel = Table().duel
    with pytest.raises(Refused, match=refusal):
        decide(duel)
    fold(duel, actions.drop_depth(duel))
    assert len(decide(duel)) == 1


def test_a_tapped_play_takes_the_arenas_time():
    table = Table()
    table.next_phase()
    [recorded] = plays.record(table.duel, parse("c enter turn=9"))
    assert (recorded.play.turn, recorded.play.phase) == (1, 2)


def test_a_play_that_the_arena_relies_on_cannot_be_undone_alone():
    table = Table()
    table.do(Leave("b"))
    entered, *_, left = table.duel.played.plays
    with pytest.raises(Refused, match="must stay entered"):
        plays.undo(table.duel, entered)
    with pytest.raises(Refused, match="An action made that play"):
        plays.undo(table.duel, left)


def test_no_vehicle_is_fielded_once_the_plays_clock_has_moved():
    duel = played("kills")
    fold(duel, plays.set_clock(duel, 2, 1))
    with pytest.raises(Refused, match="before its clock leaves the first phase"):
        actions.field_vehicle(duel, "a", car())
