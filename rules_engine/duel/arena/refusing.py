"""Checks that many rules share."""

from collections.abc import Mapping
from decimal import Decimal

from rules_engine.core.errors import Refused

_FARTHEST = 999


def require_inches(inches: Decimal, field: str) -> None:
    if not (inches.is_finite() and 0 <= inches <= _FARTHEST):
        raise Refused(f"Give the {field} in inches, from 0 to {_FARTHEST}.", field)


def refuse_if(bars: Mapping[str, object], field: str) -> None:
    """With the first of these rules that applies."""
    if rule := next((rule for rule, applies in bars.items() if applies), None):
        raise Refused(rule, field)
