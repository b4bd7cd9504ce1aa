"""What a clone costs: the price of the duellist's club at the time of the death.

Dates alone cannot say what came first, since a duel may be undated or dated in a game year. So
everything here also has its position in the log.
"""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple


class Moment(NamedTuple):
    day: date | None
    position: int


class Price(NamedTuple):
    """`since` is a first day that the organizer chose, in place of when it was set."""

    cost: Decimal
    set_on: date
    position: int
    since: date | None = None

    def covers(self, death: Moment) -> bool:
        if self.since and death.day:
            return self.since <= death.day
        return self.position < death.position and self.set_on <= (death.day or date.max)


class Departure(NamedTuple):
    club: str
    day: date
    position: int

    def follows(self, death: Moment) -> bool:
        return (death.day or self.day, death.position) < (self.day, self.position)


def club_at(death: Moment, departures: Sequence[Departure], present_club: str) -> str:
    return next((left.club for left in departures if left.follows(death)), present_club)


def cost_at(death: Moment, prices: Sequence[Price]) -> Decimal:
    """A club's first price opens its ledgers, and so covers the deaths that came before it."""
    for price in reversed(prices):
        if price.covers(death):
            return price.cost
    return prices[0].cost if prices and not prices[0].since else Decimal(0)
