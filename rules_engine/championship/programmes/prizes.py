"""What a championship pays."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from rules_engine.core import limits
from rules_engine.core.declaring import Amount, Label, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.core.figures import check_amount


@as_input()
class Prizes(Value, frozen=True):
    purse: Annotated[
        tuple[Amount, ...],
        "By rank.",
        Label("Purse, by final rank", "Dollars, one place a line. Ties share."),
    ] = ()
    duel_purse: Annotated[
        tuple[Amount, ...], "By place in each duel.", Label("Purse for each duel, by place")
    ] = ()
    fee: Annotated[
        Amount, "For everyone who fought.", Label("Appearance fee", "For everyone who fought.")
    ] = Decimal(0)
    prestige_bonus: Annotated[
        bool, Label("Prestige of 10 or more adds that percentage to a purse")
    ] = True
    prestige_times: Annotated[int, Label("Prestige counts this many times")] = 1
    options_wait: Annotated[
        bool,
        "Duels give no contract option until it is decided.",
        Label("Winners of duels get their contract options only at the end"),
    ] = False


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
