from decimal import Decimal

import pytest
from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Collide, HitObject, Leave, NextPhase, Start
from rules_engine.duel.rulings.on_duellists import Disqualified
from rules_engine.duel.scenarios.rodeo.barrels import RacerState
from rules_engine.duel.scoring.placing import Ending
from rules_engine.duel.staging import id_of
from rules_engine.vehicles.vehicle import Crew, Face, VehicleKind
from tests.rules_engine.duel.arena.table import car, fire
from tests.rules_engine.duel.scenarios.stage import Stage, move, points, refused, tapped
from tests.rules_engine.given import rule
from tests.rules_engine.played import closed, places

TRIKE = id_of("The trike")


def winners(duel):
    return "".join(who for who, place in places(duel).items() if place == 1)


def boarded(speed=0):
    stage = Stage("rodeo-trike", speed=speed)
    stage.do(move("board", "a"))
    return stage


def test_each_attack_costs_10_until_anyone_reaches_the_trike():
    attacks = "a shot b; a shot b; b hit a; c ram a"
    assert points(tapped("rodeo-trike", attacks)) == "-20 -10 -10"
    assert points(tapped("rodeo-trike", f"c trike_reached; {attacks}")) == "0 0 0"
    stage = Stage("rodeo-trike", speed=10)
    stage.do(fire(), 2)
    stage.roll(Collide("b", "a", "sideswipe", opposite=True))
    assert (stage.points, stage.due[:10]) == ("-10 -10", "Cease-fire")
    stage.do(move("reach", "a"))
    stage.refuses(move("reach", "b"), "already")
    stage.do(fire("b", "a"), 2)
    assert (stage.points, stage.due) == ("-10 -10", "")


def test_boarding_is_no_kill_and_leaves_the_car_running_uncontrolled():
    stage = boarded(20)
    assert (stage["a"].speed, stage["a"].driven, stage[TRIKE].driven) == (20, False, True)
    stage.refuses(move("board", "b"), "Someone is at")
    stage.refuses(fire(), "outside the vehicle")
    stage.refuses(Leave("a"), "another vehicle")
    stage.run_to(2)
    assert (stage["a"].speed, stage.plays()) == (15, ["a trike_reached"])


def test_the_referee_says_whether_a_jump_fails_and_an_empty_trike_goes_nowhere():
    stage = Stage("rodeo-trike")
    stage.do(move("board", "a", fails=1))
    assert (stage["a"].crew(0).afoot, stage[TRIKE].driven) == (True, False)
    stage.refuses(Leave(TRIKE), "at its wheel")
    stage.do(move("board", "a"))
    stage.do(Leave(TRIKE))
    assert (stage.points, stage.duel.played.ending_due) == ("20 0", Ending.DECIDED)
    assert winners(closed(stage.duel)) == "a"


def test_the_trikes_driver_is_at_minus_5_and_the_wounds_are_the_duellists():
    stage, shot = boarded(), fire("b", TRIKE, aim="rider")
    # A machine gun's 7, less 2 as both are stopped.
    assert stage.asks(shot).why.startswith("Needs 10:")
    stage.do(shot, 10, 6)
    stage.run_to(2)
    assert stage.figures("a", "body_armor.0 crew.0") == [0, 3]
    stage.do(shot, 12, 3)
    stage.roll(NextPhase())
    assert (stage.duel.played.scoreboard.entrants["a"].dead, stage.points) == (True, "0 0")
    stage.do(move("board", "b"))
    assert stage.figures(TRIKE, "body_armor.0 crew.0") == [6, 3]


def test_gunfire_on_the_trike_costs_its_damage_and_a_ram_does_not():
    stage = boarded(20)
    stage.do(fire("b", TRIKE, range=Decimal(0)), 12, 4)
    stage.roll(NextPhase())
    assert stage.points == "0 -4"
    stage.roll(Collide("b", TRIKE, "t-bone"), 4)
    assert stage[TRIKE].armor(Face.LEFT).dp + stage[TRIKE].armor(Face.RIGHT).dp < 12
    assert stage.points == "0 -4"


def test_a_roll_spares_the_driver_and_brings_out_the_clowns():
    stage = boarded()
    stage.refuses(move("clown_hit", "b"), "No clowns")
    stage.state(TRIKE, speed=40, rolling=1)
    while stage[TRIKE].speed:
        stage.roll(NextPhase(), 6)
    assert stage.figures(TRIKE, "body_armor.0 crew.0") == [6, 3]
    assert stage.shows("The trike") == "Overturned"
    stage.refuses(fire("b", TRIKE), "no combat")
    stage.refuses(Collide("b", TRIKE, "t-bone"), "no combat")
    stage.refuses(Leave(TRIKE), "cannot move")
    stage.do(move("right"))
    stage.refuses(move("right"), "on its wheels")
    stage.do(fire("b", TRIKE), 2)


def test_one_who_hits_a_clown_is_expelled_and_cannot_take_the_trike():
    stage = Stage("rodeo-trike")
    stage.state(TRIKE, wrecked=1)
    stage.refuses(move("board", "b"), "must right")
    stage.do(move("clown_hit", "b"))
    stage.do(move("right"))
    stage.refuses(move("board", "b"), "disqualified")
    assert stage.duel.played.scoreboard.entrants["b"].expelled


@pytest.mark.parametrize(
    ("key", "script", "barred", "expected"),
    [
        ("rodeo-ball", "", "", ""),
        ("rodeo-ball", "a goal; a ball_destroyed", "", ""),
        ("rodeo-banners", "a banner; b banner; c kart_damaged", "", "ab"),
        ("rodeo-banners", "a kill b; a kill c", "", ""),
        ("rodeo-trike", "a trike_reached; a kill b; a kill c", "", ""),
        ("rodeo-trike", "a shot b amount=3; a trike_reached; a trike_out", "", "a"),
        ("rodeo-trike", "a trike_reached; a trike_out", "a", ""),
        ("rodeo-trike", "a clown_hit; a trike_out", "", ""),
        ("rodeo-barrels", "a barrel_missed amount=7; a circuit; b circuit", "", "a"),
        ("rodeo-barrels", "a shortcut; a circuit; b circuit", "a", "b"),
        ("rodeo-barrels", "b kill a; a circuit", "", "a"),
        ("rodeo-barrels", "c barrel_missed; c driver_kill a; b died", "", "c"),
        ("rodeo-barrels", "c driver_kill a; c kill b", "", ""),
    ],
)
def test_who_wins(key, script, barred, expected):
    duel = rule(closed(tapped(key, script)), *map(Disqualified, barred))
    assert winners(duel) == expected


def test_the_trike_leaves_once_and_that_ends_the_event_whoever_drove():
    duel = tapped("rodeo-trike", "a clown_hit; a trike_out")
    assert duel.played.ending_due is Ending.DECIDED
    refused(duel, "b trike_out", "has left")


def test_the_slalom_when_tapped():
    duel = tapped("rodeo-barrels", "a starting_barrel thing=barrel_12; a barrel_missed; c exit")
    refused(duel, "b starting_barrel thing=barrel_12", "Someone else")
    refused(duel, "a starting_barrel thing=barrel_1", "recorded already")
    refused(duel, "b starting_barrel thing=barrel_13", "can name")
    refused(duel, "b barrel_redone", "has 0")
    refused(duel, "c circuit", "has left")
    assert points(closed(tapped("rodeo-barrels", "a died; b died"))) == "0 0 0"


def test_the_slalom_at_full_depth():
    stage = Stage("rodeo-barrels", car(), car(), car(), speed=None, barrels=18)
    stage.refuses(Start("a", 25), "at 20 mph")
    stage.start(20)
    assert [RacerState(stage[who]).starting_barrel for who in "abc"] == [0, 6, 12]
    for name in ("barrel_missed", "barrel_missed", "barrel_redone"):
        stage.do(move(name, "a"))
    stage.refuses(move("barrel_redone", "b"), "has 0")
    stage.state("b", speed=60)
    stage.roll(HitObject("b", thing=id_of("Barrel 2")), 6)
    assert (stage.shows("Barrel 2"), stage.thing("Barrel 3").dp) == ("Destroyed", 12)
    stage.do(move("circuit", "a"))
    assert (stage.points, stage.duel.played.ending_due) == ("25 0 0", Ending.DECIDED)


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ({"crew": (Crew(), Crew("gunner"))}, "No gunner"),
        ({"kind": VehicleKind.BUS}, "larger than a van"),
    ],
)
def test_what_cannot_race(figures, cause):
    with pytest.raises(Refused, match=cause):
        tapped("rodeo-barrels").played.scoreboard.scenario.admit(replace(car(), **figures))
