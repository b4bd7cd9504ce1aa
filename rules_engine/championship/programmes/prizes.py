"""What a championship pays."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.core.figures import check_amount


class Prizes(Value, frozen=True):
    """`purse` goes by final rank, and `duel_purse` by place in each duel.

    With `options_wait`, a duel's winner has no contract option until the championship is decided.
    """

    purse: tuple[Decimal, ...] = ()
    duel_purse: tuple[Decimal, ...] = ()
    fee: Decimal = Decimal(0)
    prestige_bonus: bool = True
    prestige_times: int = 1
    options_wait: bool = False


def clean_prizes(prizes: Prizes) -> Prizes:
    for field in ("purse", "duel_purse"):
        if len(purse := getattr(prizes, field)) > limits.DUEL_ENTRANTS:
            raise Refused(f"At most {limits.DUEL_ENTRANTS} places can be paid.", field)
        for amount in purse:
            check_amount(amount, field)
    check_amount(prizes.fee, "fee")
    if not 0 <= prizes.prestige_times <= 10:
        raise Refused("Prestige can count from 0 to 10 times.", "prestige_times")
    return prizes


def share(purse: Sequence[Decimal], place: int | None, sharing: int) -> Fraction:
    """Those who tie share the money of the places that they fill."""
    return Fraction(sum(purse[place - 1 : place - 1 + sharing])) / sharing if place else Fraction(0)
