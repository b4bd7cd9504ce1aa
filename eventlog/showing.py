"""What is shown may differ from what is stored: a screen stands between the two.

Pages and reports read through the screen. Whatever writes, checks or copies the log does not.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from django.db.models import QuerySet

H = TypeVar("H")


class Screen(Protocol):
    # Whoever runs commands can read the database, and may go on using the stored names.
    for_operator: bool

    def hides_anything(self) -> bool: ...

    def may_change(self, text: str) -> bool: ...

    def history(self, stored: H) -> H:
        """A history as it may be shown. The stored one is not changed."""

    def message(self, text: str, streams: Iterable[str]) -> str:
        """A refusal, which may quote what these streams hold."""

    def forget(self) -> None:
        """Something was written, so what it has looked up may be out of date."""


_screen: ContextVar[Screen | None] = ContextVar("screen", default=None)
# Each is given a history and an event for it, and puts back what a screen took out of its text.
RESTORERS: list[Callable[[Any, Any], Any]] = []


# Makes the screen for a command that prints a report.
FOR_REPORTS: list[Callable[[], Screen]] = []


def screen() -> Screen | None:
    return _screen.get()


@contextmanager
def through(screen: Screen | None) -> Iterator[None]:
    token = _screen.set(screen)
    try:
        yield
    finally:
        _screen.reset(token)


@contextmanager
def as_stored() -> Iterator[None]:
    with through(None):
        yield


def shown(history: H) -> H:
    return current.history(history) if (current := screen()) else history


def values(rows: QuerySet[Any], *columns: str) -> Iterable[tuple[Any, ...]]:
    """`values_list`, for columns that hold typed text. That makes no rows for a screen to see."""
    if (current := screen()) and current.hides_anything():
        fields = (rows.model._meta.get_field(column).attname for column in columns)
        return map(attrgetter(*fields), rows.iterator())
    return rows.values_list(*columns).iterator()
