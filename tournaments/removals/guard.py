"""No command may write to something that is removed, or name it in an event."""

from collections.abc import Sequence
from typing import Any

from duellists.charters.isolation import ids_in
from duellists.models.tombstones import Tombstone
from eventlog.database import batched
from eventlog.errors import NotFound
from eventlog.streams import History
from rules_engine.core.removal import Restored
from rules_engine.duel.arena import events as arena
from rules_engine.duel.scoring import events as scoring

# These name only those who are in the duel, or a newcomer who was looked up under the register.
_PLAYS = (*scoring.EVENTS, *arena.EVENTS)


def leave_the_removed_alone(saving: Sequence[History[Any]]) -> None:
    """One of the write path's `GUARDS`. A removed duel can still be named, as by a backing."""
    writing = [one for one in saving if not all(isinstance(e, _PLAYS) for e in one.pending)]
    removed = Tombstone.objects.exclude(kind__in=("duel", "entry")).order_by()
    if not (writing and removed.exists()):
        return
    named = {id for one in writing for id in (*ids_in(one), getattr(one.state, "duellist", ""))}
    restored = {one.id for one in saving if any(isinstance(e, Restored) for e in one.pending)}
    for ids in batched(named - restored):
        if gone := removed.filter(id__in=ids).first():
            raise NotFound(f"That names a {gone.kind} that has been removed. Restore it first.")
