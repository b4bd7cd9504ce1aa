"""A duellist is kept by its player, and by its club's organizers."""

from duellists.clubs.roles import may
from duellists.models.claims import acts_for
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from eventlog.errors import Forbidden
from eventlog.operations import Caller


def plays(caller: Caller, duellist: str) -> bool:
    return bool(caller.id) and acts_for(caller.id).filter(id=duellist).exists()


def keeps(caller: Caller, duellist: Duellist) -> bool:
    return may(caller, Duty.ORGANIZE, duellist.club_id) or plays(caller, duellist.id)


def require_keeper(caller: Caller, duellist: Duellist) -> None:
    if not keeps(caller, duellist):
        raise Forbidden("Only this duellist's player, or an organizer of its club, can do that.")
