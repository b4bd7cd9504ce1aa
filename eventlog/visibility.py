"""Whose rows the current reader may not see.

An owner is an id that rows belong to: on this site, a club that is not approved. Middleware wraps
each request in `limited`, and a model's default manager leaves out the rows of `hidden_owners()`.
Writes and summaries run `unlimited`, since they must work from all the rows. Outside a request, as
in a command or a task, nothing is hidden.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class _Limit:
    look_up: Callable[[], Iterable[str]]
    # What `look_up` gave, or None if it has yet to be asked.
    hidden: frozenset[str] | None = None
    admitted: set[str] = field(default_factory=set)


_limit: ContextVar[_Limit | None] = ContextVar("visibility", default=None)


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
    """Hides nothing. It can also decorate a function."""
    limit = _limit.get()
    token = _limit.set(None)
    try:
        yield
    finally:
        _limit.reset(token)
        if limit:
            # A write may have changed what the reader can see.
            limit.hidden = None


def hidden_owners() -> frozenset[str]:
    if (limit := _limit.get()) is None:
        return frozenset()
    if limit.hidden is None:
        limit.hidden = frozenset(limit.look_up())
    return limit.hidden - limit.admitted


def admit(owner: str) -> None:
    """Shows an owner's rows for the rest of the request, to the holder of its secret link."""
    if limit := _limit.get():
        limit.admitted.add(owner)
