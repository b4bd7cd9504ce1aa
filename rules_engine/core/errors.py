"""Refusals: mistakes that a user can mend, as opposed to broken invariants."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec


class Problem(msgspec.Struct, frozen=True):
    """One cause of a refusal. `row` counts from 1, in whatever list the user gave."""

    message: str
    field: str | None = None
    row: int | None = None

    def __str__(self) -> str:
        if self.row is None:
            return self.message
        column = f", column {self.field}" if self.field else ""
        return f"Row {self.row}{column}: {self.message}"


class Refused(Exception):
    """The request was not carried out, and nothing was stored."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.problems = [Problem(message, field)]


class Invalid(Refused):
    """A refusal with several causes, so that all can be mended in one go."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        found = list(problems)
        super().__init__("\n".join(map(str, found)))
        self.problems = found


@contextmanager
def in_row(row: int) -> Iterator[None]:
    """A refusal within the block becomes that row's problem."""
    try:
        yield
    except Refused as refusal:
        raise Invalid([Problem(str(refusal), refusal.problems[0].field, row)]) from refusal
