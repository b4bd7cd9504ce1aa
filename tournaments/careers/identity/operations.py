"""An operation on a profile returns the id of the one that is left to look at."""

from typing import Annotated

from duellists.clubs.roles import may, require
from duellists.models.aliases import Aliases
from duellists.models.clubs import Duty
from duellists.models.merge_requests import MergeRequest
from duellists.models.roster import Duellist
from duellists.roster.keepers import require_keeper
from duellists.roster.projection import DUELLIST
from eventlog.errors import Forbidden, NotFound
from eventlog.operations import Caller, Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import IdOf, as_input
from rules_engine.core.event import Event
from rules_engine.people import identity
from rules_engine.people.duellists import DuellistState
from tournaments.careers.identity import merging
from tournaments.careers.identity.hiding import hide


@as_input("into")
@operation
def merge_duellists(
    writer: Writer,
    *,
    duellist: str,
    into: Annotated[str, IdOf(Duellist), "The profile that survives."],
) -> str:
    """An organizer of only one of their clubs asks the other, unless that one has asked already."""
    aliases = _lock(writer, duellist, into)
    absorbed, survivor = Duellist.with_id(duellist), Duellist.with_id(into)
    own = _own_clubs(writer.caller, absorbed, survivor)
    if absorbed.merged_into == into:
        return into
    others = {absorbed.club_id, survivor.club_id} - own
    waiting = MergeRequest.standing().filter(duellist=duellist, into=into, declined=False)
    if not others or waiting.filter(asked_by__in=others).exists():
        merging.merge(writer, aliases, absorbed, survivor)
    elif not waiting.exists():
        # A merge that would be refused is not worth the other club's time.
        merging.decide(aliases, absorbed, survivor)
        asked = identity.MergeAsked(into, asked_by=own.pop(), asked_of=others.pop())
        writer.save(writer.load(DUELLIST, duellist).add([asked]))
    return into


@operation
def accept_merge(writer: Writer, *, request: str) -> str:
    """Returns the survivor's id."""
    asked = _waiting(writer, request)
    aliases = _lock(writer, asked.duellist_id, asked.into_id)
    merging.merge(writer, aliases, asked.duellist, asked.into)
    return asked.into_id


@operation
def decline_merge(writer: Writer, *, request: str) -> str:
    asked = _waiting(writer, request)
    _end(writer, asked, identity.MergeDeclined(asked.into_id))
    return request


@operation
def withdraw_merge(writer: Writer, *, request: str) -> str:
    asked = _request(writer, request)
    require(writer.caller, Duty.ORGANIZE, asked.asked_by_id)
    _end(writer, asked, identity.MergeWithdrawn(asked.into_id))
    return request


@operation
def undo_merge(writer: Writer, *, duellist: str) -> str:
    """Either club may take back its agreement. A hidden name stays hidden.

    Whatever had been merged into the profile goes with it.
    """
    aliases = _lock(writer, duellist)
    absorbed = Duellist.with_id(duellist)
    _own_clubs(writer.caller, absorbed, Duellist.with_id(absorbed.merged_into or duellist))
    if absorbed.merged_into:
        writer.save(writer.load(DUELLIST, duellist).add([identity.DuellistUnmerged()]))
        merging.recount(writer, aliases.kin(duellist))
    return duellist


@operation
def hide_name(writer: Writer, *, duellist: str) -> str:
    histories = _own(writer, duellist)
    hide(writer, histories, [history.id for history in histories])
    return histories[0].id


@operation
def show_name(writer: Writer, *, duellist: str) -> str:
    """The name and the old address come back."""
    histories = _own(writer, duellist)
    writer.save(*(h.add([identity.NameRestored()]) for h in histories if h.state.hidden))
    writer.renamed()
    return histories[0].id


def _lock(writer: Writer, *duellists: str) -> Aliases:
    """Merges change only under the register, so it is taken before asking who is merged."""
    writer.hold_register()
    aliases = Aliases()
    writer.lock(
        *(DUELLIST.stream(id) for one in duellists for id in aliases.kin(one)), register=True
    )
    return aliases


def _own(writer: Writer, duellist: str) -> list[History[DuellistState]]:
    kin = _lock(writer, duellist).kin(duellist)
    require_keeper(writer.caller, Duellist.with_id(kin[0]))
    return [writer.load(DUELLIST, id) for id in kin]


def _own_clubs(caller: Caller, *rows: Duellist) -> set[str]:
    if own := {row.club_id for row in rows if may(caller, Duty.ORGANIZE, row.club_id)}:
        return own
    raise Forbidden("Only an organizer of one of these duellists' clubs can do that.")


def _request(writer: Writer, key: str) -> MergeRequest:
    writer.hold_register()
    if found := MergeRequest.standing().filter(key=key).first():
        return found
    raise NotFound("That request has been answered or withdrawn.")


def _waiting(writer: Writer, key: str) -> MergeRequest:
    asked = _request(writer, key)
    require(writer.caller, Duty.ORGANIZE, asked.asked_of_id)
    if asked.declined:
        raise NotFound("That request has been declined.")
    return asked


def _end(writer: Writer, asked: MergeRequest, ending: Event) -> None:
    _lock(writer, asked.duellist_id)
    writer.save(writer.load(DUELLIST, asked.duellist_id).add([ending]))
