"""Newcomers among the names typed for a duel or an entry list, who may not be new."""

from collections.abc import Collection, Sequence

from django.http import HttpRequest
from msgspec.structs import replace

from duellists.roster.lookalikes import Likeness, Lookalikes, are_members
from rules_engine.duel.sheets import SheetLine
from tournaments.championships.entries.listing import name_book_of
from website.roster.asking import ask_about


def likenesses(
    club: str, championship: str | None, names: Sequence[str], besides: Collection[str] = ()
) -> list[Likeness]:
    """Ask before storing, while they are new. `besides` are the ids already in the duel."""
    if are_members(club, names):
        return []
    return Lookalikes(name_book_of(club, championship)).among(names, besides)


def checked_names(
    request: HttpRequest, club: str, championship: str | None, names: Sequence[str]
) -> list[str]:
    """The names as their typist meant them. It stops the form until that is known."""
    meant = ask_about(request, likenesses(club, championship, names))
    return [meant.get(name, name) for name in names]


def checked_lines(
    request: HttpRequest, club: str, championship: str | None, lines: Sequence[SheetLine]
) -> list[SheetLine]:
    names = checked_names(request, club, championship, names_on(lines))
    return [replace(line, duellist=name) for line, name in zip(lines, names, strict=True)]


def names_on(lines: Sequence[SheetLine]) -> list[str]:
    return [line.duellist for line in lines]
