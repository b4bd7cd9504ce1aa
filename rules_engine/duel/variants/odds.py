"""The same shot on two dice and on three."""

from fractions import Fraction
from typing import NamedTuple

from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import Ruleset, System

USUAL_WEAPON = 7
# From a shot that only the best roll makes on three dice, to one that only the worst roll misses.
_NEEDED = range(14, 0, -1)


class ShotOdds(NamedTuple):
    number: int
    chance: Fraction


class Odds(NamedTuple):
    """`modifiers` is their sum, with the Gunner bonus."""

    modifiers: int
    classic: ShotOdds
    advanced: ShotOdds


def odds_chart(weapon: int = USUAL_WEAPON) -> list[Odds]:
    """For a weapon of this to-hit number, hardest shot first."""

    def shot(system: System, modifiers: int) -> ShotOdds:
        check = rules_of(Ruleset(dice=system)).dice.to_hit(weapon, modifiers)
        return ShotOdds(check.number, check.ask().chance)

    sums = (weapon - needed for needed in _NEEDED)
    return [Odds(each, shot("classic", each), shot("advanced", each)) for each in sums]
