"""The duellists in an action: ids in the log, and slugs outside it.

A scenario's things and extras are known by their handles.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from duellists.roster.hiding import BLANK
from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Action, Attempt, Person, Wall
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.play import Play
from rules_engine.duel.staging import MARK
from rules_engine.duel.stream import DuelState
from tournaments.duels.scoring.parties import among_entrants

# Given a duellist, and the field that holds it.
Rename = Callable[[str, str], str]

_PARTIES = ("who", "target", "other", "by", "to", "thing")
_THINGS = ("thing", "through", "beyond")


def entrant_finder(duel: DuelState) -> Rename:
    def find(written: str, field: str) -> str:
        if (who := among_entrants(Play("", written), duel.entrants).duellist) not in duel.entrants:
            raise Refused("That duellist has not entered this duel.", field)
        return who

    return find


def handles(arena: Arena) -> dict[str, str]:
    """By id. A thing with a hidden name is shown under another id, so it goes by its position."""
    names = enumerate(arena.names.items(), 1)
    return {id: _by_position(n) if BLANK in name else id for n, (id, name) in names}


def party_finder(duel: DuelState) -> Rename:
    """For entrants, extras and things alike."""
    ids, entrant = duel.fight.arena.names if duel.fight else {}, entrant_finder(duel)
    known = {written: id for n, id in enumerate(ids, 1) for written in (id, _by_position(n))}

    def find(written: str, field: str) -> str:
        if field in _THINGS and written not in known:
            raise Refused("This arena has no such thing.", field)
        return known.get(written) or entrant(written, field)

    return find


def _by_position(n: int) -> str:
    return f"{MARK * 2}{n}"


def renamed(action: Action, rename: Rename) -> Action:
    def within(value: Any, field: str) -> Any:
        if isinstance(value, Person | Attempt):
            return replace(value, who=rename(value.who, field))
        if isinstance(value, Wall):
            return replace(value, thing=rename(value.thing, field))
        if isinstance(value, tuple):
            return tuple(within(part, field) for part in value)
        if field == "vehicles":
            return {rename(who, field): face for who, face in value.items()}
        named = field in _PARTIES and value and isinstance(value, str)
        return rename(value, field) if named else value

    return replace(action, **{field: within(v, field) for field, v in asdict(action).items()})
