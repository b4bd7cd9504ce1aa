from fractions import Fraction

import pytest

from rules_engine.duel.arena.actions import (
    BailOut,
    ChangeSpeed,
    Hazard,
    Maneuver,
    NextPhase,
    SetConditions,
    Start,
    TakeWheel,
)
from rules_engine.duel.tables import control_needed, crash_modifier, inches
from rules_engine.vehicles.vehicle import Crew
from tests.rules_engine.duel.arena.table import CORNERS, Table, car, cycle, fire, stated, tires

TIRES = "tire.0 tire.1 tire.2 tire.3"


def crashing(total, speed=60, vehicle=None):
    """A has lost control in a D6 bend, for that total on Crash Table 1."""
    table = Table(vehicle or car(), car(), speed=speed)
    table.do(Maneuver("a", "bend", 90), stated(0), stated(total))
    return table


def test_a_turn_covers_an_inch_for_each_ten_mph():
    for speed in range(0, 305, 5):
        assert sum(inches(speed, phase) for phase in range(1, 6)) == Fraction(speed, 10)


def test_the_faster_moves_first_and_then_the_better_reflex_roll():
    table = Table(car(), car(), car(), car(), speed=None)
    for who, speed, reflex in (("a", 20, 2), ("b", 20, 4), ("c", 60, 1), ("d", 0, 6)):
        table.do(Start(who, speed), reflex)
    movers = table.duel.fight.arena.movers()
    assert [(one.who, far) for one, far in movers] == [("c", 2), ("b", 1), ("a", 1)]


@pytest.mark.parametrize(
    ("vehicle", "roll", "status"),
    [
        (car(), 4, 3),
        (car(), 5, 4),
        (car(), 6, 5),
        (car(crew=(Crew(driving=2),)), 4, 5),
        (car(crew=(Crew(body_armor=6),)), 5, 3),
        (car(crew=(Crew(driving=None),)), 1, 1),
        (cycle(crew=(Crew(driving=None),)), 1, 0),
    ],
)
def test_handling_status_starts_at_hc_and_the_reflex_bonus(vehicle, roll, status):
    table = Table(vehicle, speed=None)
    table.do(Start("a"), roll)
    assert table["a"].handling_status == status


@pytest.mark.parametrize(
    ("speed", "status", "needed", "modifier"),
    [
        (10, -5, "safe", -3),
        (10, -6, 2, -3),
        (30, -6, 4, -1),
        (35, -4, 2, 0),
        (60, -5, 4, 1),
        (90, -6, "lost", 2),
        (120, 0, 2, 3),
        (200, -1, "lost", 6),
        (300, 6, 3, 9),
    ],
)
def test_the_control_table(speed, status, needed, modifier):
    assert (control_needed(speed, status), crash_modifier(speed, 3, 0)) == (needed, modifier)


@pytest.mark.parametrize(
    ("action", "rolls", "difficulty", "speed", "tire"),
    [
        (Maneuver("a", "bend", 15), (), 1, 30, 6),
        (Maneuver("a", "bend", 16), (), 2, 30, 6),
        (Maneuver("a", "drift"), (), 1, 30, 6),
        (Maneuver("a", "steep drift"), (), 3, 30, 6),
        (Maneuver("a", "swerve", 45), (), 4, 30, 6),
        (Maneuver("a", "bend", skid=1), (), 2, 30, 6),
        (Maneuver("a", "bend", skid=3), (), 4, 25, 5),
        (Maneuver("a", "bend", skid=4), (), 5, 20, 4),
        (Maneuver("a", "bootlegger"), (), 7, 0, 5),
        (Maneuver("a", "t-stop"), (), 3, 0, 5),
        (Maneuver("a", "drift", surface="ice"), (), 5, 30, 6),
        (ChangeSpeed("a", 20), (), 0, 20, 6),
        (ChangeSpeed("a", 0), (), 5, 0, 6),
        (Hazard("a", "curb", surface="oil"), (), 5, 30, 6),
        (Hazard("a", "debris"), (1, 2, 3, 3), 1, 30, 6),
        (Hazard("a", "obstacle"), (6, 6, 6, 6), 3, 30, 3),
        (Hazard("a", "landing", feet=75), (), 3, 30, 6),
        (Hazard("a", "spikes"), (4, 2, 2, 2, 2), 0, 30, 4),
        (Hazard("a", "spikes", adjacent=True), (3,), 0, 30, 6),
        (Hazard("a", "mines"), (4, 7, 1, 1, 1, 1), 2, 30, 5),
        (Hazard("a", "flaming oil"), (1, 3, 3, 3, 3), 3, 30, 5),
    ],
)
def test_what_a_maneuver_or_hazard_costs(action, rolls, difficulty, speed, tire):
    table = Table(speed=30)
    table.do(action, *rolls)
    assert table.figures("a", f"status speed {TIRES}") == [3 - difficulty, speed, *[tire] * 4]


def test_hard_braking_is_checked_at_the_speed_before_and_burns_the_tires():
    table = Table(speed=70)
    assert table.asks(ChangeSpeed("a", 25)).needed == 6
    table.do(ChangeSpeed("a", 25), 6, 1, 1, 2, 2)
    assert table.figures("a", f"status speed {TIRES}") == [-6, 25, 2, 2, 1, 1]


def test_off_road_adds_to_maneuvers_but_not_hazards_and_lowers_hc():
    table = Table(speed=30)
    table.do(SetConditions(off_road=True))
    table.do(Maneuver("a", "drift"))
    table.do(Hazard("b", "other", difficulty=1))
    assert (table["a"].handling_status, table["b"].handling_status) == (1, 2)
    table.end_turn()
    assert table["b"].handling_status == 0


def test_a_spoiler_and_airdam_ease_maneuvers_from_60():
    table = Table(car(spoiler=True, airdam=True), speed=65)
    table.do(Maneuver("a", "bend", 30))
    assert table["a"].handling_status == 4 - 1


def test_reverse_takes_a_turn_at_rest_and_adds_to_maneuvers():
    table = Table(speed=10)
    table.do(ChangeSpeed("a", 0))
    table.end_turn()
    table.refuses(ChangeSpeed("a", 10, reverse=True), "whole turn")
    table.end_turn()
    table.do(ChangeSpeed("a", 10, reverse=True))
    table.do(Maneuver("a", "drift"))
    assert table["a"].handling_status == 1


@pytest.mark.parametrize(("driving", "hc", "after"), [(0, 3, -3), (2, 3, -1), (None, 1, -5)])
def test_recovery_is_hc_and_skill_and_at_least_one(driving, hc, after):
    table = Table(car(hc=hc, crew=(Crew(driving=driving),)))
    table.state("a", status=-6)
    table.end_turn()
    assert table["a"].handling_status == after


@pytest.mark.parametrize(
    ("speed", "figures", "action", "rule"),
    [
        (20, {}, ChangeSpeed("a", 35), "at most 10 mph"),
        (100, {}, ChangeSpeed("a", 105), "top speed is 100"),
        (20, {"reverse": 1}, ChangeSpeed("a", 25, True), "in reverse is 20"),
        (60, {}, ChangeSpeed("a", 10), "at most 45"),
        (20, {}, ChangeSpeed("a", 22), "out of range"),
        (20, {}, ChangeSpeed("a", 15, surface="jam"), "The surfaces are"),
        (20, {"plant": 0}, ChangeSpeed("a", 25), "cannot accelerate"),
        (20, {"crew_0": 1}, Maneuver("a", "drift"), "Nobody conscious"),
        (20, {"tire_0": 0, "tire_1": 0}, ChangeSpeed("a", 15), "cannot steer"),
        (20, {"spinning": 1}, Maneuver("a", "drift"), "out of control"),
        (0, {"wrecked": 1}, ChangeSpeed("a", 5), "cannot drive on"),
        (0, {"wrecked": 1}, TakeWheel("a", 0), "cannot drive on"),
        (5, {}, Maneuver("a", "drift"), 'a full 1"'),
        (10, {}, Maneuver("a", "pivot"), "only at 5 mph"),
        (40, {}, Maneuver("a", "bootlegger"), "20 to 35"),
        (20, {}, Maneuver("a", "drift", skid=1), "follows a bend"),
        (20, {}, Start("a"), "already entered"),
        (20, {}, Hazard("a", "mines", by="z"), "no vehicle"),
    ],
)
def test_an_illegal_move_is_refused(speed, figures, action, rule):
    table = Table(speed=speed)
    if figures:
        table.state("a", **figures)
    table.refuses(action, rule)


def test_a_phase_goes_speed_then_one_maneuver_then_fire():
    table = Table(speed=30)
    table.do(ChangeSpeed("a", 35))
    table.refuses(ChangeSpeed("a", 40), "once a turn")
    table.do(Maneuver("a", "drift"))
    table.refuses(Maneuver("a", "drift"), "one maneuver")
    table.do(fire("b", "a"), 2)
    table.refuses(Maneuver("b", "drift"), "moves before it fires")
    table.refuses(ChangeSpeed("b", 35), "start of a phase")


def test_a_crash_roll_adds_speed_and_difficulty_less_skill():
    table = Table(car(crew=(Crew(driving=1),)), speed=70)
    assert table.asks(Maneuver("a", "bend", 90), 2).why == "Crash Table 1: 2d+4"
    assert table.asks(Hazard("a", "other", difficulty=6), 2).why == "Crash Table 2: 2d+4"


def test_a_crash_total_can_be_below_zero_or_past_the_table():
    table = Table(car(crew=(Crew(driving=3),)), speed=10)
    table.state("a", status=-6)
    assert "gives -6: a trivial skid" in table.do(Maneuver("a", "drift"), 1, 2).notes[-1].text
    assert crashing(5000)["a"].next_crash.name == "vault"


def test_a_severe_skid_comes_at_the_next_move_and_a_minor_one_follows():
    table = crashing(7, speed=80)
    table.refuses(fire(), "no aimed fire")
    assert table["a"].speed == 80
    table.next_phase()
    assert table.figures("a", "speed tire.0") == [60, 4]
    table.refuses(Maneuver("a", "drift"), "one maneuver")
    table.next_phase()
    table.next_phase()
    assert table.figures("a", "speed tire.0") == [55, 4]


def test_the_log_tells_the_speed_that_a_skid_costs():
    table = crashing(7, speed=80)
    notes = [note.text for note in table.do(NextPhase()).notes]
    assert "The skid slows it from 80 to 60 mph." in notes


def test_of_two_crash_results_only_the_worse_applies():
    table = crashing(5)
    table.do(Hazard("a", "curb"), 1, stated(9), 1, stated(2))
    table.next_phase()
    assert table["a"].speed == 50


def test_a_spinout_lasts_until_a_control_roll_at_the_worst_status():
    table = crashing(9)
    table.next_phase(1, 2, 3, 4)
    assert table.figures("a", TIRES) == [5, 4, 3, 2]
    table.next_phase(4)
    assert table["a"].spinning
    table.next_phase(5)
    assert not table["a"].spinning


def test_a_roll_damages_each_face_in_turn_and_sheds_20_a_turn():
    table = crashing(13)
    table.next_phase(4, 1)
    table.next_phase(2)
    table.next_phase(3)
    table.next_phase(1, 1, 1, 1)
    assert table.figures("a", "armor.right armor.top armor.left tire.0 burning") == [9, 8, 7, 5, 1]
    table.next_phase(1)
    assert table["a"].speed == 40


def test_a_vault_hurts_the_launching_tires_the_landing_face_and_the_crew():
    table = crashing(15, vehicle=car(tires=tires(12), crew=(Crew(body_armor=3),)))
    table.next_phase(1, 10, 9, 4, 1, 8, 2)
    figures = f"{TIRES} armor.front crew.0 body_armor.0 armor.right"
    assert table.figures("a", figures) == [2, 12, 3, 12, 2, 2, 3, 8]


def test_a_crash_goes_to_whoever_caused_it():
    table = Table(speed=20)
    table.state("b", status=-6)
    table.do(fire(), 12, 1)
    table.next_phase(1, stated(9), 1, stated(11))
    table.next_phase(1)
    table.end_turn()
    assert table.plays() == ["a hit b", "a mobility_kill b"]


def test_a_crash_of_ones_own_making_is_nobodys_kill():
    table = Table(speed=20)
    table.state("a", status=-6)
    table.do(Maneuver("a", "drift"), 1, stated(11))
    table.next_phase()
    table.next_phase(1)
    table.end_turn()
    assert table.plays() == ["a mobility_lost"]


def test_a_lost_corner_drops_the_status_at_once_and_hc_from_the_next_turn():
    table = Table(speed=10)
    table.do(Hazard("a", "spikes"), 1, 6, 2, 1, 1, 1)
    assert table.figures("a", "status hc_lost") == [-6, 0]
    table.end_turn()
    assert table.figures("a", "status hc_lost") == [-5, 2]


def test_one_tire_of_a_pair_is_only_a_hazard():
    table = Table(car(tires=tires(6, (*CORNERS, *CORNERS[2:]))), speed=10)
    table.do(Hazard("a", "spikes"), 1, 1, 1, 1, 1, 1, 6)
    assert table.figures("a", "status turn.hc_lost") == [1, 0]


@pytest.mark.parametrize(
    ("figures", "speed"),
    [
        ({"plant": 0}, 35),
        ({"crew_0": 1}, 35),
        ({"wrecked": 1}, 35),
        ({"tire_0": 0, "tire_3": 0}, 10),
    ],
)
def test_a_disabled_vehicle_slows(figures, speed):
    table = Table(speed=40)
    table.state("a", **figures)
    table.end_turn()
    assert table["a"].speed == speed


def test_a_stand_in_has_no_reflex_bonus_and_adds_two_to_maneuvers():
    table = Table(car(crew=(Crew(), Crew("gunner"))), speed=None)
    table.do(Start("a", 30), 6)
    table.state("a", crew_0=0)
    table.do(TakeWheel("a"))
    table.end_turn()
    table.do(Maneuver("a", "drift"))
    assert table["a"].handling_status == 0


def test_a_cycle_that_loses_its_only_rider_crashes_at_plus_four():
    table = Table(cycle(), cycle(crew=(Crew(), Crew("gunner"))), speed=40)
    assert table.asks(BailOut("a")).why == "Crash Table 1: 2d+4"
    assert table.asks(BailOut("b")).why == "The fall, at 30 mph: 1d"


def test_a_phase_cannot_end_in_an_empty_arena():
    Table(speed=None).refuses(NextPhase(), "No vehicle")
