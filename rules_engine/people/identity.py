"""Merging two profiles, and hiding a name. These events are in the duellist's own stream."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.core.event import Event

_MARK_LENGTH = 8
_NEUTRAL = re.compile(rf"\bhidden[ -]duellist[ -]([0-9a-f]{{{_MARK_LENGTH}}})\b", re.IGNORECASE)


class DuellistMerged(Event, frozen=True):
    """This profile's results now count for another. Every event keeps the id that it has."""

    TYPE = "duellist.merged"
    into: str


class DuellistUnmerged(Event, frozen=True):
    TYPE = "duellist.unmerged"


class MergeAsked(Event, frozen=True):
    """One profile's club would merge this one into another, if the other's club agrees."""

    TYPE = "duellist.merge_asked"
    into: str
    asked_by: str
    asked_of: str


class MergeDeclined(Event, frozen=True):
    TYPE = "duellist.merge_declined"
    into: str


class MergeWithdrawn(Event, frozen=True):
    TYPE = "duellist.merge_withdrawn"
    into: str


class NameHidden(Event, frozen=True):
    """What is shown instead. `clubs` had dealings with the duellist, so may have typed the name."""

    TYPE = "duellist.name_hidden"
    slug: str
    name: str
    clubs: tuple[str, ...]


class NameRestored(Event, frozen=True):
    TYPE = "duellist.name_restored"


EVENTS = (
    DuellistMerged,
    DuellistUnmerged,
    MergeAsked,
    MergeDeclined,
    MergeWithdrawn,
    NameHidden,
    NameRestored,
)


class MergeRequest(NamedTuple):
    asked_by: str
    asked_of: str
    declined: bool = False


class Side(NamedTuple):
    """One side of a merge. `survivor` and `players` take in the merges already made."""

    id: str
    name: str
    survivor: str
    players: frozenset[str] = frozenset()
    hidden: bool = False


def merge(absorbed: Side, into: Side, met_in: Collection[str]) -> list[Event]:
    """`met_in` names the duels that hold a profile from each side."""
    if absorbed.id == into.id:
        raise Refused("A profile cannot be merged into itself.", "duellist")
    if absorbed.survivor == into.survivor:
        raise Refused("These two are already one profile.", "duellist")
    for side in (absorbed, into):
        if side.survivor != side.id:
            raise Refused(f"{side.name} is already merged into another profile.", "duellist")
    if met_in:
        duels = ", ".join(sorted(met_in)[:5])
        raise Refused(f"These two met in a duel, so they are two duellists: {duels}.", "duellist")
    if len(absorbed.players | into.players) > 1:
        raise Refused("These two have different players. End one claim first.", "duellist")
    if absorbed.hidden and not into.hidden:
        raise Refused(
            "That would put a name to a hidden duellist. Merge them the other way round.",
            "duellist",
        )
    return [DuellistMerged(into.id)]


def neutral_name(duellist: str) -> str:
    """Made from the id, so that a sheet which holds it finds the duellist ever after."""
    return f"Hidden duellist {duellist[:_MARK_LENGTH]}"


def id_prefix(written: str) -> str | None:
    """How the id begins, if this holds a neutral name or its slug."""
    return found[1].lower() if (found := _NEUTRAL.search(written)) else None
