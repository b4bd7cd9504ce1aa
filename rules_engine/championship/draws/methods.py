"""How each method deals a round, and what it asks of the swaps that follow."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from rules_engine.championship.draws.seating_history import Heats, SeatingHistory
from rules_engine.championship.draws.seeded_random import Chance


class Method(StrEnum):
    RANDOM = "random"
    SEEDED = "seeded"
    STANDING = "standing"


@dataclass
class RoundInDraw:
    """A round being drawn.

    Clashes aside, a seat costs its entrant's `lean` times its heat's `tilt`. `may_rest` holds those
    who may be swapped into the bye.
    """

    heats: Heats
    lean: list[int]
    tilt: list[int]
    may_rest: frozenset[int] = frozenset()

    def seat_cost(self) -> int:
        tilted = zip(self.heats, self.tilt, strict=True)
        return sum(self.lean[entrant] * tilt for heat, tilt in tilted for entrant in heat)


def priced(heats: Heats, method: Method, history: SeatingHistory) -> RoundInDraw:
    if method is Method.STANDING:
        # Cheapest in table order, and dearer the further two are swapped.
        return RoundInDraw(heats, list(range(len(history.byes))), [-n for n in range(len(heats))])
    short = [int(1 < len(heat) < len(heats[0])) for heat in heats]
    return RoundInDraw(heats, list(history.short_heats), short)


def deal(sizes: list[int], method: Method, history: SeatingHistory, chance: Chance) -> Heats:
    """A first try, blind to rematches."""
    field = list(range(sum(sizes)))
    if sizes[-1] > 1:
        return _dealt(field, sizes, method, history, chance)
    due = history.due_a_bye()
    turn = {Method.RANDOM: chance.below(len(due)), Method.SEEDED: 0, Method.STANDING: -1}[method]
    field.remove(due[turn])
    return [*_dealt(field, sizes[:-1], method, history, chance), [due[turn]]]


def _dealt(
    field: list[int], sizes: list[int], method: Method, history: SeatingHistory, chance: Chance
) -> Heats:
    if method is Method.STANDING:
        table = iter(field)
        return [list(islice(table, size)) for size in sizes]
    heats = len(sizes)
    if method is Method.SEEDED:
        groups = [field[start : start + heats] for start in range(0, len(field), heats)]
    else:
        groups = chance.shuffled(_by_club(field, history))
    order = [entrant for group in groups for entrant in chance.shuffled(group)]
    # Dealt like cards, so that a pot or a club is spread across the heats.
    return [order[heat::heats] for heat in range(heats)]


def _by_club(field: list[int], history: SeatingHistory) -> list[list[int]]:
    playing = set(field)
    clubs = [[mate for mate in mates if mate in playing] for mates in history.clubs]
    return clubs + [[entrant] for entrant in sorted(playing.difference(*clubs))]
