from decimal import Decimal

import pytest

from rules_engine.duel.arena.actions import BailOut, ChangeSpeed, HitObject, Leave, NextPhase, Wall
from rules_engine.duel.deciding import actions
from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.scenarios.town.buildings import BuildingState, TownCarState
from rules_engine.duel.scoring.events import ClockSet
from rules_engine.duel.staging import Feature, id_of
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import armed, car, fire
from tests.rules_engine.duel.scenarios.stage import Stage, at, move, points, refused, tapped
from tests.rules_engine.given import fold, rule
from tests.rules_engine.played import play

DUEL, RACE = "avro-town-duel", "avro-town-race"
HALL, SHOP, PUMP = "Building 1", "Building 2", "Gas pump 1"


def wall(name, inches):
    return Wall(id_of(name), Decimal(inches))


def town(first=None, second=None, **staging):
    return Stage(DUEL, first or armed("ATG"), second or car(), **staging)


def doomed(**figures):
    """The third breach lands as phase 1 ends, so phase 2 is the first of the collapse."""
    stage = town(armed("ATG", "ATG", "ATG"), car(**figures))
    stage.do(at(HALL, mounts=(0, 1, 2)), 7, 6, 7, 6, 7, 6)
    stage.next_phase()
    return stage


def shown(duel, name, turn, phase):
    outlook = fold(duel, [ClockSet(turn, phase)]).played.outlook()
    return next(report.state for report in outlook.reports if report.name == name)


@pytest.mark.parametrize(
    ("script", "by_30", "from_31"),
    [
        ("a breach", "2 0 0", "0 0 0"),
        ("a building_destroyed", "3 0 0", "0 0 0"),
        ("a pump_destroyed", "1 0 0", "1 0 0"),
        ("a exit", "-4 0 0", "0 0 0"),
        ("b mobility_kill a turn=1; a exit", "-4 2 0", "-2 2 0"),
        ("b firepower_kill a turn=1; c kill a", "-4 2 2", "-4 2 2"),
        ("a checkpoint turn=1; a finish", "0 0 0", "0 0 0"),
    ],
)
def test_what_changes_after_turn_30_when_tapped(script, by_30, from_31):
    assert points(tapped(DUEL, f"{script} turn=30 phase=5")) == by_30
    assert points(tapped(DUEL, f"{script} turn=31 phase=1")) == from_31


def test_what_changes_after_turn_30_at_full_depth():
    stage = Stage(DUEL, armed("ATG"), car(), car())
    stage.run_to(30, 5)
    assert "last turn" in stage.due
    stage.do(move("pit_stop", "a", "Pit stop 1"))
    stage.do(at(HALL), 7, 6)
    stage.do(Leave("b"))
    stage.next_phase()
    assert (stage.points, stage.shows("Pit stops")) == ("2 -4 0", "Closed")
    stage.refuses(move("pit_stop", "a", "Pit stop 1"), "have closed")
    stage.do(at(HALL), 7, 6)
    stage.do(Leave("c"))
    stage.next_phase()
    assert (stage.points, stage.shows(HALL)) == ("2 -4 0", "2 of 3 breaches")


def test_a_race_scores_only_checkpoints_and_one_finish():
    stage = Stage(RACE, armed("ATG"), car())
    stage.do(at(PUMP), 12, 6)
    stage.next_phase()
    stage.do(move("checkpoint", "a", "Checkpoint 4"))
    stage.do(move("finish", "a"))
    stage.refuses(move("finish", "a"), "has finished")
    stage.refuses(move("checkpoint", "a", HALL), "can be done to")
    stage.do(Leave("b"))
    stage.refuses(move("checkpoint", "b", "Checkpoint 1"), "has left")
    assert stage.points == "5 0"


def test_tapped_breaches_time_a_collapse_and_each_thing_gives_only_so_much():
    duel = tapped(DUEL, "a breach thing=building_1 amount=2 turn=1 phase=1")
    assert shown(duel, HALL, 1, 2) == "2 of 3 breaches"
    play(duel, "b breach thing=building_1 turn=1 phase=2; a pump_destroyed thing=gas_pump_1 turn=1")
    assert [shown(duel, HALL, 2, phase) for phase in (1, 2, 3)] == [
        "Collapsing, phase 4 of 5",
        "Collapsing, phase 5 of 5",
        "Rubble",
    ]
    assert "oil" in shown(duel, PUMP, 30, 5)
    assert [shown(duel, "Pit stops", *now) for now in ((30, 5), (31, 1))] == ["Open", "Closed"]
    refused(duel, "a breach thing=building_1 turn=3", "no more")
    refused(duel, "a pump_destroyed thing=gas_pump_1 turn=3", "no more")
    refused(duel, "a breach thing=gas_pump_1 turn=3", "can name")


@pytest.mark.parametrize(("damage", "breaches"), [(5, 0), (6, 2), (18, 2)])
def test_a_hit_of_6_is_one_breach_and_less_does_not_add_up(damage, breaches):
    stage = town(armed("ATG", "ATG"))
    stage.do(at(HALL, mounts=(0, 1)), 7, damage, 7, damage)
    stage.next_phase()
    assert BuildingState(stage.thing(HALL)).breaches == breaches


def test_breaches_are_passable_in_phase_4_of_a_collapse_but_not_5_and_6_is_rubble():
    stage, passing = doomed(), move("pass_through", "b", HALL)
    assert stage.points == "9 0"
    stage.refuses(passing, "stopped")
    stage.state("b", speed=20)
    stage.refuses(move("pass_through", "b", SHOP), "no breach")
    stage.run_to(1, 5)
    assert stage.shows(HALL) == "Collapsing, phase 4 of 5"
    stage.do(passing)
    stage.do(passing)
    stage.next_phase()
    assert "falls as this phase ends" in stage.due
    stage.refuses(passing, "last phase")
    stage.refuses(move("rubble", "b", HALL), "not fallen")
    stage.next_phase()
    stage.refuses(passing, "It is rubble")
    stage.refuses(at(HALL), "It is rubble")
    stage.refuses(fire(through=(wall(HALL, 1),)), "not a standing building")
    assert (stage.shows(HALL), stage["b"].armor(Face.TOP).dp, stage.points) == ("Rubble", 10, "9 0")


@pytest.mark.parametrize(("now", "inside"), [((1, 5), True), ((2, 1), False)])
def test_nor_can_a_wall_be_rammed_through_in_phase_5(now, inside):
    stage = doomed()
    stage.run_to(*now)
    stage.state("b", speed=60)
    stage.roll(HitObject("b", thing=id_of(HALL)), 6)
    assert stage["b"].speed
    assert (TownCarState(stage["b"]).inside is not None) == inside


def buried(speed, **figures):
    stage = doomed(**figures)
    stage.state("b", speed=speed)
    stage.do(move("pass_through", "b", HALL))
    # One chance in the first second, which comes off, and one in the part of the next.
    stage.next_phase(1, 2)
    stage.run_to(2, 1)
    stage.next_phase(2, 7)
    assert stage["b"].armor(Face.TOP).dp == 10 - 2 - 7
    return stage


def test_one_caught_inside_at_50_is_stuck_but_can_fire_and_get_out():
    stage = buried(50)
    assert (stage["b"].speed, stage.plays()[-1]) == (0, "a mobility_kill b")
    stage.do(fire("b", "a"), 2)
    stage.do(BailOut("b"))


@pytest.mark.parametrize(("acceleration", "gain"), [(15, 0), (20, 5)])
def test_one_caught_inside_at_more_loses_50_and_15_of_acceleration(acceleration, gain):
    stage = buried(55, acceleration=acceleration)
    assert (stage["b"].speed, stage["b"].immobile) == (5, False)
    stage.refuses(ChangeSpeed("b", 10 + gain), "15 less")
    if gain:
        stage.do(ChangeSpeed("b", 5 + gain))
    # An inch takes two turns at 5 mph, and one at 10.
    stage.run_to(3, 5)
    assert bool(TownCarState(stage["b"]).rubble_quarters_left) == (not gain)
    stage.run_to(5)
    stage.do(ChangeSpeed("b", stage["b"].speed + acceleration))


def test_a_weak_engine_bogs_down_in_the_rubble():
    stage = buried(55, acceleration=10)
    stage.run_to(3)
    assert (stage["b"].speed, stage["b"].immobile) == (0, True)


@pytest.mark.parametrize(("off_road", "speed", "armor"), [(False, 0, 7), (True, 30, 10)])
def test_driving_into_rubble(off_road, speed, armor):
    stage = doomed(off_road_suspension=off_road)
    stage.run_to(2, 2)
    stage.state("b", speed=30)
    stage.roll(move("rubble", "b", HALL), 6)
    assert stage.figures("b", "speed armor.front") == [speed, armor]


@pytest.mark.parametrize(
    ("walls", "roll", "damage", "breaches", "armor"),
    [
        # The gun needs 6 here, and 2 more for the range each time that it counts.
        (1, 10, 9, [1, 0], 7),
        (1, 9, 9, [1, 0], 10),
        (1, 10, 6, [1, 0], 10),
        (1, 10, 5, [0, 0], 10),
        (2, 12, 13, [1, 1], 9),
        (2, 11, 13, [1, 1], 10),
        (2, 12, 11, [1, 0], 10),
    ],
)
def test_each_wall_takes_6_and_adds_the_range_penalty_again(walls, roll, damage, breaches, armor):
    stage, through = town(), (wall(HALL, 2), wall(SHOP, 4))[:walls]
    stage.do(fire(range=Decimal(8), through=through), roll, damage)
    stage.next_phase()
    assert [BuildingState(stage.thing(name)).breaches for name in (HALL, SHOP)] == breaches
    assert stage["b"].armor(Face.LEFT).dp == armor


def test_only_the_declared_target_is_hit_and_walls_go_nearest_first():
    stage = town()
    stage.refuses(fire(range=Decimal(3), through=(wall(HALL, 4),)), "nearest first")
    stage.refuses(fire(through=(wall(PUMP, 1),)), "not a standing building")
    stage.do(at(HALL), 12, 18)
    stage.next_phase()
    assert stage["b"].armor(Face.LEFT).dp == 10


@pytest.mark.parametrize(
    ("inches", "rolls", "breaches"), [(32, (5, 6), 1), (32, (4,), 0), (4, (6, 6), 0)]
)
def test_a_miss_goes_on_to_a_building_if_the_same_roll_hits_that(inches, rolls, breaches):
    """The building needs 8, less 1 for standing still and 10 for its size, plus the range."""
    stage = town()
    stage.do(fire(beyond=wall(HALL, inches)), *rolls)
    stage.next_phase()
    assert BuildingState(stage.thing(HALL)).breaches == breaches


@pytest.mark.parametrize(("inches", "rolls", "breaches"), [(10, (3, 6), 1), (11, (3,), 0)])
def test_a_miss_goes_no_farther_than_the_weapon_reaches(inches, rolls, breaches):
    stage = town(armed("FT"))
    stage.do(fire(range=Decimal(9), beyond=wall(HALL, inches)), *rolls)
    stage.next_phase()
    assert BuildingState(stage.thing(HALL)).breaches == breaches


def spilt(weapon):
    stage = town(second=armed(weapon))
    stage.do(at(PUMP), 12, 5)
    stage.run_to(2)
    assert (stage.shows(PUMP), stage.points) == ("1 DP", "0 0")
    stage.do(at(PUMP), 12, 3)
    stage.next_phase()
    assert stage.shows(PUMP) == 'Destroyed: oil within 1"'
    stage.do(at(PUMP, "b"), 12, 6)
    return stage


@pytest.mark.parametrize(
    ("weapon", "rolls", "burns"), [("FT", (), 1), ("LL", (), 1), ("MG", (3,), 1), ("MG", (4,), 0)]
)
def test_a_pump_that_is_destroyed_and_then_hit_may_burn_but_never_explodes(weapon, rolls, burns):
    stage = spilt(weapon)
    stage.next_phase(*rolls)
    stage.run_to(7, 2)
    assert ("burning" in stage.shows(PUMP), "goes out" in stage.due) == (burns, burns)
    stage.next_phase()
    assert (stage.shows(PUMP), stage.points) == ('Destroyed: oil within 1"', "1 0")


def test_a_pump_destroyed_by_an_incendiary_explodes_and_burns_for_good():
    stage = town(armed("FT"))
    stage.do(at(PUMP), 12, 6)
    assert "Blast" in [note.flag for note in stage.next_phase().notes]
    stage.do(at(PUMP, "b"), 12, 6)
    stage.run_to(8)
    assert (stage.shows(PUMP)[:18], stage.points) == ("Exploded: a geyser", "1 0")


def test_ramming_uses_a_things_own_figures_and_a_jump_is_measured():
    stage, tree = town(speed=30), id_of("Tree or bush 1")
    stage.roll(HitObject("a", thing=tree), 6)
    assert (stage.shows("Tree or bush 1"), stage["a"].armor(Face.FRONT).dp) == ("Destroyed", 8)
    stage.refuses(HitObject("a", thing=tree), "nothing of")
    stage.refuses(HitObject("a", thing=id_of("Checkpoint 1")), "cannot be damaged")
    assert "7.5 feet" in stage.do(move("jump", "b")).notes[0].text


def test_an_undo_or_a_voided_hit_gives_a_thing_its_damage_back():
    stage = town()
    stage.do(at(PUMP), 12, 4)
    stage.next_phase()
    fold(stage.duel, actions.undo(stage.duel, stage.entry))
    assert stage.thing(PUMP).dp == 6
    stage.do(NextPhase())
    rule(stage.duel, PlayVoided(stage.entry_of("hit")))
    assert stage.thing(PUMP).dp == 6
    rule(stage.duel, Overturned(1))
    assert stage.thing(PUMP).dp == 2


def test_a_voided_hit_puts_the_breach_that_it_made_in_doubt():
    stage = town()
    stage.do(at(HALL), 7, 6)
    stage.next_phase()
    rule(stage.duel, PlayVoided(stage.entry_of("hit")))
    assert stage.shows(HALL) == "Intact"
    assert [told.play.kind for told in stage.duel.told if told.doubt] == ["breach"]


def test_an_arena_described_as_data_is_tracked_by_its_own_figures():
    features = (Feature("building", "Shed", dp=4, breaches=1), Feature("pit stop", "Bay"))
    stage = town(features=features, pits_close=0)
    assert [*stage.arena.names.values()] == ["Shed", "Bay"]
    stage.do(at("Shed"), 7, 4)
    stage.run_to(32)
    assert (stage.shows("Shed"), stage.shows("Pit stops"), stage.points) == (
        "Rubble",
        "Open",
        "5 0",
    )
    duel = tapped(DUEL, "a breach thing=shed turn=1 phase=1", features=features)
    assert shown(duel, "Shed", 1, 2) == "Collapsing, phase 1 of 5"


@pytest.mark.parametrize("named", ["thing=building_1", ""])
def test_the_last_breach_prompts_for_the_fall_until_it_is_recorded(named):
    def prompts():
        return [due for due in duel.played.outlook().due if "Building destroyed" in due]

    duel = tapped(DUEL, "a breach thing=building_1 amount=2 turn=1 phase=1")
    assert prompts() == []
    play(duel, "b breach thing=building_1 turn=1 phase=2")
    assert [due.startswith(HALL) for due in prompts()] == [True]
    play(duel, f"b building_destroyed {named} turn=1 phase=2")
    assert prompts() == []
