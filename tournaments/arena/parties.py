"""The duellists in an action: ids in the log, and slugs outside it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from rules_engine.arena.actions import Action, Attempt, Person
from rules_engine.duels import DuelState
from rules_engine.errors import Refused
from rules_engine.plays.play import Play
from tournaments.scoring.parties import among_entrants

# Given a duellist, and the field that holds it.
Rename = Callable[[str, str], str]

_DUELLISTS = ("who", "target", "other", "by", "to")


def entrant_finder(duel: DuelState) -> Rename:
    def find(written: str, field: str) -> str:
        if (who := among_entrants(Play("", written), duel.entrants).duellist) not in duel.entrants:
            raise Refused("That duellist has not entered this duel.", field)
        return who

    return find


def renamed(action: Action, rename: Rename) -> Action:
    def within(value: Any, field: str) -> Any:
        if isinstance(value, Person | Attempt):
            return replace(value, who=rename(value.who, field))
        if isinstance(value, tuple):
            return tuple(within(part, field) for part in value)
        if field == "vehicles":
            return {rename(who, field): face for who, face in value.items()}
        named = field in _DUELLISTS and value and isinstance(value, str)
        return rename(value, field) if named else value

    return replace(action, **{field: within(v, field) for field, v in asdict(action).items()})
