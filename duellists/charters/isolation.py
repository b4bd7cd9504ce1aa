"""No command may tie an unapproved club to another, whichever of them asks.

It reads the ids out of the events themselves, so that it covers a new kind of event unasked.
"""

import re
from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import Q

from duellists.clubs.projection import CLUB
from duellists.models.clubs import Club
from duellists.models.naming import Named
from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog import codec
from eventlog.database import batched
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.people.identity import MergeAsked

# An id from `new_id`, as a whole JSON string.
_ID = re.compile('"([0-9a-f]{20})"')
UNAPPROVED = "A club that awaits approval can have no dealings with another club or its duellists."
SUSPENDED = "This club is suspended, so it can name no other club's duellist."


def keep_clubs_apart(saving: Sequence[History[Any]]) -> None:
    """One of the write path's `GUARDS`, so it is shown every command before the append."""
    restricted = Club._base_manager.filter(Q(suspended=True) | Q(approved=False)).order_by()
    if not (is_approved := dict(restricted.values_list("id", "approved"))):
        return
    suspended = {club for club, approved in is_approved.items() if approved}
    unapproved = is_approved.keys() - suspended
    mentions = {history: ids_in(history) for history in saving if history.kind is not CLUB}
    rows = _rows_with({id for ids in mentions.values() for id in ids})
    for history, ids in mentions.items():
        named = [rows[id] for id in ids if id in rows]
        clubs = set(map(_club_of, named))
        if len(clubs) > 1 and clubs & unapproved:
            raise Refused(UNAPPROVED)
        # A suspended club's own duellists can still leave it, or disown a result.
        if history.kind is DUELLIST:
            if any(isinstance(e, MergeAsked) and e.asked_by in suspended for e in history.pending):
                raise Refused(SUSPENDED)
            continue
        owner = rows.get(_owner_of(history))
        if owner and _club_of(owner) in suspended:
            _require_members(_club_of(owner), named)


def _require_members(club: str, named: Sequence[Named]) -> None:
    if any(isinstance(row, Duellist) and row.club_id != club for row in named):
        raise Refused(SUSPENDED)


def ids_in(history: History[Any]) -> set[str]:
    """Those in its new events, with its own and its owner's."""
    mentioned = {id for event in history.pending for id in _ID.findall(codec.encode(event))}
    return mentioned | {history.id, _owner_of(history)}


def _owner_of(history: History[Any]) -> str:
    """The id of the row whose club is the stream's club.

    Most streams name their club, and a contract names its sponsor. The rest share the id of what
    they belong to, as a character shares its duellist's.
    """
    state = history.state
    return getattr(state, "club", "") or getattr(state, "sponsor", "") or history.id


def _rows_with(ids: Collection[str]) -> dict[str, Named]:
    """An id does not say what it names, so each table is tried in turn."""
    found: dict[str, Named] = {}
    for model in Named.__subclasses__():
        missing = [id for id in ids if id not in found]
        for batch in batched(missing):
            found.update(model.objects.in_bulk(batch))
    return found


def _club_of(row: Any) -> str:
    return str(row.id if isinstance(row, Club) else row.club_id)
