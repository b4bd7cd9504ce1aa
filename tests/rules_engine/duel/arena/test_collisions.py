from fractions import Fraction

import pytest

from rules_engine.duel.arena.actions import BailOut, Collide, HitObject, Person, RunDown
from rules_engine.duel.arena.collisions import faces_met
from rules_engine.duel.tables import damage_modifier, ram_dice, temporary_speed
from rules_engine.vehicles.accessories import RAM_PLATE
from rules_engine.vehicles.vehicle import Crew, Face
from tests.rules_engine.duel.arena.table import Table, bare, car, fire, stated

DMS = [Fraction(1, 3), Fraction(2, 3), *map(Fraction, range(1, 6))]


def tough(**figures):
    return car(armor=dict.fromkeys(Face, 50), **figures)


def going(one, other, *vehicles):
    table = Table(*vehicles or (tough(), tough()))
    table.state("a", speed=one)
    table.state("b", speed=other)
    return table


def test_the_ram_dice_and_damage_modifiers():
    dice = {5: (1, -4), 10: (1, -2), 15: (1, -1), 20: (1, 0), 30: (1, 0), 35: (2, 0), 80: (11, 0)}
    assert {speed: ram_dice(speed) for speed in dice} == dice
    weights = (2000, 2001, 4000, 4001, 8000, 8001, 12001)
    assert [str(damage_modifier(lb)) for lb in weights] == ["1/3", "2/3", "2/3", "1", "1", "2", "3"]


def test_the_temporary_speed_table():
    assert [[temporary_speed(100, own, other) for other in DMS] for own in DMS[:4]] == [
        [50, 25, 25, 25, 0, 0, 0],
        [75, 50, 50, 25, 25, 25, 0],
        [75, 50, 50, 25, 25, 25, 25],
        [75, 75, 75, 50, 50, 25, 25],
    ]
    ties = {(3, 5): 25, (5, 3): 75, (1, 7): 25, (7, 1): 75, (2, 14): 0, (14, 2): 100}
    assert {pair: temporary_speed(100, *map(Fraction, pair)) for pair in ties} == ties
    assert temporary_speed(25, Fraction(1), Fraction(1)) == 15


def test_the_books_example():
    table = going(20, 20, tough(weight=3000), tough(weight=5000))
    taken = table.do(Collide("a", "b", "head-on"), 14)
    assert taken.rolls[0].ask.dice == 3
    assert (50 - table["a"].armor(Face.FRONT).dp, 50 - table["b"].armor(Face.FRONT).dp) == (14, 9)
    assert table.plays() == ["a ram b"]


@pytest.mark.parametrize(
    ("action", "dice", "faces", "a", "b"),
    [
        (Collide("a", "b", "head-on"), 9, ("front", "front"), [15, -1], [0, 1]),
        (Collide("a", "b", "rear-end"), 1, ("front", "back"), [35, 1], [35, 1]),
        (Collide("a", "b", "t-bone"), 5, ("front", "right"), [25, 0], [20, 2]),
        (Collide("a", "b", "sideswipe"), 1, ("left", "right"), [50, 2], [20, 2]),
        (Collide("a", "b", "sideswipe", opposite=True), 1, ("left", "right"), [50, 1], [20, 1]),
    ],
)
def test_each_kind_has_its_faces_speeds_and_hazards(action, dice, faces, a, b):
    table = going(50, 20)
    assert table.do(action, stated(10)).rolls[0].ask.dice == dice
    assert table.figures("a", f"speed status armor.{faces[0]}") == [*a, 40]
    assert table.figures("b", f"speed status armor.{faces[1]}") == [*b, 40]


@pytest.mark.parametrize(
    ("kind", "told"),
    [
        ("head-on", ["slows it from 50 to 15 mph.", "slows it from 20 to 0 mph."]),
        ("rear-end", ["slows it from 50 to 35 mph.", "speeds it up from 20 to 35 mph."]),
        ("sideswipe", []),
    ],
)
def test_the_log_tells_each_change_of_speed(kind, told):
    notes = going(50, 20).do(Collide("a", "b", kind), stated(10)).notes
    changes = [note.text for note in notes if note.text.startswith("The collision s")]
    assert changes == [f"The collision {words}" for words in told]


def test_control_is_checked_at_the_speed_before_the_impact():
    assert "at 80 mph" in going(80, 80).asks(Collide("a", "b", "head-on"), stated(0)).why


def test_a_gentle_ram_never_mends_armor():
    table = going(5, 0)
    table.do(Collide("a", "b", "t-bone"), 1)
    assert table["b"].armor(Face.RIGHT).dp == 50


def test_a_sideswipe_at_one_speed_is_only_a_hazard():
    table = going(30, 30)
    table.do(Collide("a", "b", "sideswipe"))
    assert table.figures("b", "armor.right status") == [50, 2]


def test_one_that_stopped_in_reverse_is_still_rear_ended_on_its_back():
    table = going(20, 0)
    table.state("b", reverse=1)
    table.do(Collide("a", "b", "rear-end"), 4)
    assert table.figures("b", "armor.back speed reverse") == [46, 10, 0]


def test_an_impossible_collision_is_refused():
    table = going(20, 0)
    table.refuses(Collide("b", "a", "rear-end"), "cannot strike")
    table.refuses(Collide("a", "a", "t-bone"), "itself")
    table.refuses(HitObject("b"), "stopped")


@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        ("head-on", [True, True]),
        ("rear-end", [True, False]),
        ("t-bone", [True, False]),
        ("sideswipe", [False, False]),
    ],
)
def test_a_ram_plate_counts_only_on_an_armored_front(kind, counts):
    faces = faces_met(kind, (Face.FRONT, Face.FRONT), (Face.LEFT, Face.RIGHT))
    assert [RAM_PLATE.rams_with(face, armored=True) for face in faces] == counts
    assert not any(RAM_PLATE.rams_with(face, armored=False) for face in faces)


def test_a_ram_plate_doubles_and_halves_until_the_front_armor_is_gone():
    table = going(30, 0, tough(ram_plate=True), tough())
    table.do(Collide("a", "b", "t-bone"), 5)
    assert (table["a"].armor(Face.FRONT).dp, table["b"].armor(Face.RIGHT).dp) == (48, 40)
    table.state("a", armor_front=0)
    table.do(Collide("a", "b", "t-bone"), stated(3))
    assert table["b"].armor(Face.RIGHT).dp == 37


@pytest.mark.parametrize(
    ("plate", "wall", "left"),
    [
        (False, HitObject("a"), [38, 0]),
        (False, HitObject("a", dp=7), [43, 30]),
        (True, HitObject("a"), [44, 0]),
        (True, HitObject("a", dp=20), [44, 30]),
        (True, HitObject("a", dp=7), [47, 30]),
    ],
)
def test_an_object_deals_back_what_it_takes_up_to_its_dp(plate, wall, left):
    table = going(40, 0, tough(ram_plate=plate), car())
    table.do(wall, 12)
    assert table.figures("a", "armor.front speed") == left


def test_swiping_a_wall_keeps_the_speed_and_ignores_the_plate():
    table = going(60, 0, tough(ram_plate=True), car())
    table.do(HitObject("a", side="left"), 5)
    assert table.figures("a", "armor.left speed status") == [46, 60, 1]


@pytest.mark.parametrize(("cage", "left"), [(False, [6, 1]), (True, [7, 2])])
def test_from_the_side_it_is_split_inside_past_body_armor_and_a_cage_halves_it(cage, left):
    table = going(30, 0, tough(), bare(roll_cage=cage, crew=(Crew(body_armor=3),)))
    table.do(Collide("a", "b", "t-bone"), 6, 3)
    assert table.figures("b", "plant crew.0 body_armor.0") == [*left, 3]


@pytest.mark.parametrize(
    ("metal", "damage", "left"), [(4, 5, [2, 3]), (4, 14, [2, 1]), (9, 7, [6, 3])]
)
def test_metal_stops_three_a_point_and_loses_at_most_half(metal, damage, left):
    table = going(30, 0, car(metal=True, armor={Face.FRONT: metal}), tough())
    table.do(Collide("a", "b", "t-bone"), stated(damage))
    assert table.figures("a", "armor.front mount.0") == left


def test_running_a_pedestrian_down():
    table = going(30, 0, tough(), car(crew=(Crew(), Crew("gunner", body_armor=3))))
    table.do(BailOut("b", 1))
    table.do(RunDown("a", Person("b", 1)), 5)
    assert table.figures("a", "armor.front status speed") == [49, 0, 25]
    assert table.plays() == ["a pedestrian_kill b"]


def test_jumping_out_hurts_and_gives_the_kill_to_whoever_last_did_damage():
    table = going(0, 20)
    table.do(fire(), 12, 1)
    table.next_phase()
    table.do(BailOut("b"), 3)
    assert (table["b"].crew(0).dp, table.plays()) == (2, ["a hit b", "a kill b"])
