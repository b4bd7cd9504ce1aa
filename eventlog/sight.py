"""Rows that the current reader may not see. They are left out of every query that it makes.

A request sets the limit. Writes and summaries lift it, since they must work from all the rows.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class _Limit:
    look_up: Callable[[], Iterable[str]]
    found: frozenset[str] | None = None
    admitted: set[str] = field(default_factory=set)


_limit: ContextVar[_Limit | None] = ContextVar("sight", default=None)


@contextmanager
def limited(look_up: Callable[[], Iterable[str]]) -> Iterator[None]:
    """`look_up` gives the owners whose rows are hidden. It is called when they are first needed."""
    token = _limit.set(_Limit(look_up))
    try:
        yield
    finally:
        _limit.reset(token)


@contextmanager
def unlimited() -> Iterator[None]:
    limit = _limit.get()
    token = _limit.set(None)
    try:
        yield
    finally:
        _limit.reset(token)
        if limit:
            # A write may have changed what the reader can see.
            limit.found = None


def hidden_owners() -> frozenset[str]:
    if (limit := _limit.get()) is None:
        return frozenset()
    if limit.found is None:
        limit.found = frozenset(limit.look_up())
    return limit.found - limit.admitted


def admit(owner: str) -> None:
    """For the rest of this request, since its reader holds one of the owner's secret links."""
    if limit := _limit.get():
        limit.admitted.add(owner)
