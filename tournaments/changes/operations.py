from dataclasses import replace

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from eventlog import showing
from eventlog.errors import Conflict
from eventlog.operations import Caller, Writer, operation
from rules_engine.core.errors import Refused
from tournaments.changes.change import CHANGED_SINCE, REDONE, UNDONE, change_of
from tournaments.changes.words.record import Instead


def undo_change(caller: Caller, *, club: str, change: int) -> None:
    """All or nothing, by the operations that an organizer would use to do it by hand."""
    require(caller, Duty.ORGANIZE, club)
    with showing.as_stored():
        found = change_of(club, change)
    if found.words.confirmed_at and found.words.undo:
        # One that is undone is left to its operation, which knows a retry from a new request.
        undo = REDONE if found.instead is REDONE else found.words.undo(found.first_step)
        if isinstance(undo, Instead):
            raise _refusal(undo)
        undo(caller)
    else:
        _undo_change(caller, club, change)


@operation
def _undo_change(writer: Writer, club: str, change: int) -> str:
    """The operations' own streams are locked first, as none may wait once another has stored."""
    writer.hold_register()
    require(writer.caller, Duty.ORGANIZE, club)
    found = change_of(club, change)
    writer.lock(*found.streams)
    if isinstance(undoing := found.undoing, Instead):
        raise _refusal(undoing)
    caller = replace(writer.delegate, within=found.lineage.later())
    for undo in undoing:
        undo(caller)
    return club


def _refusal(instead: Instead) -> Refused:
    if instead is UNDONE:
        return Conflict("That has already been undone.")
    if instead is CHANGED_SINCE or instead is REDONE:
        return Conflict("That cannot be undone, because it has been changed since.")
    return Refused(f"That cannot be undone here. {instead.advice}".strip())
