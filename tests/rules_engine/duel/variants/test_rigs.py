from decimal import Decimal

import pytest

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import ChangeSpeed, Collide, Hazard, Hitch, Maneuver, TakeWheel
from rules_engine.duel.arena.car_state import ArmorState
from rules_engine.vehicles.by_figures import RigTrailer, RigWeapon
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import Table, car, carrying, fire, stated
from tests.rules_engine.duel.variants.kit import bus, flags, semi, tough, tractor

TURRET = (RigWeapon("MG", Face.TOP),)
MANNED = RigTrailer(20_000, legs=5, gunners=1)


def hit(table, damage, *rolls, **aim):
    table.do(fire(**aim), 12, stated(damage))
    return table.next_phase(*rolls)


def worn(table):
    car = table["b"]
    full = {ArmorState.dp.name(*place): n for place, n in car.vehicle.faces.items()}
    return {name: n - car.stored(name) for name, n in full.items() if n > car.stored(name)}


@pytest.mark.parametrize(
    ("target", "aim", "modifier"),
    [
        *[(big, {"face": end}, 0) for big in (tractor, semi, bus) for end in ("front", "back")],
        (semi, {"face": "back", "section": "aft"}, 0),
        (tractor, {}, 1),
        (semi, {}, 1),
        (semi, {"section": "fore"}, 2),
        (bus, {"section": "aft"}, 2),
        (lambda: bus(kind="rv"), {"section": "fore"}, 2),
        (bus, {"aim": "tire"}, -3),
        (semi, {"aim": "tire", "part": 12}, -3),
        (tractor, {"aim": "fifth wheel"}, -6),
        (semi, {"aim": "fifth wheel"}, -6),
    ],
)
def test_each_line_of_the_targeting_table(target, aim, modifier):
    assert Table(car(), target()).asks(fire(**aim, modifier=-2)).needed == 7 - modifier


def test_a_bus_has_ten_faces_and_the_firer_names_a_half():
    assert (len(bus().faces), len(semi().faces), len(tractor().faces)) == (10, 16, 6)
    for section, face in bus().faces:
        table = Table(car(), bus())
        hit(table, 4, face=face, section=section)
        assert worn(table) == {f"armor.{section}.{face}": 4}
    Table(car(), bus()).refuses(fire(), "Name the half")
    Table(car(), tractor()).refuses(fire(section="aft"), "no trailer or halves")


@pytest.mark.parametrize(
    ("target", "aim", "damage", "armor"),
    [
        (bus, {"section": "aft"}, 13, {"armor.aft.left": 10, "armor.aft.right": 3}),
        (
            semi,
            {"face": "back", "section": "aft"},
            25,
            {"armor.aft.back": 10, "armor.fore.front": 10},
        ),
        (semi, {"face": "back"}, 10, {"armor.back": 10}),
    ],
)
def test_damage_stays_in_the_body_that_was_hit(target, aim, damage, armor):
    table = Table(car(), target())
    hit(table, damage, **aim)
    assert (worn(table), table.figures("b", "plant crew.0")) == (armor, [20, 3])


def test_damage_from_an_end_goes_through_both_halves():
    table = Table(car(), bus(weapons=(RigWeapon("MG", Face.BACK, "aft"),)))
    hit(table, 14, face="back")
    assert table.figures("b", "armor.aft.back mount.0 crew.0 plant") == [0, 0, 2, 20]


def test_a_trailer_takes_a_ram_from_behind_and_adds_its_weight():
    table = Table(tough(), semi())
    table.state("a", speed=20)
    table.do(Collide("a", "b", "rear-end"), 3)
    assert (worn(table), table["a"].armor(Face.FRONT).dp) == ({"armor.aft.back": 3}, 500 - 3 * 7)


@pytest.mark.parametrize(("fireproof", "flames"), [(True, 0), (False, 3)])
def test_fireproof_armor_protects_a_bus_from_flaming_oil(fireproof, flames):
    table = Table(car(), bus(fireproof=fireproof, tires=4))
    table.do(Hazard("b", "flaming oil"), 3, 1, *[1] * 4)
    assert table["b"].flame(2).modifier == flames


def test_the_fifth_wheel_has_no_armor_and_is_hit_only_when_aimed_at():
    table = Table(car(), semi())
    hit(table, 11, face="back")
    assert table["b"].fifth_wheel.dp == 8
    table.end_turn()
    assert flags(hit(table, 9, aim="fifth wheel")) == ["Referee's call"]
    assert (table["b"].towing, table["b"].dm, worn(table)) == (False, 2, {"armor.back": 10})
    table.refuses(Hitch("b", True, False), "fifth wheel is destroyed")
    Table().refuses(fire(aim="fifth wheel"), "no fifth wheel")


def test_small_arms_do_to_a_fifth_wheel_what_they_do_to_any_vehicle():
    Table(carrying("rifle"), semi()).refuses(
        fire(hand=0, aim="fifth wheel"), "only a vehicle's tires"
    )
    table = Table(carrying("submachine gun", handgunner=0), semi())
    hit(table, 5, hand=0, aim="fifth wheel")
    assert table["b"].fifth_wheel.dp == 6


def test_legs_are_a_target_only_while_down():
    table = Table(car(), semi())
    table.refuses(fire(aim="legs"), "only while they are down")
    table.do(Hitch("b", True, True))
    table.refuses(ChangeSpeed("b", 5), "Raise the trailer's legs")
    assert table.asks(fire(aim="legs", modifier=-2)).needed == 7 + 5
    assert flags(hit(table, 5, aim="legs")) == ["Referee's call"]
    table.refuses(Hitch("b", False, True), "no legs left")


@pytest.mark.parametrize("aim", [{"section": "aft"}, {"aim": "tire", "part": 10}])
def test_a_dropped_trailer_stands_still_and_its_damage_is_no_hazard(aim):
    table = Table(car(), semi())
    table.do(Hitch("b", False, True))
    table.state("b", speed=60)
    assert "target stopped" in table.asks(fire(**aim)).why
    hit(table, 6, **aim)
    assert table["b"].handling_status == 1
    assert sum(table.figures("b", "armor.aft.left tire.10")) == 10
    table.state("a", speed=20)
    table.refuses(Collide("a", "b", "t-bone", section="aft"), "fixed object")


def test_a_dropped_trailer_fires_as_it_would_if_its_tractor_stood_still():
    table = Table(semi(trailer=MANNED, weapons=(RigWeapon("MG", Face.LEFT, "aft"),)), car())
    table.do(Hitch("a", False, True))
    standing = table.asks(fire(crew=1))
    table.state("a", speed=60, painted=1)
    assert "firer stopped" in standing.why
    assert table.asks(fire(crew=1)) == standing


def test_a_trailers_gunner_stays_with_the_trailer():
    table = Table(semi(trailer=MANNED, weapons=(RigWeapon("MG", Face.LEFT, "aft"),)), car())
    table.do(Hitch("a", False, True))
    table.refuses(fire(), "cut off")
    table.do(fire(crew=1), 2)
    table.state("a", crew_0=1)
    table.refuses(TakeWheel("a"), "from the trailer")


@pytest.mark.parametrize(
    ("target", "inches", "face", "refusal"),
    [
        (car, "1.25", "left", "only oversized"),
        (tractor, "1.25", "left", None),
        (car, "1.5", "left", None),
        (car, "1.5", "top", None),
        (car, "5.75", "top", None),
        (car, "6", "top", "smaller vehicle's top"),
        (tractor, "3", "top", "smaller vehicle's top"),
    ],
)
def test_a_roof_turrets_limits(target, inches, face, refusal):
    table, shot = Table(tractor(weapons=TURRET), target()), fire(face=face, range=Decimal(inches))
    if refusal:
        table.refuses(shot, refusal)
    else:
        assert table.asks(shot).kind == "to hit"


def test_any_trailer_but_a_flatbed_blocks_its_tractors_turret():
    astern = fire(range=Decimal(3), target_arc="back")
    table = Table(semi(weapons=TURRET), car())
    table.refuses(astern, "trailer blocks")
    table.do(Hitch("a", False, True))
    table.do(astern, 2)
    Table(semi(weapons=TURRET, trailer=RigTrailer(9_000, flatbed=True)), car()).do(astern, 2)
    Table(semi(weapons=(RigWeapon("MG", Face.TOP, "aft"),)), car()).do(astern, 2)


def test_the_referee_states_a_rigs_crash():
    table = Table(semi(), car(), speed=50)
    assert flags(table.do(Maneuver("a", "bend", 90), 1)) == ["Referee's call"]
    assert table.figures("a", "crash crash_owed") == [0, 1]
    table.state("a", crash=2)
    table.next_phase()
    assert table.figures("a", "speed crash_owed") == [45, 0]
    Table(semi(), car(), speed=30).refuses(Maneuver("a", "bootlegger"), "oversized")


@pytest.mark.parametrize(
    ("build", "figures", "message"),
    [
        (bus, {"trailer": MANNED}, "Only a tractor"),
        (bus, {"armor": {Face.FRONT: 5}}, "no such armor face: front"),
        (bus, {"fore": {Face.BACK: 5}}, "no such armor face: fore back"),
        (bus, {"weapons": TURRET}, "no such place"),
        (semi, {"fifth_wheel": 0}, "DP of the fifth wheel"),
        (semi, {"weapons": (RigWeapon("BFG", Face.TOP),)}, "The weapons are"),
    ],
)
def test_a_rigs_figures_are_refused(build, figures, message):
    with pytest.raises(Refused, match=message):
        build(**figures)
