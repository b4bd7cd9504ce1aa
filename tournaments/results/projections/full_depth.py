"""What a result line keeps of a duel at full depth, so that a profile need replay none."""

from fractions import Fraction

import msgspec

from rules_engine.core.event import Value
from rules_engine.duel.arena.luck import Luck, luck_in
from rules_engine.duel.stream import DuelState
from rules_engine.duel.variants.ruleset import System
from rules_engine.vehicles.vehicle import Scores


class FullDepthFacts(Value, frozen=True):
    system: System
    rolled: int
    hits: int
    expected: str
    scores: Scores | None = None

    @property
    def luck(self) -> Luck:
        return Luck(self.rolled, self.hits, Fraction(self.expected))


def depths_in(duel: DuelState) -> dict[str, str]:
    """As JSON, for each who fielded a vehicle."""
    if not duel.fight:
        return {}
    lucks, depths = luck_in(duel.fight), {}
    for who, car in duel.fight.arena.cars.items():
        luck, book = lucks.get(who, Luck()), car.vehicle.gamebook
        scores = book.scores if book else None
        depth = FullDepthFacts(
            duel.ruleset.dice, luck.rolled, luck.hits, str(luck.expected), scores
        )
        depths[who] = msgspec.json.encode(depth).decode()
    return depths
