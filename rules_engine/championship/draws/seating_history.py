"""What each entrant has had so far. Entrants are numbered from 0, best first."""

from array import array
from collections.abc import Mapping, Sequence
from math import comb

from rules_engine.championship.draws.seating import Seating, club_mates
from rules_engine.core import limits

Heats = list[list[int]]

CLUB_MATES = 1
# One rematch outweighs all the club-mates that a draw could hold.
REMATCH = limits.CHAMPIONSHIP_ENTRANTS * limits.DUEL_ENTRANTS * limits.ROUNDS


class SeatingHistory:
    """`weights[a][b]` is the cost of seating two together. Each meeting makes the next dearer."""

    def __init__(
        self, entrants: Sequence[str], past: Sequence[Seating], clubs: Mapping[str, str]
    ) -> None:
        number = {name: index for index, name in enumerate(entrants)}
        self.weights = [array("q", [0]) * len(entrants) for _ in entrants]
        self.byes = [0] * len(entrants)
        self.short_heats = [0] * len(entrants)
        self.clubs = [[number[name] for name in mates] for mates in club_mates(entrants, clubs)]
        for mates in self.clubs:
            self._weigh(mates, CLUB_MATES)
        for seating in past:
            largest = max(map(len, seating), default=0)
            for heat in seating:
                present = [number[name] for name in heat if name in number]
                self.meet(present)
                self.count_turns(present, len(heat), largest)

    def meet(self, heat: list[int]) -> None:
        self._weigh(heat, REMATCH)

    def count_turns(self, present: list[int], size: int, largest: int) -> None:
        """Count a bye or a short heat. `size` includes any who have since left the field."""
        for entrant in present:
            if size == 1:
                self.byes[entrant] += 1
            elif 1 < size < largest:
                self.short_heats[entrant] += 1

    def due_a_bye(self) -> list[int]:
        fewest = min(self.byes)
        return [entrant for entrant, byes in enumerate(self.byes) if byes == fewest]

    def least_clash(self, heats: int) -> int:
        """What a round costs even with every club spread evenly over its heats."""
        shares = (divmod(len(mates), heats) for mates in self.clubs)
        return CLUB_MATES * sum(heats * comb(each, 2) + each * over for each, over in shares)

    def replace(self, heat: list[int], seat: int, arriving: int) -> int:
        """Change one seat of a heat that has met, and return who left it."""
        leaving = heat[seat]
        for entrant, change in ((leaving, -1), (arriving, 1)):
            row, weight = self.weights[entrant], change * REMATCH
            for other in heat:
                if other != leaving:
                    row[other] += weight
                    self.weights[other][entrant] += weight
        heat[seat] = arriving
        return leaving

    def _weigh(self, together: list[int], weight: int) -> None:
        for entrant in together:
            row = self.weights[entrant]
            for other in together:
                row[other] += weight
            row[entrant] = 0
