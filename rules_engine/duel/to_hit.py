"""The modifiers to a shot, for the arena and the calculator alike.

Each has a name, so that the table can see why a roll is what it is.
"""

from decimal import Decimal
from fractions import Fraction
from math import ceil

from rules_engine.core.errors import Refused
from rules_engine.duel.tables import tables
from rules_engine.vehicles.weapons import Weapon

Modifier = tuple[str, int]


def listed(name: str, applies: bool = True) -> Modifier:
    """One from the table of what the engine sees for itself."""
    return name, tables().modifiers[name] if applies else 0


def gunnery(skill: int | None) -> Modifier:
    return listed("no Gunner skill") if skill is None else ("Gunner", skill)


def computer(*bonuses: int) -> Modifier:
    """Computers do not add up."""
    return "computer", max(bonuses)


def sustained_fire(turns: int) -> Modifier:
    """`turns` are those running in which the weapon has already fired at this target."""
    return "sustained fire", min(2, turns)


def maneuvers(difficulty: int) -> Modifier:
    return "this phase's maneuvers", -difficulty


def distance(inches: Decimal) -> Modifier:
    return listed("point blank") if inches < 1 else ("range", -int(inches // 4))


def target_size(modifier: int) -> Modifier:
    return "target's size", modifier


def target_speed(effective: Fraction) -> Modifier:
    return "target's speed", -max(0, min(6, int(effective // 10) - 2))


def smoke(inches: Decimal) -> Modifier:
    return "smoke or paint", -ceil(inches * 2)


def require_reach(weapon: Weapon, inches: Decimal, through_smoke: Decimal) -> None:
    if weapon.reach is not None and inches > weapon.reach:
        raise Refused(f'The {weapon.name} reaches only {weapon.reach}".', "range")
    if weapon.laser and through_smoke:
        raise Refused("Smoke or paint blocks a laser entirely.", "smoke")
