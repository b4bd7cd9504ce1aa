"""Heavy work is done in a lane, one job at a time, so that it cannot crowd out the scorers.

Code that is about to do some calls `take`. In a web process, that unwinds the job, which is run
again from its start when its turn comes. So a job must not have written anything by then. In a
command, a worker or a test, `take` does nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from threading import Event
from typing import Any

from django.db import connection

from rules_engine.core import stopping


class Lane(Enum):
    """There are two, so that a ruling's preview or a draw never queues behind a download."""

    VISITORS = "visitors"
    OFFICIALS = "officials"


# Neither of these is an `Exception`, or the framework would answer it with an error page.


class LaneNeeded(BaseException):
    def __init__(self, lane: Lane, writes: bool) -> None:
        self.lane, self.writes = lane, writes


class Abandoned(BaseException):
    """Nobody is waiting for the job any longer."""


_diverting = ContextVar("diverting", default=False)
_inside = ContextVar("inside", default=False)


def take(lane: Lane = Lane.VISITORS, *, writes: bool = False) -> None:
    """A job that `writes` is finished even if its caller goes."""
    if _diverting.get():
        raise LaneNeeded(lane, writes)


def is_inside() -> bool:
    """Whether this is a job's second run, in its lane."""
    return _inside.get()


@contextmanager
def diverting() -> Iterator[None]:
    """For a job's first run, which `take` ends."""
    with _holding(_diverting):
        yield


@contextmanager
def inside(abandoned: Event, give_way: Callable[[], None] | None = None) -> Iterator[None]:
    """For its second. Once it is `abandoned`, it ends at its next query or stopping point.

    `give_way` may pause it at a stopping point. At a query it might hold a lock that others need.
    """

    def check() -> None:
        if abandoned.is_set():
            raise Abandoned

    def at_stopping_point() -> None:
        if give_way:
            give_way()
        check()

    def query(execute: Callable[..., Any], *arguments: Any) -> Any:
        check()
        return execute(*arguments)

    with (
        _holding(_inside),
        stopping.checked_by(at_stopping_point),
        connection.execute_wrapper(query),
    ):
        yield


@contextmanager
def _holding(flag: ContextVar[bool]) -> Iterator[None]:
    token = flag.set(True)
    try:
        yield
    finally:
        flag.reset(token)
