import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel import stream
from rules_engine.duel.arena import registry
from rules_engine.duel.arena.actions import Blast, Board, Hazard, Leave, Maneuver, State
from rules_engine.duel.arena.events import ActionTaken
from rules_engine.duel.deciding import actions
from rules_engine.duel.dice import Answer, Source
from rules_engine.duel.rulings.on_plays import KillReassigned, PlayAmended, PlayVoided
from rules_engine.duel.tables import tables
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import Table, armed, bare, car, fire, stated
from tests.rules_engine.given import fold, rule
from tests.rules_engine.played import closed, parse, play, scores


def undo(table, entry):
    fold(table.duel, actions.undo(table.duel, entry))


def doubts(table):
    return [doubt.entry for doubt in table.duel.fight.doubts]


def test_an_action_waits_for_each_roll_and_changes_nothing_until_the_last():
    duel = (table := Table()).duel
    fold(duel, actions.act(duel, fire()))
    assert actions.owed(duel).why == "Needs 5: machine gun 7, firer stopped +1, target stopped +1"
    table.refuses(fire("b", "a"), "A roll is owed")
    fold(duel, actions.answer(duel, [Answer(5)]))
    assert (actions.owed(duel).kind, table["a"].mount(0).ammo, table.plays()) == ("damage", 20, [])
    fold(duel, events := actions.answer(duel, [], roller=lambda sides: sides))
    assert [roll.answer.source for roll in events[0].rolls] == [Source.TYPED, Source.SERVER]
    assert (actions.owed(duel), table["a"].mount(0).ammo, table.plays()) == (None, 19, ["a hit b"])


@pytest.mark.parametrize(
    ("rolls", "rule"),
    [
        ((13,), "2 to 12, and not 13"),
        (((7, 1),), "each from 1 to 6"),
        ((stated(2),), "from 0 to 1"),
        ((9, 7), "give each die"),
        ((2, 3), "more rolls than are owed"),
    ],
)
def test_an_impossible_roll_is_refused(rolls, rule):
    Table(armed("RR"), car(metal=True)).refuses(fire(), rule, *rolls)


def test_any_outcome_can_be_stated():
    table = Table()
    table.do(fire(modifier=-20), stated(1), stated(9))
    table.next_phase()
    table.do(State("b", {"plant": 0}, by="a"))
    assert (table["b"].armor(Face.LEFT).dp, table.plays()) == (1, ["a hit b", "a mobility_kill b"])
    table.refuses(State("b", {"plant": 9}), "from 0 to 8")
    table.refuses(State("b", {"wings": 1}), "no figure")
    table.state("a", afoot_0=1)
    table.refuses(Board("a", "b", " "), "State the outcome")
    assert table.duel.fight.audit() == []


def test_a_duel_cannot_close_with_a_roll_owed_or_damage_in_the_air():
    duel = (table := Table()).duel
    fold(duel, actions.act(duel, fire()))
    with pytest.raises(Refused, match="A roll is owed"):
        closed(duel)
    fold(duel, actions.drop_action(duel))
    table.do(fire(), 9, 1)
    for ending in (closed, actions.drop_depth):
        with pytest.raises(Refused, match="land"):
            ending(duel)
    table.next_phase()
    fold(duel, actions.drop_depth(duel))
    table.refuses(fire(), "dropped to the plays depth")
    assert scores(closed(play(duel, "a kill b"))) == {"a": "2", "b": "0"}


def test_undoing_a_shot_takes_its_play_and_damage_even_once_landed():
    table = Table()
    table.do(fire(), 9, 4)
    shot = table.entry
    table.next_phase()
    undo(table, shot)
    assert (table["a"].mount(0).ammo, *table.figures("b", "armor.left status")) == (20, 10, 3)
    assert (table.plays(), doubts(table)) == ([], [])


def test_undoing_a_blast_takes_its_damage_even_once_landed():
    table = Table()
    table.do(Blast("a", "explosion", {"b": Face.LEFT}), 4)
    blast = table.entry
    table.next_phase()
    undo(table, blast)
    assert (table["b"].armor(Face.LEFT).dp, doubts(table)) == (10, [])


def test_undoing_the_end_of_a_phase_puts_the_damage_back_in_the_air():
    table = Table(car(), bare())
    table.do(fire(), 9, 3)
    table.next_phase(2)
    ended = table.entry
    table.state("a", speed=5)
    with pytest.raises(Refused, match="after the end of that phase"):
        undo(table, ended)
    undo(table, table.entry)
    undo(table, ended)
    assert (table.plays(), table.duel.played.phase, table["b"].crew(0).dp) == (["a hit b"], 1, 3)
    table.next_phase(3)


def test_a_start_is_undone_only_while_nothing_has_come_of_it():
    table = Table()
    start = table.entry
    table.do(fire(), 2)
    with pytest.raises(Refused, match="since it entered"):
        undo(table, start)
    undo(table, table.entry)
    undo(table, start)
    assert not table["b"].in_arena


def test_an_action_that_built_on_an_undone_one_stands_and_is_flagged():
    table = Table(speed=30)
    table.do(Maneuver("a", "steep drift"))
    drift = table.entry
    table.do(Maneuver("b", "drift"))
    table.do(Hazard("a", "curb"))
    undo(table, drift)
    assert (table["a"].handling_status, doubts(table)) == (-3, [table.entry])
    undo(table, table.entry)
    assert (table["a"].handling_status, doubts(table)) == (3, [])


def test_voiding_a_hit_that_led_to_nothing_flags_nothing():
    table = Table()
    table.do(fire(), 9, 4)
    hit = table.entry + 1
    table.end_turn()
    table.do(fire(face="right"), 9, 4)
    table.do(fire("b", "a"), 9, 4)
    table.end_turn()
    rule(table.duel, PlayVoided(hit))
    assert (table.figures("b", "armor.left armor.right"), doubts(table)) == ([10, 6], [])


def test_voiding_a_fatal_hit_flags_its_kills_until_they_are_voided_too():
    table = Table(car(), bare(), car())
    table.do(fire(), 9, 3)
    hit = table.entry + 1
    table.next_phase(2)
    rule(table.duel, PlayVoided(hit))
    assert (table["b"].crew(0).dp, doubts(table)) == (3, [table.entry])
    rule(table.duel, PlayVoided(table.entry + 1), PlayVoided(table.entry + 2))
    assert (table.plays(), doubts(table)) == ([], [])
    table.do(State("b", {"crew.0": 1}, by="c"))
    assert table.plays() == ["c kill b"]


@pytest.mark.parametrize(("roll", "target"), [((2,), "b"), ((9, 4), "c")])
def test_a_hit_that_a_ruling_makes_is_flagged_until_its_damage_is_stated(roll, target):
    table = Table(car(), car(), car())
    table.do(fire(), *roll)
    shot = table.entry
    table.next_phase()
    rule(table.duel, PlayAmended(shot + 1, parse(f"a hit {target}")))
    assert (table["b"].armor(Face.LEFT).dp, doubts(table)) == (10, [shot])
    table.state(target, armor_left=6)
    assert doubts(table) == []


def test_the_referee_can_give_a_derived_kill_to_someone_else():
    table = Table(car(), car(), car())
    table.do(State("b", {"plant": 0}, by="a"))
    rule(table.duel, KillReassigned(table.entry + 1, "c"))
    assert (table.plays(), table.duel.fight.audit()) == (["c mobility_kill b"], [])


def test_a_loss_that_a_scorer_has_tapped_gets_no_second_play():
    table = Table()
    play(table.duel, "c enter; c mobility_kill b; c driver_kill b")
    table.do(State("b", {"crew.0": 0}, by="a"))
    assert table.plays()[2:] == ["a firepower_kill b"]
    assert table.duel.fight.audit() == []


def test_a_surrender_gives_the_halves_that_are_left():
    table = Table()
    table.do(Leave("b", surrender=True, to="a"))
    table.refuses(fire(), "has left")
    assert scores(table.duel) == {"a": "2", "b": "0"}


def test_whoever_has_left_the_arena_scores_no_more():
    table = Table(car(), car(), car())
    table.do(fire(), 9, 1)
    table.refuses(Leave("a"), "has yet to land")
    table.next_phase()
    table.do(Leave("a"))
    table.do(State("b", {"crew.0": 1}, by="a"))
    table.refuses(Leave("b"), "cannot move")
    table.refuses(Leave("b", surrender=True), "nothing left")
    assert table.plays() == ["a hit b", "a exit", "b wrecked"]


def test_replay_applies_no_rule_and_audit_reports_a_changed_table(monkeypatch):
    table = Table(speed=30)
    table.do(Maneuver("b", "drift"))
    table.do(Hazard("a", "curb"))
    fight = table.duel.fight
    monkeypatch.setitem(tables().hazards, "curb", 4)
    assert [difference.entry for difference in fight.audit()] == [table.entry]

    monkeypatch.setitem(registry.GAMES, "map", {})
    again = Table(speed=None).duel
    for event in fight.entries.values():
        if isinstance(event, ActionTaken):
            stream.evolve(again, event)
    assert again.fight.arena == fight.arena
