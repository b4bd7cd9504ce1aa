"""Schedules from algebra, in which nobody meets twice. Search seldom finds the tight ones."""

from collections.abc import Iterator

from rules_engine.championship.draws.finite_fields import FiniteField, fields_of
from rules_engine.championship.draws.seating import heat_sizes
from rules_engine.championship.draws.seating_history import Heats


def design(entrants: int, heat_size: int, *, pots: bool) -> Iterator[Heats]:
    """As many rounds as we can construct, which may be none.

    With `pots`, each keeps the same position in a heat, so those who share one never meet.
    """
    sizes = heat_sizes(entrants, heat_size)
    heats, largest = len(sizes), sizes[0]
    if largest == 2 and not pots:
        yield from _round_robin(entrants)
        return
    fields = fields_of(heats)
    if all(largest <= field.order for field in fields):
        yield from (_transversal(entrants, heats, fields, slope) for slope in range(heats))
        if not pots and entrants == heats * largest and heats % largest == 0:
            # Only those in one pot have yet to meet. With this, a square is an affine plane.
            for inner in design(heats, largest, pots=False):
                starts = range(0, entrants, heats)
                yield [[start + point for point in heat] for start in starts for heat in inner]


def _round_robin(entrants: int) -> Iterator[Heats]:
    """The circle method. Whoever is left over meets the hub, or has a bye if there is none."""
    circle = entrants - 1 + entrants % 2
    for turn in range(circle):
        steps = range(1, circle // 2 + 1)
        pairs = [[(turn + step) % circle, (turn - step) % circle] for step in steps]
        yield [*pairs, [turn, *range(circle, entrants)]]


def _transversal(entrants: int, heats: int, fields: list[FiniteField], slope: int) -> Heats:
    """The parallel lines of one slope through a grid of pots. Two points fix a line."""
    lines: Heats = [[] for _ in range(heats)]
    for point in range(entrants):
        pot, height = divmod(point, heats)
        line, unit = 0, 1
        for field in fields:
            rise = field.multiply(slope // unit % field.order, pot)
            line += field.add(height // unit % field.order, rise) * unit
            unit *= field.order
        lines[line].append(point)
    return sorted(lines, key=len, reverse=True)
