"""A line of a career's ledgers."""

from datetime import date
from fractions import Fraction
from typing import NamedTuple

# Every other account is a skill's.
PRESTIGE, CASH, GENERAL = "prestige", "cash", "general"


class Posting(NamedTuple):
    """It comes from a duel, a championship, a contract, or an entry in the character's record."""

    account: str
    amount: Fraction
    rule: str
    day: date | None = None
    duel: str = ""
    championship: str = ""
    contract: str = ""
    entry: int | None = None
