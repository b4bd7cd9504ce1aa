"""Figures are exact. They are rounded here, for display, and nowhere else."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from rules_engine.core import limits
from rules_engine.core.errors import Refused


def plain(points: Fraction | Decimal | int) -> str:
    """`0.5`, `-3`, `90`. A figure with no short decimal form, such as 19/3, gets three places."""
    exact = points if isinstance(points, Fraction) else Fraction(points)
    if exact.denominator == 1:
        return str(exact.numerator)
    ends = 10**limits.POINTS_DECIMALS % exact.denominator == 0
    rounded = _half_up(exact, limits.POINTS_DECIMALS if ends else 3)
    return rounded.rstrip("0").rstrip(".")


@lru_cache(4_096)
def exactly(figure: str | Decimal | int) -> Fraction:
    """Scores repeat, and making a fraction is slow."""
    return Fraction(figure)


def total(figures: Iterable[Fraction | Decimal]) -> Fraction:
    """As `sum`, which would make and reduce a fraction at every step."""
    numerator, denominator = 0, 1
    for figure in figures:
        above, below = figure.as_integer_ratio()
        if denominator % below:
            numerator, denominator = numerator * below, denominator * below
        numerator += above * (denominator // below)
    return Fraction(numerator, denominator)


def signed(points: Fraction | Decimal) -> str:
    return f"+{plain(points)}" if points > 0 else plain(points)


def ratio(value: Fraction | None) -> str:
    """The Handbook's form: `.345`, `1.213`. Empty where there was nothing to divide by."""
    return "" if value is None else _half_up(value, 3).removeprefix("0")


def dollars(amount: Fraction | Decimal | int) -> str:
    """`$1,250`, `-$0.50`."""
    cents = Decimal(_half_up(Fraction(amount), 2))
    sign = "-" if cents < 0 else ""
    return f"{sign}${abs(cents):,}".removesuffix(".00")


def check_points(points: Decimal, field: str) -> None:
    if not points.is_finite() or points.copy_abs() >= limits.POINTS:
        raise Refused(f"Points must be a number below {limits.POINTS:,}.", field)
    if points != round(points, limits.POINTS_DECIMALS):
        raise Refused(f"Points can have at most {limits.POINTS_DECIMALS} decimals.", field)


def check_amount(amount: Decimal, field: str, *, signed: bool = False) -> None:
    if not amount.is_finite() or amount.copy_abs() >= limits.POINTS or amount != round(amount, 2):
        raise Refused(f"Give a number below {limits.POINTS:,}, with at most 2 decimals.", field)
    if amount < 0 and not signed:
        raise Refused("This cannot be negative.", field)


def _half_up(value: Fraction, places: int) -> str:
    units = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    whole, part = divmod(units, 10**places)
    return f"{'-' if value < 0 and units else ''}{whole}.{part:0{places}d}"
