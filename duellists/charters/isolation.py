"""No command may tie an unapproved club to another, whichever of them asks.

It reads the ids out of the events themselves, so that it covers a new kind of event unasked.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any

from duellists.clubs.models import Club
from duellists.clubs.projection import CLUB
from duellists.naming import Named
from duellists.roster.models import Duellist
from duellists.roster.projection import DUELLIST
from eventlog import codec
from eventlog.database import execute_often
from eventlog.lookups import rows_where
from eventlog.streams import History
from rules_engine.errors import Refused

_ID = re.compile('"([0-9a-f]{20})"')
UNAPPROVED = "A club that awaits approval can have no dealings with another club or its duellists."
SUSPENDED = "This club is suspended, so it can name no other club's duellist."


def keep_clubs_apart(saving: Sequence[History[Any]]) -> None:
    sql = "SELECT id, approved FROM duellists_club WHERE suspended OR NOT approved"
    if not (restricted := execute_often(sql, [])):
        return
    unapproved = {id for id, approved in restricted if not approved}
    suspended = {id for id, approved in restricted if approved}
    named = {history: _named_by(history) for history in saving if history.kind is not CLUB}
    rows = _rows_with(set[str]().union(*named.values()))
    for history, ids in named.items():
        found = [rows[id] for id in ids if id in rows]
        clubs = set(map(_club_of, found))
        if len(clubs) > 1 and clubs & unapproved:
            raise Refused(UNAPPROVED)
        # A suspended club's own duellists can still leave it, or disown a result.
        owner = rows.get(_owner_of(history)) if history.kind is not DUELLIST else None
        if owner and (host := _club_of(owner)) in suspended:
            _require_members(host, found)


def _require_members(club: str, named: Sequence[Named]) -> None:
    if any(isinstance(row, Duellist) and row.club_id != club for row in named):
        raise Refused(SUSPENDED)


def _named_by(history: History[Any]) -> set[str]:
    mentioned = {id for event in history.pending for id in _ID.findall(codec.encode(event))}
    return mentioned | {history.id, _owner_of(history)}


def _owner_of(history: History[Any]) -> str:
    """A contract is its sponsor's. A stream that has no club has the id of what it belongs to."""
    state = history.state
    return getattr(state, "club", "") or getattr(state, "sponsor", "") or history.id


def _rows_with(ids: Collection[str]) -> dict[str, Named]:
    found: dict[str, Named] = {}
    for model in Named.__subclasses__():
        missing = [id for id in ids if id not in found]
        found.update((row.id, row) for row in rows_where(model, "id", missing))
    return found


def _club_of(row: Any) -> str:
    return str(row.id if isinstance(row, Club) else row.club_id)
