from decimal import Decimal
from fractions import Fraction

import pytest

from rules_engine.calculators.shots import DescribedShot, needed
from rules_engine.core.errors import Refused
from rules_engine.duel import to_hit
from rules_engine.vehicles.vehicle import Crew
from rules_engine.vehicles.weapons import weapons
from tests.rules_engine.duel.arena.table import Table, car, fire

MG, LASER = (weapons().mounted[key].weapon for key in ("MG", "L"))


@pytest.mark.parametrize(
    ("modifier", "values"),
    [
        (to_hit.gunnery, {None: -3, 0: 0, 2: 2}),
        (to_hit.sustained_fire, {0: 0, 1: 1, 2: 2, 5: 2}),
        (to_hit.distance, {Decimal("0.9"): 4, 1: 0, Decimal("3.9"): 0, 4: -1, 12: -3}),
        (to_hit.target_speed, {Fraction(59, 2): 0, 30: -1, 79: -5, 80: -6, 200: -6}),
        (to_hit.smoke, {0: 0, Decimal("0.25"): -1, 1: -2}),
    ],
)
def test_each_modifier_follows_its_table(modifier, values):
    assert {given: modifier(given)[1] for given in values} == values


def test_a_described_shot_needs_what_the_same_shot_needs_in_a_duel():
    table = Table(car(crew=(Crew(gunner=2, computer=1),)), car(), speed=60)
    asked = table.asks(fire(face="front", range=Decimal(9), smoke=Decimal("0.5")))
    shot = DescribedShot(
        MG, skill=2, computer=1, range=Decimal(9), size=-1, effective_speed=30, smoke=Decimal("0.5")
    )
    check, why = needed(shot)
    assert check.needed == asked.needed == 7 - 2 - 1 + 2 + 1 + 1 + 1
    assert sorted(why.split(", ")[1:]) == sorted(asked.why.split(", ")[1:])


def test_an_impossible_shot_is_refused():
    with pytest.raises(Refused, match="blocks a laser"):
        needed(DescribedShot(LASER, smoke=Decimal(1)))
    with pytest.raises(Refused, match="needs the firer's Gunnery"):
        needed(DescribedShot(MG, system="gamebook"))
