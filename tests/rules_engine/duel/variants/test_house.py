import pytest

from rules_engine.calculators.registry import calculate
from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Hazard, Maneuver
from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.vehicles.vehicle import Crew
from tests.rules_engine.duel.arena.table import Table, armed, bare, car, fire, mount, tires
from tests.rules_engine.duel.variants.kit import tough
from tests.rules_engine.given import rule

LINKED = fire(mounts=(0, 1))


def manned():
    return car(crew=(Crew(), Crew("gunner")), mounts=(mount("MG"),) * 2)


@pytest.mark.parametrize(
    ("name", "difficulties"),
    [
        ("classic", {0: 0, 1: 1, 5: 1, 6: 2, 9: 2, 10: 3, 99: 3}),
        ("burke", {0: 0, 5: 1, 6: 2, 10: 2, 11: 3, 20: 3, 21: 4, 30: 4, 31: 5, 41: 6}),
        ("per_five", {0: 0, 1: 1, 5: 1, 6: 2, 20: 4, 21: 5, 100: 20}),
    ],
)
def test_a_hazard_table(name, difficulties):
    found = {n: calculate("damage_hazard", {"rule": name, "damage": n}) for n in difficulties}
    assert {n: one["difficulty"] for n, one in found.items()} == difficulties


def test_a_volley_is_one_opponents_fire_in_one_phase():
    table = Table(manned(), tough(), car(), hazard="burke")
    for shot in (fire(), fire("c"), fire(mounts=(1,), crew=1, face="right")):
        table.do(shot, 9, 2)
    table.next_phase()
    assert table["b"].handling_status == 3 - 1 - 1


def test_volleys_leave_hits_in_the_order_fired():
    table = Table(manned(), bare(), car(), hazard="burke")
    for shot, damage in ((fire(face="right"), 1), (fire("c"), 3), (fire(mounts=(1,), crew=1), 3)):
        table.do(shot, 9, damage)
    # The cargo, and then the crew twice.
    table.next_phase(3, 2, 2)
    assert table.plays()[3:] == ["c kill b", "c driver_kill b"]


def test_each_weapon_of_a_volley_meets_metal_armor_alone():
    table = Table(armed("RR", "RR"), car(metal=True), hazard="burke")
    table.do(LINKED, 9, (4, 4), 9, (4, 4))
    table.next_phase()
    assert table.figures("b", "armor.left plant crew.0 status") == [10, 8, 3, 0]


def test_voiding_one_hit_of_a_volley_takes_its_damage_and_flags_the_hazard():
    table = Table(armed("MG", "MG"), car(), hazard="burke")
    table.do(LINKED, 9, 4, 9, 3)
    hit = table.entry + 1
    table.next_phase()
    rule(table.duel, PlayVoided(hit))
    assert table.figures("b", "armor.left status") == [7, 1]
    assert [doubt.entry for doubt in table.duel.fight.doubts] == [table.entry]


def test_voiding_a_lone_hit_takes_its_hazard_too():
    table = Table(hazard="burke")
    table.do(fire(), 9, 6)
    hit = table.entry + 1
    table.next_phase()
    rule(table.duel, PlayVoided(hit))
    assert (table.figures("b", "armor.left status"), table.duel.fight.doubts) == ([10, 3], [])


@pytest.mark.parametrize(
    ("name", "cloud", "oil", "mines"),
    [("classic", 3, 3, 1), ("burke", 1, 6, 2), ("per_five", 1, 7, 2)],
)
def test_flame_gives_half_the_hazard_and_mines_the_whole(name, cloud, oil, mines):
    def difficulty(hazard, *rolls):
        table = Table(tough(tires=tires(20)), car(), hazard=name)
        table.do(hazard, *rolls)
        return table["a"].phase.difficulty

    assert difficulty(Hazard("a", "flame cloud", damage=15)) == cloud
    # The slick is D1, the flames do 20, and oil adds 2 to each hazard.
    assert difficulty(Hazard("a", "flaming oil"), *[6] * 5) == oil
    assert difficulty(Hazard("a", "mines"), 1, 2, *[1] * 4) == mines


@pytest.mark.parametrize(
    ("name", "moves", "difficulties"),
    [
        ("multiplied", [("bend", 15, "left", 1)] * 3, [1, 2, 3]),
        ("escalating", [("swerve", 30, "left", 3)] * 3, [3, 4, 5]),
        ("continuous", [("bend", 30, "right", 2)] * 2, [2, 0]),
        ("continuous", [("bend", 30, "right", 2), ("bend", 30, "left", 2)], [2, 2]),
        ("continuous", [("bend", 30, "right", 2), ("bend", 15, "right", 1)], [2, 1]),
        ("continuous", [("drift", 15, "left", 1), ("steep drift", 15, "left", 3)], [1, 3]),
        ("continuous", [("bend", 45, "left", 3)] * 2, [3, 0]),
        ("continuous", [("bend", 60, "left", 4)] * 2, [4, 4]),
        ("continuous", [("drift", 15, "left", 1), *[("bend", 15, "left", 1)] * 2], [1, 1, 1]),
    ],
)
def test_several_maneuvers_in_a_duel_and_the_calculator(name, moves, difficulties):
    table, found = Table(maneuvers=name), []
    for kind, degrees, direction, _ in moves:
        table.state("a", speed=150, status=15)
        table.do(Maneuver("a", kind, degrees, direction=direction))
        found.append(15 - table["a"].handling_status)
    given = [{"type": kind, "direction": way, "difficulty": own} for kind, _, way, own in moves]
    asked = calculate("maneuvers", {"rule": name, "maneuvers": given})
    assert found == asked["difficulties"] == difficulties


def test_each_maneuver_takes_a_whole_inch_and_the_count_restarts_each_phase():
    table, drift = Table(speed=65, maneuvers="escalating"), Maneuver("a", "drift")
    for allowed, status in ((2, 0), (1, -1), (1, -2)):
        for _ in range(allowed):
            table.do(drift, *([6] if status == -2 else []))
        table.refuses(drift, 'full 1"')
        assert table["a"].handling_status == status
        table.next_phase()
    Table(speed=5, maneuvers="free").refuses(drift, 'full 1"')
    with pytest.raises(Refused, match="one maneuver"):
        calculate("maneuvers", {"maneuvers": [{"type": "bend", "difficulty": 1}] * 2})


def test_the_full_crash_roll_in_the_calculator():
    given = {"rule": "full", "speed": 70, "difficulty": 4, "skill": 8, "roll": 7}
    assert calculate("crash", given)["total"] == 5
