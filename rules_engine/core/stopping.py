"""Long work says where it can be stopped. Whoever runs it decides whether to stop it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_check: ContextVar[Callable[[], None] | None] = ContextVar("stopping", default=None)


@contextmanager
def checked_by(check: Callable[[], None]) -> Iterator[None]:
    """`check` is called at every stopping point within the block. It stops the work by raising."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def stopping_point() -> None:
    if check := _check.get():
        check()


def stoppable(items: Iterable[T]) -> Iterator[T]:
    """The items, with a stopping point before each."""
    for item in items:
        stopping_point()
        yield item
