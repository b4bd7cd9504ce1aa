"""The duel worked in docs/rules/full-depth.md. Ada (a) drives the Kart, and Bo (b) the XH."""

from decimal import Decimal

from rules_engine.duel.arena.actions import ChangeSpeed, Fire, Maneuver, NextPhase, Start
from rules_engine.vehicles.vehicle import Face
from tests.rules_engine.duel.arena.table import car, tires

_FACES = (Face.FRONT, Face.RIGHT, Face.LEFT, Face.BACK, Face.TOP, Face.UNDER)


def _subcompact(name, weight, top_speed, tire_dp, armor):
    return car(
        name=name,
        weight=weight,
        top_speed=top_speed,
        hc=4,
        tires=tires(tire_dp),
        armor=dict(zip(_FACES, armor, strict=True)),
        side_modifier=-1,
        end_modifier=-2,
        interior=("plant", "crew"),
    )


VEHICLES = {
    "a": _subcompact("Killer Kart", 2300, 135, 6, (5, 3, 3, 3, 2, 2)),
    "b": _subcompact("Sargasso XH", 2760, 120, 9, (25, 18, 18, 16, 13, 12)),
}

# Each action, with the totals that are typed for it, in the order that they are asked for.
SCRIPT = [
    (Start("a", 60), [3]),
    (Start("b", 40), [5]),
    (Fire("b", (0,), target="a", face=Face.LEFT, range=Decimal("0.5")), [8, 3]),
    (NextPhase(), []),
    (Maneuver("a", "bend", 90), [4]),
    (NextPhase(), []),
    (Fire("a", (0,), target="b", face=Face.RIGHT, range=Decimal(5)), [6]),
    (NextPhase(), []),
    (NextPhase(), []),
    (NextPhase(), []),
    (ChangeSpeed("a", 45), []),
    (Fire("b", (0,), target="a", face=Face.LEFT, range=Decimal(2)), [9, 3]),
    (NextPhase(), [2, 5]),
]
