"""The roll that a mounted weapon needs, from a description of the shot and with no duel."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rules_engine.core.errors import Refused
from rules_engine.duel import to_hit
from rules_engine.duel.tables import tables
from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import Ruleset, System
from rules_engine.duel.variants.systems import Check
from rules_engine.vehicles.weapons import Weapon


@dataclass(frozen=True)
class DescribedShot:
    weapon: Weapon
    system: System = "classic"
    # The Gunner bonus, or `None` if untrained.
    skill: int | None = 0
    computer: int = 0
    sustained_turns: int = 0
    range: Decimal = Decimal(1)
    size: int = 0
    effective_speed: int = 0
    difficulty: int = 0
    smoke: Decimal = Decimal(0)
    # Names from `conditions`.
    conditions: Collection[str] = ()
    other: int = 0
    # These are for the gamebook system, which has no map.
    gunnery: int | None = None
    defense: int | None = None


def conditions() -> dict[str, int]:
    """The modifiers to a mounted weapon that either apply or do not."""
    table = tables()
    seen = ("target stopped", "firer stopped", "trike's top", "painted windshield", "poor surface")
    # Only a hand weapon is braced, and a bad road is a poor surface.
    left_out = ("braced", "bad road")
    return {
        **table.aims,
        **dict(map(to_hit.listed, seen)),
        **{name: value for name, value in table.visibility.items() if value},
        **{name: value for name, value in table.circumstances.items() if name not in left_out},
    }


def needed(shot: DescribedShot) -> tuple[Check, str]:
    """The roll wanted, and the reasons for it."""
    dice = rules_of(Ruleset(dice=shot.system)).dice
    modifiers = _in_book(shot) if dice.game == "book" else _on_map(shot)
    return dice.explained(shot.weapon, [*modifiers, ("other", shot.other)], shot.defense)


def _in_book(shot: DescribedShot) -> list[to_hit.Modifier]:
    if shot.gunnery is None:
        raise Refused("The gamebook system needs the firer's Gunnery.", "gunnery")
    return [("Gunnery", shot.gunnery), to_hit.computer(shot.computer)]


def _on_map(shot: DescribedShot) -> list[to_hit.Modifier]:
    to_hit.require_reach(shot.weapon, shot.range, shot.smoke)
    return [
        to_hit.gunnery(shot.skill),
        to_hit.computer(shot.computer),
        to_hit.sustained_fire(shot.sustained_turns),
        to_hit.distance(shot.range),
        to_hit.target_size(shot.size),
        to_hit.target_speed(Fraction(shot.effective_speed)),
        to_hit.maneuvers(shot.difficulty),
        to_hit.smoke(shot.smoke),
        *((name, value) for name, value in conditions().items() if name in shot.conditions),
    ]
