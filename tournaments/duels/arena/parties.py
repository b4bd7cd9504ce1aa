"""The duellists in an action: ids in the log, and slugs outside it.

A scenario's things and extras are known by their handles.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from duellists.roster.hiding import BLANK
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.duel.arena.actions import Action, Party, party_fields
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.play import Play
from rules_engine.duel.staging import MARK
from rules_engine.duel.stream import DuelState
from tournaments.duels.scoring.parties import among_entrants

# Given a duellist, and the field that holds it.
Rename = Callable[[str, str], str]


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


def with_ids(action: Action, duel: DuelState) -> Action:
    """For entrants, extras and things alike."""
    ids = duel.fight.arena.names if duel.fight else {}
    known = {written: id for n, id in enumerate(ids, 1) for written in (id, _by_position(n))}
    find_entrant = entrant_finder(duel)

    def find_vehicle(written: str, field: str) -> str:
        return known.get(written) or find_entrant(written, field)

    def find_thing(written: str, field: str) -> str:
        if written not in known:
            raise Refused("This arena has no such thing.", field)
        return known[written]

    return renamed(action, {Party.VEHICLE: find_vehicle, Party.THING: find_thing})


def _by_position(n: int) -> str:
    return f"{MARK * 2}{n}"


def renamed(action: Action, renames: Mapping[Party, Rename]) -> Action:
    """Each is told which of the action's own fields the party is in, however deep."""

    def within(value: Any, party: Party | None, field: str) -> Any:
        if isinstance(value, Value):
            parties = party_fields(type(value))
            parts = {
                name: within(one, parties.get(name), field) for name, one in asdict(value).items()
            }
            return replace(value, **parts)
        if isinstance(value, tuple):
            return tuple(within(one, party, field) for one in value)
        if isinstance(value, dict):
            return {within(key, party, field): one for key, one in value.items()}
        return renames[party](value, field) if party else value

    parties = party_fields(type(action))
    given = {field: value for field, value in asdict(action).items() if value}
    return replace(
        action,
        **{field: within(value, parties.get(field), field) for field, value in given.items()},
    )
