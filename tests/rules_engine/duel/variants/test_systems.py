import pytest

from rules_engine.calculators.registry import calculate
from rules_engine.duel.arena.actions import Attempt, Automatic, NextPhase, SkillRoll, State
from rules_engine.people.skills import skill_name
from rules_engine.vehicles.vehicle import Crew
from tests.rules_engine.duel.arena.table import Table, armed, bare, car, fire, stated
from tests.rules_engine.duel.variants.kit import driven, flags, jolt, said


def advanced(*vehicles, **options):
    return Table(*vehicles, dice="advanced", **options)


@pytest.mark.parametrize(
    ("weapon", "crew", "level"),
    [
        ("MG", Crew(), 10),
        ("HR", Crew(), 8),
        ("VMG", Crew(gunner=2, computer=1), 14),
        ("MG", Crew(gunner=None), 7),
        ("ATG", Crew(gunner=1, skills={skill_name("anti-tank gun"): 3}), 12),
        ("MG", Crew(gunner=2, skills={"Machine gun": 1, "Laser": 5}), 12),
    ],
)
def test_a_weapons_effective_level(weapon, crew, level):
    ask = advanced(armed(weapon, crew=(crew,)), car()).asks(fire(modifier=-2))
    assert (ask.dice, ask.at_most) == (3, level)


def test_a_weapon_on_automatic_fires_at_level_ten():
    table = advanced(car(crew=(Crew(gunner=4),)), car())
    table.do(Automatic("a", 0))
    for _ in range(4):
        table.next_phase()
    assert table.asks(fire(modifier=-2)).at_most == 10


@pytest.mark.parametrize(
    ("level", "roll", "hit", "flag"),
    [
        (2, 3, False, None),
        (3, 3, True, "Critical hit"),
        (3, 4, False, None),
        (14, 4, True, "Critical hit"),
        (14, 5, True, None),
        (15, 5, True, "Critical hit"),
        (15, 6, True, None),
        (16, 6, True, "Critical hit"),
        (20, 7, True, None),
        (16, 16, True, None),
        (15, 17, False, "Critical failure"),
        (16, 17, False, None),
        (20, 17, False, None),
        (20, 18, False, "Critical failure"),
    ],
)
def test_critical_hits_and_failures(level, roll, hit, flag):
    taken = advanced(critical_hits="on").do(fire(modifier=level - 12), roll, *([1] if hit else []))
    assert (bool(taken.hits), flags(taken)) == (hit, [flag] if flag else [])
    asked = calculate(
        "to_hit", {"system": "advanced", "weapon": 7, "skill": level - 10, "roll": roll}
    )
    assert (asked["needed"], asked["hit"], asked["critical"]) == (
        level,
        hit,
        flag == "Critical hit",
    )


def test_a_stated_hit_is_not_critical():
    assert flags(advanced(critical_hits="on").do(fire(), stated(1), 1)) == []


def test_control_is_rolled_against_the_drivers_level():
    table = advanced(driven(5), car(), speed=70)
    table.state("a", status=0)
    given = {"system": "advanced", "speed": 70, "skill": 5}
    needed = [calculate("control", given | {"status": -n})["needed"] for n in range(1, 7)]
    assert needed == ["safe", 17, 16, 15, 14, 12]
    assert [table.asks(jolt(n)).at_most for n in range(2, 7)] == [16, 16, 15, 14, 12]
    table.state("a", speed=90)
    assert table.asks(jolt(6)).kind == "crash"


@pytest.mark.parametrize(("lost", "kind"), [(4, "control"), (5, "crash")])
def test_a_level_under_three_is_an_automatic_loss(lost, kind):
    table = advanced(speed=70, injury="levels")
    table.do(State("a", {"level_lost": lost}))
    assert table.asks(jolt(9)).kind == kind


@pytest.mark.parametrize(("speed", "level"), [(50, 9), (70, 7), (100, 3)])
def test_leaving_a_spinout_is_a_control_roll_at_the_worst_status(speed, level):
    for roll in (level, level + 1):
        table = advanced(speed=speed)
        table.state("a", spinning=1)
        table.next_phase(roll)
        assert table["a"].spinning == (roll > level)


def test_with_one_die_a_spinout_that_the_table_calls_lost_goes_on():
    table = Table(speed=100)
    table.state("a", spinning=1)
    table.next_phase()
    assert table["a"].spinning


@pytest.mark.parametrize(("injury", "status"), [("core", 0), ("levels", 2)])
def test_a_wound_lowers_a_level_by_two_and_is_a_hazard_only_by_the_core_rule(injury, status):
    table = advanced(car(), bare(crew=(Crew(driving=3),)), injury=injury)
    table.do(fire(), 9, 1)
    table.do(NextPhase(), 2)
    assert (table["b"].handling_status, table.asks(SkillRoll("b", "Driver")).at_most) == (
        status,
        11,
    )


@pytest.mark.parametrize(
    ("system", "skill", "needs"),
    [
        ("classic", "Gunner", "7"),
        ("classic", "mechanic", "5"),
        ("classic", "Paramedic", "12"),
        ("classic", "Driver", "6"),
        ("advanced", "Gunner", "10 or less"),
        ("advanced", "Mechanic", "5"),
        ("advanced", "Paramedic", "5 or less"),
        ("advanced", "Driver", "10 or less"),
        ("advanced", "Fast talk", "12 or less"),
    ],
)
def test_what_a_skill_roll_needs(system, skill, needs):
    crew = Crew(driving=1, gunner=1, skills={"Mechanic": 3, "Fast talk": 3})
    ask = Table(car(crew=(crew,)), car(), dice=system).asks(SkillRoll("a", skill, modifier=-1))
    assert (ask.why.split("needs ")[1], ask.dice) == (needs, 2 + needs.endswith("less"))


@pytest.mark.parametrize(("system", "worst"), [("classic", 2), ("advanced", 17)])
def test_the_worst_roll_fails_whatever_the_skill(system, worst):
    for roll, outcome in ((worst, "fails"), (12, "succeeds")):
        assert outcome in said(Table(dice=system).do(SkillRoll("a", "Other", bonus=9), roll))


@pytest.mark.parametrize(
    ("system", "rolls", "winner"),
    [
        ("classic", (9, 8), "b"),
        ("classic", (11, 8), "a"),
        ("classic", (10, 8), None),
        ("advanced", (8, 9), "b"),
        ("advanced", (6, 9), "a"),
        ("advanced", (7, 9), None),
        ("advanced", (11, 16), "a"),
    ],
)
def test_the_wider_margin_wins_a_contest(system, rolls, winner):
    contest = SkillRoll("a", "Gunner", against=Attempt("b", "Gunner", modifier=2))
    last = Table(dice=system).do(contest, *rolls).notes[-1]
    assert (last.who if "wins" in last.text else None) == winner


def test_a_skill_roll_is_refused_before_any_die():
    table = Table()
    table.refuses(SkillRoll("a", "Gunner", against=Attempt("a", "Driver")), "two people")
    table.refuses(SkillRoll("a", "Gunner", against=Attempt("b", "Juggling")), "The skills are")
    table.refuses(SkillRoll("a", "Gunner", crew=1), "conscious")


def test_the_calculators_know_each_system():
    given = {"system": "advanced", "skill": -1, "modifiers": 5, "roll": 14}
    assert [*calculate("skill_roll", given).values()] == [14, 0.907, True]
    given = {"system": "gamebook", "weapon": 7, "skill": 2, "roll": 7, "defense": 9}
    assert [*calculate("to_hit", given).values()] == [8, 0.417, False, False]
