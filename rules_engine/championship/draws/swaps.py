"""The one move of the search: two entrants in a round change heats."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from rules_engine.championship.draws.methods import Method, RoundInDraw
from rules_engine.championship.draws.seating_history import REMATCH, SeatingHistory


class SeatInDraw(NamedTuple):
    round: int
    heat: int
    position: int


class Cost(NamedTuple):
    """Compared in order, so no choice of seats is worth a clash."""

    clashes: int
    seats: int

    def plus(self, other: "Cost") -> "Cost":
        return Cost(self.clashes + other.clashes, self.seats + other.seats)


class Swaps:
    """Prices and makes swaps in rounds whose meetings are already in the history."""

    def __init__(
        self, rounds: Sequence[RoundInDraw], method: Method, history: SeatingHistory
    ) -> None:
        self.rounds, self.method, self.history = rounds, method, history

    def entrant(self, seat: SeatInDraw) -> int:
        return self.rounds[seat.round].heats[seat.heat][seat.position]

    def seats(self) -> Iterator[SeatInDraw]:
        for number, round in enumerate(self.rounds):
            for index, heat in enumerate(round.heats):
                yield from (SeatInDraw(number, index, position) for position in range(len(heat)))

    def clash(self, seat: SeatInDraw) -> int:
        heat = self.rounds[seat.round].heats[seat.heat]
        return clash_in(heat, heat[seat.position], self.history)

    def offers(self, seat: SeatInDraw, target: int, clash: int) -> Iterator[tuple[int, int, int]]:
        """For each swap into the target heat: the two changes in cost, and the position taken."""
        round, weights = self.rounds[seat.round], self.history.weights
        home, away = round.heats[seat.heat], round.heats[target]
        mover = home[seat.position]
        if len(away) == 1 and mover not in round.may_rest:
            return
        at_home, at_away = _picker(home), _picker(away)
        row, tilt = weights[mover], round.tilt[target] - round.tilt[seat.heat]
        moving = sum(at_away(row)) - clash + REMATCH * (len(away) - 1)
        for position, other in enumerate(away):
            if self.method is Method.SEEDED and position != seat.position:
                continue
            if len(home) > 1 or other in round.may_rest:
                theirs = weights[other]
                change = moving + sum(at_home(theirs)) - sum(at_away(theirs)) - 2 * row[other]
                yield change, (round.lean[mover] - round.lean[other]) * tilt, position

    def make(self, first: SeatInDraw, second: SeatInDraw) -> None:
        """Making the same swap again undoes it."""
        heats = self.rounds[first.round].heats
        leaving = self.history.replace(heats[first.heat], first.position, self.entrant(second))
        self.history.replace(heats[second.heat], second.position, leaving)


def clash_in(heat: list[int], entrant: int, history: SeatingHistory) -> int:
    """What the entrant's company costs, leaving out this meeting itself."""
    return sum(_picker(heat)(history.weights[entrant])) - REMATCH * (len(heat) - 1)


def _picker(heat: list[int]) -> Callable[[Sequence[int]], Sequence[int]]:
    # Given one index, itemgetter would return a bare number.
    return itemgetter(*heat) if len(heat) > 1 else itemgetter(slice(heat[0], heat[0] + 1))
