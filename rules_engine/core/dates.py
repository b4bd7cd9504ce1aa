"""Calendar arithmetic."""

from calendar import monthrange
from datetime import date

from rules_engine.core import limits
from rules_engine.core.errors import Refused


def check_year(when: date | int | None, field: str) -> None:
    if when is not None and getattr(when, "year", when) not in limits.YEARS:
        raise Refused(f"The year must be from {limits.YEARS[0]} to {limits.YEARS[-1]}.", field)


def months_after(start: date, months: int) -> date:
    """The same day of a later month, or that month's last if it is too short."""
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


def whole_months(start: date, day: date) -> int:
    months = (day.year - start.year) * 12 + day.month - start.month
    if months_after(start, months) > day:
        months -= 1
    return max(0, months)
