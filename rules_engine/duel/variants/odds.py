"""The same shot on two dice and on three."""

from typing import Annotated, NamedTuple

from rules_engine.core.declaring import AsFloat, as_answer
from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import Ruleset, System

USUAL_WEAPON = 7
# From a shot that only the best roll makes on three dice, to one that only the worst roll misses.
_NEEDED = range(14, 0, -1)


@as_answer("number", "chance", "exactly")
class ShotOdds(NamedTuple):
    number: Annotated[int, "The least on two dice, or the most on three."]
    chance: AsFloat

    @property
    def exactly(self) -> Annotated[str, "A fraction."]:
        return str(self.chance)


@as_answer()
class Odds(NamedTuple):
    modifiers: Annotated[int, "Their sum, with the Gunner bonus."]
    classic: ShotOdds
    advanced: ShotOdds


def odds_chart(weapon: int = USUAL_WEAPON) -> list[Odds]:
    """For a weapon of this to-hit number, hardest shot first."""

    def shot(system: System, modifiers: int) -> ShotOdds:
        check = rules_of(Ruleset(dice=system)).dice.to_hit(weapon, modifiers)
        return ShotOdds(check.number, check.ask().chance)

    sums = (weapon - needed for needed in _NEEDED)
    return [Odds(each, shot("classic", each), shot("advanced", each)) for each in sums]
