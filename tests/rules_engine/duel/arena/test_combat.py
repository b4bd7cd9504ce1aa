from decimal import Decimal

import pytest

from rules_engine.duel.arena.actions import (
    Automatic,
    BailOut,
    Blast,
    Fire,
    Hazard,
    Maneuver,
    NextPhase,
    Person,
    Reload,
    SetConditions,
)
from rules_engine.duel.arena.targeting import effective_speed
from rules_engine.vehicles.vehicle import Crew, Face, VehicleKind
from tests.rules_engine.duel.arena.table import (
    Table,
    armed,
    bare,
    car,
    carrying,
    cycle,
    fire,
    mount,
    stated,
    tires,
)

CLOSE = Decimal("0.5")
TWO = (Crew(), Crew("gunner"))
TURRETED = car(mounts=(mount("MG", "top"),))


def hit(target, damage, *rolls, weapon="MG", **aim):
    """Both are stopped. The rolls are for the landing."""
    table = Table(armed(weapon), target)
    table.do(fire(**aim), 12, damage if isinstance(damage, tuple) else stated(damage))
    table.next_phase(*rolls)
    return table


@pytest.mark.parametrize(
    ("firer", "target", "details", "needed"),
    [
        (car(), car(), {}, 7),
        (car(), car(), {"range": Decimal("0.99")}, 3),
        (car(), car(), {"range": Decimal("7.9")}, 8),
        (car(), car(), {"range": Decimal(8)}, 9),
        (car(), car(), {"face": "back"}, 8),
        (car(), cycle(), {"face": "front"}, 10),
        (car(), cycle(), {"aim": "rider"}, 10),
        (car(), car(kind=VehicleKind.TRIKE), {"face": "top"}, 9),
        (car(), car(), {"aim": "tire"}, 10),
        (car(), TURRETED, {"aim": "turret"}, 9),
        (car(), car(), {"aim": "ground"}, 3),
        (car(), car(), {"smoke": Decimal("0.6")}, 9),
        (car(), car(), {"surface": "oil", "circumstances": ("bad road",)}, 8),
        (car(crew=(Crew(gunner=2, computer=1),)), car(), {}, 4),
        (car(crew=(Crew(gunner=None),)), car(), {}, 10),
        (carrying("submachine gun", handgunner=1, computer=2), car(), {"hand": 0}, 8),
        (carrying("submachine gun"), car(), {"hand": 0}, 11),
        (carrying("grenade"), car(), {"hand": 0}, 12),
    ],
)
def test_each_targeting_modifier(firer, target, details, needed):
    assert Table(firer, target, speed=20).asks(fire(**details)).needed == needed


def test_the_modifiers_that_the_state_knows_are_filled_in_and_named():
    table = Table(speed=40)
    table.do(SetConditions(visibility="rain"))
    table.state("a", crew_0=2)
    table.do(Hazard("a", "paint"))
    table.do(Maneuver("a", "bend", skid=1))
    assert table.asks(fire()).why == (
        "Needs 18: machine gun 7, this phase's maneuvers -2, skidding -1, painted windshield -2, "
        "wounded -2, target's speed -2, rain -2"
    )


@pytest.mark.parametrize(
    ("firer_arc", "speeds"),
    [("front", (30, 20, 30)), ("back", (20, 30, 30)), ("side", (60, 60, 40))],
)
def test_effective_speed(firer_arc, speeds):
    arcs = ("front", "back", "side")
    assert tuple(effective_speed(60, 20, firer_arc, arc) for arc in arcs) == speeds


@pytest.mark.parametrize(
    ("shot", "needed"),
    [(fire(face="right"), 7), (fire(face="left"), 9), (fire(face="left", target_arc="side"), 7)],
)
def test_vehicles_left_side_to_left_side_are_going_opposite_ways(shot, needed):
    table = Table(car(mounts=(mount("MG", "left"),)), car(), speed=40)
    assert table.asks(shot).needed == needed


@pytest.mark.parametrize(("firer", "weapon"), [(car(), {}), (carrying("rifle"), {"hand": 0})])
def test_sustained_fire_builds_to_two_and_a_turn_off_ends_it(firer, weapon):
    table, shot, needs = Table(firer, car()), fire(aim="tire", **weapon), []
    for fires in (True, True, True, True, False, True):
        if fires:
            needs.append(table.do(shot, 2).rolls[0].ask.needed)
        table.end_turn()
    assert [needs[0] - needed for needed in needs] == [0, 1, 2, 2, 0]


def test_a_natural_two_misses_and_a_twelve_is_not_sure():
    table = Table()
    table.do(fire(modifier=20), 2)
    table.do(fire("b", "a", modifier=-8), 12)
    assert table.plays() == ["a shot b", "b shot a"]


def test_linked_weapons_roll_apart_and_each_hit_is_a_hazard():
    table = Table(armed("MG", "MG", "MG"), car())
    table.do(fire(mounts=(0, 1, 2)), 9, 3, 2, 9, 6)
    table.next_phase()
    assert table.figures("b", "armor.left status") == [1, 0]
    assert table.figures("a", "ammo.0 ammo.1 ammo.2") == [19, 19, 19]


@pytest.mark.parametrize(
    ("firer", "figures", "action", "rule"),
    [
        (armed("MG", "MG"), {"ammo_0": 0}, fire(), "out of ammunition"),
        (armed("MG", "MG"), {"mount_0": 0}, fire(), "is destroyed"),
        (armed("MG", "MG"), {"mount_0": 0}, Automatic("a", 0), "is destroyed"),
        (car(crew=TWO), {"crew_1": 0}, fire(crew=1), "gunner is dead"),
        (car(crew=TWO), {"crew_1": 1}, fire(crew=1), "gunner is unconscious"),
        (car(crew=TWO), {"afoot_1": 1}, fire(crew=1), "from outside"),
        (armed("L"), {"plant": 0}, fire(), "working power plant"),
        (armed("L"), {}, fire(smoke=CLOSE), "blocks a laser"),
        (armed("FT"), {}, fire(range=Decimal(11)), 'only 10"'),
        (armed("SS"), {}, fire(range=Decimal("NaN")), "in inches"),
        (armed("SS"), {}, fire(target="z"), "no vehicle"),
        (car(mounts=(mount("MG"), mount("MG"))), {}, fire(mounts=(0, 1)), "Only linked"),
        (car(), {}, fire(mounts=(1,)), "no such weapon"),
        (car(), {}, fire(target="a"), "on itself"),
        (car(), {}, fire(aim="turret"), "no turret"),
        (car(), {}, fire(aim="rider"), "only on a cycle"),
        (car(), {}, fire(aim="pedestrian"), "not on foot"),
        (carrying("rifle"), {}, fire(hand=0), "only a vehicle's tires"),
    ],
)
def test_an_illegal_shot_is_refused(firer, figures, action, rule):
    table = Table(firer, car())
    if figures:
        table.state("a", **figures)
    table.refuses(action, rule)


def test_each_person_and_each_weapon_fires_once_a_turn():
    table = Table(armed("MG", "MG", crew=TWO), car())
    table.do(fire(), 2)
    table.next_phase()
    table.refuses(fire(mounts=(1,)), "driver has already fired")
    table.refuses(fire(crew=1), "machine gun has already fired")
    table.do(fire(mounts=(1,), crew=1), 2)


def test_a_weapon_on_automatic_fires_every_turn_with_nobodys_skill():
    table = Table(car(crew=(Crew(gunner=3),)), car())
    table.do(Automatic("a", 0))
    table.refuses(fire(), "end of the turn")
    table.end_turn()
    assert table["a"].mount(0).ammo == 19
    for _ in range(4):
        table.next_phase()
    assert table.do(fire(), 2).rolls[0].ask.needed == 5
    table.next_phase()
    assert table["a"].mount(0).ammo == 18


def test_a_phases_damage_lands_together_so_two_can_kill_each_other():
    table = Table(bare(), bare())
    table.do(fire(), 9, 3)
    table.do(fire("b", "a"), 9, 3)
    table.next_phase(2, 2)
    assert table.plays()[2:] == ["a kill b", "a driver_kill b", "b kill a", "b driver_kill a"]


@pytest.mark.parametrize(
    ("face", "damage", "rolls", "left"),
    [
        ("front", 12, (), [0, 1, 8, 3, 10, 10]),
        ("front", 22, (3,), [0, 0, 0, 2, 10, 10]),
        ("front", 30, (3,), [0, 0, 0, 0, 4, 10]),
        ("back", 14, (3,), [10, 3, 7, 0, 0, 10]),
        ("left", 20, (1, 3), [10, 3, 0, 3, 10, 8]),
        ("left", 14, (3,), [10, 3, 8, 3, 10, 6]),
    ],
)
def test_damage_follows_its_path(face, damage, rolls, left):
    table = hit(car(), damage, *rolls, face=face)
    assert table.figures("b", "armor.front mount.0 plant crew.0 armor.back armor.right") == left


def test_the_turret_is_on_the_path_from_below_and_takes_all_of_a_shot_at_it():
    below = hit(TURRETED, 14, 3, face="under")
    assert below.figures("b", "armor.under mount.0 armor.top") == [0, 0, 9]
    aimed = hit(TURRETED, 30, aim="turret")
    assert aimed.figures("b", "armor.top mount.0 plant armor.under") == [0, 0, 8, 10]


@pytest.mark.parametrize(("roll", "left"), [(4, [0, 4]), (5, [3, 1])])
def test_a_wheelguard_takes_the_hit_on_one_to_four(roll, left):
    table = hit(car(tires=tires(guard=3)), 5, roll, aim="tire")
    assert table.figures("b", "guard.0 tire.0") == left


def test_a_wheel_that_is_shot_off_costs_three_hc():
    table = hit(car(), 9, aim="tire")
    table.end_turn()
    assert table.figures("b", "hc_lost armor.left") == [3, 10]


@pytest.mark.parametrize(
    ("face", "rolls", "left"),
    [
        ("left", (5,), [5, 0, 8, 3, 6]),
        ("left", (7, 3), [5, 3, 1, 3, 6]),
        ("left", (8,), [5, 3, 8, 0, 6]),
        ("front", (10, 8), [0, 3, 8, 1, 6]),
        ("front", (11,), [5, 3, 8, 3, 0]),
    ],
)
def test_a_hit_on_a_cycle_finds_one_part(face, rolls, left):
    table = hit(cycle(), 7, *rolls, face=face)
    assert table.figures("b", "armor.front crew.0 plant mount.0 tire.0") == left


@pytest.mark.parametrize(("weapon", "points"), [("VMG", 9), ("RR", 8)])
def test_metal_stops_its_value_and_wears_by_the_dice(weapon, points):
    table = hit(car(metal=True), (5, 6), weapon=weapon, face="front")
    assert table.figures("b", "armor.front mount.0") == [points, 2]


def test_metal_wears_by_the_die_of_a_blast_too():
    table = Table(car(), car(metal=True))
    table.do(Blast("a", "explosion", {"b": Face.LEFT}), 5)
    table.next_phase()
    assert table["b"].armor(Face.LEFT).dp == 9


def test_reflective_armor_halves_a_laser():
    assert hit(car(reflective=True), 9, weapon="L")["b"].armor(Face.LEFT).dp == 6


@pytest.mark.parametrize(("damage", "left"), [(3, [0, 3, 2]), (4, [0, 2, 0])])
def test_body_armor_absorbs_first_and_only_a_wound_is_a_hazard(damage, left):
    table = hit(bare(crew=(Crew(body_armor=3),)), damage, 2)
    assert table.figures("b", "body_armor.0 crew.0 status") == left


def test_a_hit_for_nothing_is_no_hazard():
    table = Table(carrying("submachine gun"), car())
    table.do(fire(hand=0), 12, 1)
    table.next_phase()
    assert table.figures("b", "armor.left status") == [10, 3]


def test_any_hand_weapon_does_a_point_to_a_stopped_vehicle_at_point_blank():
    table = Table(carrying("rifle"), car())
    table.do(fire(hand=0, range=CLOSE))
    table.refuses(Reload("a"), "already fired")
    table.end_turn()
    table.do(Reload("a"))
    assert [table["b"].armor(Face.LEFT).dp, *table.figures("a", "hand.0.0 clips.0.0")] == [9, 20, 0]


def test_a_grenade_does_half_to_vehicles_and_all_to_people():
    table = Table(car(), car(crew=TWO))
    table.do(BailOut("b", 1))
    table.do(Blast("a", vehicles={"b": Face.BACK}, people=(Person("b", 1),)), 5, 3)
    table.next_phase()
    assert (table["b"].armor(Face.BACK).dp, table.plays()) == (8, ["a pedestrian_kill b"])


def test_an_area_weapon_sweeps_for_half_and_a_burst_adds_a_die():
    table = Table(armed("MG", "RR", crew=TWO), car(crew=(*TWO, Crew("passenger"))))
    table.state("b", afoot_1=1, afoot_2=1)
    table.refuses(fire(aim="pedestrian", part=1, bystanders=(Person("b", 1),)), "listed twice")
    table.do(fire(aim="pedestrian", part=1, bystanders=(Person("b", 2),)), 12, 3, 12, 1)
    table.do(fire(mounts=(1,), crew=1, bystanders=(Person("b", 2),)), 12, 4, 1)
    table.next_phase()
    assert table.figures("b", "crew.1 crew.2 armor.left") == [1, 1, 6]


def test_a_dropped_weapon_spends_a_shot_and_makes_no_play():
    table = Table(armed("MD"), car())
    table.do(Fire("a", (0,)))
    assert (table["a"].mount(0).ammo, table.plays()) == (9, [])


def test_a_flamethrowers_modifier_lasts_three_turns_after_the_hit():
    table = hit(car(), 1, weapon="FT")
    for _ in range(4):
        assert table.end_turn(5).rolls[0].ask.at_most == 4
    assert table.end_turn().rolls == ()


def test_fireproof_armor_protects_until_it_is_breached():
    assert hit(car(fireproof=True), 9, weapon="FT").end_turn().rolls == ()
    assert hit(car(fireproof=True), 10, weapon="FT").end_turn(4).rolls[0].passed


@pytest.mark.parametrize(("weapon", "at_most"), [("MG", 2), ("LL", 4)])
def test_a_damaged_plant_may_catch_fire(weapon, at_most):
    table = Table(armed(weapon), bare())
    table.do(fire(), 12, 1)
    assert table.asks(NextPhase(), 1).at_most == at_most


def test_a_fire_damages_everything_and_its_kill_goes_to_whoever_lit_it():
    table = hit(car(extinguisher=3), 1, weapon="FT")
    table.end_turn(4)
    table.end_turn(4)
    assert table.figures("b", "armor.top plant mount.0 tire.0 crew.0") == [9, 7, 2, 5, 2]
    table.end_turn(4)
    assert table.plays()[-1] == "a kill b"
    table.end_turn(3, 12)
    assert not table["b"].burning


def test_an_explosion_kills_all_aboard_and_stills_the_automatics():
    table = Table(armed("RL", crew=TWO), car())
    table.state("a", burning=1, automatic_0=1)
    table.end_turn(1)
    table.end_turn()
    assert table.figures("a", "crew.0 crew.1 ammo.0") == [0, 0, 9]
    assert table.plays() == ["a wrecked", "a died"]
