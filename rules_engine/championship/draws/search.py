"""Local search. Effort is counted in steps, so a draw is the same on a slow machine."""

from collections import deque

from rules_engine.championship.draws.methods import Method
from rules_engine.championship.draws.seeded_random import Chance
from rules_engine.championship.draws.swaps import Cost, SeatInDraw, Swaps
from rules_engine.core.stopping import stopping_point

_NOTHING = Cost(0, 0)
# A step is about one look at a pair's weight. Pricing a seat takes this many, besides its looks.
_OVERHEAD = 16
# How many seats a mover considers.
_REACH = 128
# Fruitless sweeps before giving up.
_PATIENCE = 60
# When stuck, one move in this many may be for the worse.
_KICK = 16
# For how many moves a swap cannot be taken back.
_TABU = 6


class LocalSearch:
    """Leaves the rounds at the cheapest that it saw, so it never makes them worse."""

    def __init__(self, swaps: Swaps, chance: Chance, steps: int) -> None:
        self.swaps, self.chance, self.steps = swaps, chance, steps
        self._size = len(swaps.rounds[0].heats[0])
        self._drift = _NOTHING
        self._since_best: list[tuple[SeatInDraw, SeatInDraw]] = []
        self._recent: deque[tuple[int, int, int]] = deque(maxlen=2 * _TABU)

    def run(self) -> None:
        if len(self.swaps.rounds[0].heats) > 1:
            seats = list(self.swaps.seats())
            self._part_clashes(seats)
            for swap in reversed(self._since_best):
                self.swaps.make(*swap)
            self._drift = _NOTHING
            self._settle(seats)

    def _part_clashes(self, seats: list[SeatInDraw]) -> None:
        rounds, fruitless = self.swaps.rounds, 0
        least = len(rounds) * self.swaps.history.least_clash(len(rounds[0].heats))
        while fruitless < _PATIENCE * len(rounds) and self.steps > 0:
            self.steps -= len(seats) * (self._size + _OVERHEAD)
            clashing = {seat: clash for seat in seats if (clash := self.swaps.clash(seat))}
            # Each clash is counted from both of its seats.
            if sum(clashing.values()) == 2 * least:
                return
            stuck, fruitless = fruitless > 0, fruitless + 1
            for seat in self.chance.shuffled(clashing):
                if self.steps > 0 and self.swaps.clash(seat) and self._move(seat, stuck=stuck):
                    fruitless = 0

    def _settle(self, seats: list[SeatInDraw]) -> None:
        """Rotate short heats, or close up the table, wherever that adds no clash."""
        improved = True
        while improved:
            self._recent.clear()
            improved = False
            for seat in self._misplaced(seats):
                improved |= self.steps > 0 and self._move(seat, stuck=False)

    def _misplaced(self, seats: list[SeatInDraw]) -> list[SeatInDraw]:
        """Those who lean more than someone in a heat that is tilted less."""
        self.steps -= len(seats) * _OVERHEAD
        bars: dict[tuple[int, int], int] = {}
        for number, round in enumerate(self.swaps.rounds):
            least: dict[int, int] = {}
            for heat, tilt in zip(round.heats, round.tilt, strict=True):
                leans = [round.lean[entrant] for entrant in heat]
                least[tilt] = min(*leans, least.get(tilt, leans[0]))
            bar = max(round.lean)
            for tilt in sorted(least):
                bars[number, tilt], bar = bar, min(bar, least[tilt])
        return [
            seat
            for seat in seats
            for round in [self.swaps.rounds[seat.round]]
            if round.lean[self.swaps.entrant(seat)] > bars[seat.round, round.tilt[seat.heat]]
        ]

    def _move(self, seat: SeatInDraw, *, stuck: bool) -> bool:
        """Make this seat's best swap, if it is good enough. True if that is a new best."""
        stopping_point()
        if not (found := self._best_swap(seat)):
            # In a small field every swap can be barred at once, and no move would ever free one.
            self._recent.clear()
            return False
        change, other = found
        wanders = stuck and (change.clashes <= 0 or self.chance.below(_KICK) == 0)
        if change >= _NOTHING and not wanders:
            return False
        self.swaps.make(seat, other)
        first, second = self.swaps.entrant(seat), self.swaps.entrant(other)
        self._recent += [(seat.round, first, second), (seat.round, second, first)]
        self._since_best.append((seat, other))
        self._drift = self._drift.plus(change)
        if self._drift >= _NOTHING:
            return False
        self._drift, self._since_best = _NOTHING, []
        return True

    def _best_swap(self, seat: SeatInDraw) -> tuple[Cost, SeatInDraw] | None:
        heats, mover = self.swaps.rounds[seat.round].heats, self.swaps.entrant(seat)
        clash = self.swaps.clash(seat)
        priced = 1 if self.swaps.method is Method.SEEDED else self._size
        # In a table the nearest cure is wanted. Elsewhere, any will do.
        hasty = clash and self.swaps.method is not Method.STANDING
        best, other = None, seat
        for target in self._targets(seat):
            self.steps -= (priced + 2) * (2 * self._size + _OVERHEAD)
            for clashes, seats, position in self.swaps.offers(seat, target, clash):
                better = best is None or (clashes, seats) < best
                if better and (seat.round, mover, heats[target][position]) not in self._recent:
                    best, other = Cost(clashes, seats), SeatInDraw(seat.round, target, position)
            if hasty and best and best.clashes <= -clash:
                break
        return (best, other) if best else None

    def _targets(self, seat: SeatInDraw) -> list[int]:
        heats = len(self.swaps.rounds[seat.round].heats)
        reach = min(heats, max(3, _REACH // self._size))
        start = self.chance.below(heats)
        if self.swaps.method is Method.STANDING:
            first = min(max(0, seat.heat - reach // 2), heats - reach)
            # One from anywhere, for when nothing near will do.
            targets = [start, *range(first, first + reach)]
        else:
            targets = [(start + step) % heats for step in range(reach)]
        return [target for target in targets if target != seat.heat]
