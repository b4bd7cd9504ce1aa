from decimal import Decimal

import pytest

from rules_engine.calculators.registry import calculate
from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import BreakOff, ChangeSpeed, Collide, HitObject
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import Table
from tests.rules_engine.duel.variants.kit import tough

# Weights, by damage modifier.
WEIGHTS = {"2/3": 3_000, "1": 4_500, "15": 64_000}
SPINOUT, ROLL = 5, 6


def crossing(dm1="1", dm2="1", speed2=20):
    """The first is at 50 mph. Both have handling status 3."""
    table = Table(tough(weight=WEIGHTS[dm1]), tough(weight=WEIGHTS[dm2]), t_bone="realistic")
    table.state("a", speed=50)
    table.state("b", speed=speed2)
    return table


def ram(struck="centre", inches=0, degrees=0):
    return Collide("a", "b", "t-bone", struck=struck, inches=Decimal(inches), degrees=degrees)


@pytest.mark.parametrize(
    ("dms", "speed2", "where", "rolls", "expected"),
    [
        (("1", "1"), 20, {"struck": "rear", "degrees": 60}, [6], [25, 3, 20, 8, 6]),
        (("1", "1"), 20, {"struck": "centre", "inches": 0.5}, [], [25, 3, 10, 6, 0]),
        (("1", "15"), 20, {"struck": "centre"}, [], [0, 5, 20, 2, 0]),
        (("15", "1"), 20, {"struck": "centre", "inches": 0.5}, [], [45, 1, 0, 0, 0]),
        (("2/3", "1"), 60, {"struck": "front", "degrees": 20}, [], [20, 3, 30, 4, 0]),
    ],
)
def test_a_worked_t_bone_in_a_duel_and_the_calculator(dms, speed2, where, rolls, expected):
    given = {"speed1": 50, "dm1": dms[0], "speed2": speed2, "dm2": dms[1]} | where
    assert [*calculate("t_bone", given).values()][:5] == expected
    table = crossing(*dms, speed2)
    assert table.asks(ram(**where)).why == "Ram damage at 50 mph: 5d"
    table.do(ram(**where), 6, *rolls)
    spins = table["b"].stored("crash") == SPINOUT
    table.next_phase()
    found = [n for who in "ab" for n in (table[who].speed, 3 - table[who].handling_status)]
    assert [*found, 6 * spins] == expected


@pytest.mark.parametrize(
    ("degrees", "in_six", "hazard"),
    [(1, 0, 2), (15, 0, 2), (16, 0, 4), (30, 0, 4), (31, 1, 6), (45, 1, 6), (46, 3, 8), (59, 3, 8)],
)
def test_the_chance_of_a_spin_at_each_boundary(degrees, in_six, hazard):
    control = [6] if hazard == 8 else []
    for die in (in_six, in_six + 1) if in_six else (None,):
        table = crossing()
        table.do(ram("rear", degrees=degrees), 6, *([die] if die else []), *control)
        after = [20, SPINOUT] if die == in_six else [10, 0]
        assert table.figures("b", "speed crash status") == [*after, 3 - hazard]


@pytest.mark.parametrize(("waiting", "after"), [(1, SPINOUT), (ROLL, ROLL)])
def test_a_spin_replaces_only_a_lesser_crash(waiting, after):
    table = crossing()
    table.state("b", crash=waiting)
    table.do(ram("rear", degrees=60), 6, 6)
    assert table["b"].stored("crash") == after


def test_the_front_half_never_spins_and_a_stop_is_no_hazard():
    table = crossing()
    table.do(ram("front", degrees=90), 6)
    assert table.figures("b", "speed crash status") == [0, 0, 3]


def test_one_that_is_not_moved_makes_no_control_roll():
    table = crossing("1", "15", speed2=100)
    table.state("b", status=-4)
    table.do(ram(), 6)
    assert table.figures("b", "speed crash status") == [100, 0, -6]


def test_a_push_is_one_hazard_at_the_phases_end_at_the_speed_before():
    table = crossing(speed2=50)
    table.do(ram(inches=0.5), 6)
    assert table.figures("b", "speed status") == [40, 3]
    assert "at 50 mph and handling status -3" in table.next_phase(6).rolls[0].ask.why
    table.next_phase()
    assert table["b"].handling_status == -3


def test_one_that_is_pushed_and_then_stopped_takes_no_hazard_for_the_push():
    table = crossing()
    table.do(ram(inches=1), 6)
    table.do(HitObject("b"), 3)
    table.next_phase()
    assert table.figures("b", "speed status") == [0, 2]


def test_bulldozing_wears_armor_and_costs_speed_in_each_later_turn():
    table = crossing("15", "1")
    table.do(ram(inches=0.5), 6)
    assert (table["a"].armor(Face.FRONT).dp, table["b"].armor(Face.RIGHT).dp) == (494, 410)
    # At 45 mph it goes 1", 1" and ½" in the next three phases, and then 1".
    for rolls in ([], [], [2], [], [3]):
        table.next_phase(*rolls)
    assert (table["a"].armor(Face.FRONT).dp, table["b"].armor(Face.RIGHT).dp) == (489, 335)
    assert table["a"].speed == 45
    for rolls in ([], [1], [], [], [1]):
        table.next_phase(*rolls)
    assert table.figures("a", "speed status") == [40, 3]
    # Braking by 10 is free, but with the 5 that is lost it is D1.
    table.do(ChangeSpeed("a", 30))
    assert table.figures("a", "speed status") == [25, 2]
    for rolls in ([], [], [1], [], []):
        table.next_phase(*rolls)
    assert table["a"].speed == 25


@pytest.mark.parametrize("action", [BreakOff("a"), ChangeSpeed("b", 5)])
def test_bulldozing_ends_when_either_gets_clear(action):
    table = crossing("15", "1")
    table.do(ram(inches=0.5), 6)
    table.do(action)
    table.end_turn()
    table.end_turn()
    assert table.figures("a", "speed armor.front") == [45, 494]
    table.refuses(BreakOff("a"), "bulldozing nothing")


@pytest.mark.parametrize("inches", ["6.25", "-1", "NaN"])
def test_an_impossible_push_is_refused(inches):
    crossing().refuses(ram(inches=inches), "inches|in a phase")
    given = {"speed1": 50, "dm1": 1, "speed2": 0, "dm2": 1, "struck": "centre", "inches": inches}
    with pytest.raises(Refused):
        calculate("t_bone", given)


@pytest.mark.parametrize(
    ("dm2", "where", "why"),
    [
        ("1", {"struck": "centre", "degrees": 45}, "Degrees are for"),
        ("1", {"struck": "rear", "inches": 0.5}, "Inches are for"),
        ("15", {"struck": "centre", "inches": 0.5}, "stopped dead"),
    ],
)
def test_a_measure_is_never_taken_as_not_moved(dm2, where, why):
    with pytest.raises(Refused, match=why):
        calculate("t_bone", {"speed1": 50, "dm1": "1", "speed2": 20, "dm2": dm2} | where)
    with pytest.raises(Refused, match=why):
        crossing("1", dm2, 20).asks(ram(**where))
