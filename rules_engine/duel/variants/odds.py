"""The same shot on two dice and on three."""

from fractions import Fraction
from typing import NamedTuple

from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import Ruleset, System

USUAL_WEAPON = 7
# From a shot that only the best roll makes on three dice, to one that only the worst roll misses.
_NEEDED = range(14, 0, -1)


class Shot(NamedTuple):
    number: int
    chance: Fraction


class Odds(NamedTuple):
    """`modifiers` is their sum, with the Gunner bonus."""

    modifiers: int
    classic: Shot
    advanced: Shot


def odds_chart(weapon: int = USUAL_WEAPON) -> list[Odds]:
    """For a weapon of this to-hit number, hardest shot first."""

    def shot(system: System, modifiers: int) -> Shot:
        check = rules_of(Ruleset(dice=system)).dice.to_hit(weapon, modifiers)
        return Shot(check.number, check.ask().chance)

    sums = (weapon - needed for needed in _NEEDED)
    return [Odds(each, shot("classic", each), shot("advanced", each)) for each in sums]
