"""The best and the worst that one round can add to a duellist's total."""

from collections.abc import Set
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from rules_engine.championship.tables.rule import TableRule
from rules_engine.core import limits


class Stakes(NamedTuple):
    best: Fraction
    worst: Fraction


def stakes(rule: TableRule, multipliers: Set[Fraction] = frozenset([Fraction(1)])) -> Stakes:
    """For a rule that counts no scores. Nothing limits a field but the size of a duel."""
    places = [*rule.places, *(points for row in rule.by_field for points in row.places)]
    possible = [Fraction(rule.bye)] if rule.bye else []
    if not rule.lowest_wins:
        # A place beyond the list has no points of its own, and a disqualification earns nothing.
        places.append(Decimal(0))
        possible.append(Fraction(0))
    elif not rule.places:
        # With no list for its field, a duel is worth the place taken.
        places += [Decimal(1), Decimal(limits.LAST_PLACE)]
    possible += [
        (Fraction(points) + Fraction(rule.per_rival) * rivals + Fraction(rule.participation))
        * times
        for points in (min(places), max(places))
        for rivals in (0, limits.DUEL_ENTRANTS - 1)
        for times in multipliers
    ]
    return Stakes(max(possible, key=rule.merit), min(possible, key=rule.merit))
