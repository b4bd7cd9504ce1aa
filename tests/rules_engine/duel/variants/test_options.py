"""For each option, one duel is played under every choice."""

from typing import get_args, get_type_hints

import pytest
from msgspec.structs import asdict

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Attack, Collide, Maneuver, Start
from rules_engine.duel.deciding import actions
from rules_engine.duel.variants.ruleset import (
    CLASSIC,
    Ruleset,
    clean_ruleset,
    options,
    preset,
    shipped,
)
from rules_engine.vehicles.vehicle import Crew
from tests.rules_engine.duel.arena.table import Table, armed, car, fire
from tests.rules_engine.duel.variants.kit import book, bus, driven, flags, jolt, semi, tough

DUELS = {}


def plays(expected, **fixed):
    """The function is named for its option. `fixed` are the options that it needs."""

    def register(function):
        DUELS[function.__name__] = function, expected, fixed
        return function

    return register


@plays({"classic": "hit", "advanced": "shot", "gamebook": "refused"})
def dice(rules):
    """A 12 is the best of two dice, and misses level 11 on three."""
    table = Table(*[book() if rules["dice"] == "gamebook" else car()] * 2, **rules)
    try:
        table.do(fire(modifier=-1), 12, *([1] if rules["dice"] == "classic" else []))
    except Refused:
        return "refused"
    return table.plays()[0].split()[1]


@plays({"off": [], "on": ["Critical hit"]}, dice="advanced")
def critical_hits(rules):
    return flags(Table(**rules).do(fire(), 4, 1))


@plays(
    {
        "core": (1, 11, "Crash Table 2: 2d+5"),
        "levels": (3, 9, "Crash Table 2: 2d+7"),
        "levels_but_crashes": (3, 9, "Crash Table 2: 2d+5"),
    },
    dice="advanced",
)
def injury(rules):
    """An untrained driver's handling status, control roll where a 3 is asked, and crash roll."""
    table = Table(driven(None), car(), speed=70, **rules)
    status = table["a"].handling_status
    table.state("a", status=3)
    return status, table.asks(jolt(6)).at_most, table.asks(jolt(6), 16).why


@plays({"rolled": (1, 3), "fixed": (0, 5)})
def reflex(rules):
    """Dice rolled, and the handling status of HC 3 with Driver +2."""
    table = Table(driven(2), car(), speed=None, **rules)
    taken = table.do(Start("a"), *([1] if rules["reflex"] == "rolled" else []))
    return len(taken.rolls), table["a"].handling_status


@plays({"open": [], "sanctioned": ["oversized vehicle.", "oversized vehicle.", "passenger."]})
def entry(rules):
    table, barred = Table(speed=None, **rules), []
    for crewed in (semi(), bus(), *(car(crew=(Crew(), Crew(r))) for r in ("passenger", "gunner"))):
        try:
            actions.field_vehicle(table.duel, "a", crewed)
        except Refused as refusal:
            barred.append(str(refusal).split(maxsplit=7)[-1])
    return barred


@plays({"classic": 3 + 3, "burke": 4, "per_five": 5})
def hazard(rules):
    """Linked hits for 10 and 11."""
    table = Table(armed("RR", "RR"), tough(), **rules)
    table.do(fire(mounts=(0, 1)), 9, 10, 9, 11)
    table.next_phase()
    return 3 - table["b"].handling_status


@plays({"classic": "Crash Table 1 gives 7", "full": "Crash Table 1 gives 10"})
def crash(rules):
    """D6 at 70 mph, with a roll of 2."""
    taken = Table(speed=70, **rules).do(Maneuver("a", "bend", 90), 1, 2)
    return taken.notes[-1].text.split(":")[0]


@plays(
    {
        "single": [2],
        "free": [2, 2, 2],
        "multiplied": [2, 4, 6],
        "escalating": [2, 3, 4],
        "continuous": [2, 0, 0],
    }
)
def maneuvers(rules):
    """As many D2 bends as it may make in 3"."""
    table, found = Table(car(top_speed=150), car(top_speed=150), speed=150, **rules), []
    for _ in range(4):
        table.state("a", status=7)
        try:
            table.do(Maneuver("a", "bend", 30), *([6] if found == [2, 4] else []))
        except Refused:
            break
        found.append(7 - table["a"].handling_status)
    return found


@plays({"classic": [20, 40, 2], "realistic": [20, 20, -1]})
def t_bone(rules):
    table = Table(speed=40, **rules)
    table.do(Collide("a", "b", "t-bone", struck="front", degrees=30), 3)
    return [table["a"].speed, *table.figures("b", "speed status")]


@plays({"example": 12, "text": 13}, dice="advanced")
def hardest_control(rules):
    return Table(driven(5), car(), speed=70, **rules).asks(jolt(20)).at_most


@plays({"example": -6 + 5, "text": -6 + 1}, dice="advanced")
def recovery(rules):
    table = Table(driven(2), car(), **rules)
    table.state("a", status=-6)
    table.end_turn()
    return table["a"].handling_status


@plays({"example": "control", "text": "spin"}, t_bone="realistic")
def spin(rules):
    """At 60° exactly, whether there is a roll for the spin."""
    ram = Collide("a", "b", "t-bone", struck="rear", degrees=60)
    return Table(speed=40, **rules).asks(ram, 3).kind


@plays({"greater": ["a shot b"], "equal": ["a hit b"]}, dice="gamebook")
def defense(rules):
    table = Table(book(), book(), **rules)
    table.do(Attack("a", "b"), 7, *([1] if rules["defense"] == "equal" else []))
    return table.plays()


@pytest.mark.parametrize("option", options())
def test_each_choice_changes_a_duel_as_its_rule_says(option):
    function, expected, fixed = DUELS[option]
    assert {one: function(fixed | {option: one}) for one in options()[option].choices} == expected
    assert len(set(map(repr, expected.values()))) == len(expected)


def test_the_options_file_agrees_with_the_rulesets_fields():
    fields = {name: get_args(kind) for name, kind in get_type_hints(Ruleset).items()}
    del fields["name"]
    assert {name: (*one.choices,) for name, one in options().items()} == fields
    for n, (name, option) in enumerate(options().items()):
        assert next(iter(option.choices)) == getattr(CLASSIC, name)
        for other, wanted in option.needs.items():
            assert other in [*options()][:n]
            assert set(wanted) < set(fields[other])


def test_a_preset_differs_from_classic_only_as_listed():
    changed = {
        one.name: dict(asdict(one).items() - asdict(CLASSIC).items() - {("name", one.name)})
        for one in shipped().values()
    }
    assert changed == {
        "Classic": {},
        "Sanctioned": {"reflex": "fixed", "entry": "sanctioned"},
        "SWAT": {"hazard": "per_five", "crash": "full", "maneuvers": "escalating"},
        "NOVA": {"maneuvers": "continuous"},
        "Advanced": {"dice": "advanced", "hazard": "burke", "crash": "full"},
        "Gamebook": {"dice": "gamebook"},
    }


def test_an_idle_option_is_dropped_and_a_presets_name_is_its_own():
    assert clean_ruleset(Ruleset(critical_hits="on", spin="text")) == CLASSIC
    assert clean_ruleset(Ruleset("", maneuvers="continuous")) == preset("NOVA")
    assert clean_ruleset(Ruleset("SWAT", crash="full")).name == "House rules"


def test_a_duel_keeps_its_ruleset_once_a_vehicle_is_fielded():
    with pytest.raises(Refused, match="keeps its ruleset"):
        actions.choose_ruleset(Table().duel, preset("swat"))
