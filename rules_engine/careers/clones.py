"""What a clone costs: the price of the duellist's club at the time of the death."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from rules_engine.careers.membership import DayAndPosition


class ClonePrice(NamedTuple):
    """`since` is a first day that the organizer chose, in place of when it was set."""

    cost: Decimal
    set_on: date
    position: int
    since: date | None = None

    def covers(self, death: DayAndPosition) -> bool:
        if self.since and death.day:
            return self.since <= death.day
        return self.position < death.position and self.set_on <= (death.day or date.max)


def cost_at(death: DayAndPosition, prices: Sequence[ClonePrice]) -> Decimal:
    """A club's first price opens its ledgers, and so covers the deaths that came before it."""
    for price in reversed(prices):
        if price.covers(death):
            return price.cost
    return prices[0].cost if prices and not prices[0].since else Decimal(0)
