from typing import Annotated

from duellists.clubs.roles import may, require
from duellists.models.aliases import Aliases, profile_among
from duellists.models.claims import Claim, players_of
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog.errors import Forbidden
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import IdOf, Longest, Slug, as_input
from rules_engine.core.errors import Refused
from rules_engine.people import duellists
from rules_engine.people.duellists import DuellistState


@as_input("duellist")
@operation
def claim_duellist(writer: Writer, *, duellist: Annotated[str, IdOf(Duellist)]) -> str:
    """An organizer's own claim needs nobody else's approval."""
    if not (account := writer.caller.id):
        raise Forbidden("Sign in to claim a duellist.")
    history = _locked(writer, duellist)
    history.add(duellists.claim(history.state, account))
    _require_no_other_player(duellist, account)
    if may(writer.caller, Duty.ORGANIZE, history.state.club):
        history.add(duellists.approve_claim(history.state, account))
    writer.save(history)
    return duellist


@as_input("duellist", "account")
@operation
def approve_claim(
    writer: Writer,
    *,
    duellist: Annotated[str, IdOf(Duellist)],
    account: Annotated[Slug, Longest(40)],
) -> str:
    history = _locked(writer, _claimed(duellist, account))
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    history.add(duellists.approve_claim(history.state, account))
    _require_no_other_player(duellist, account)
    writer.save(history)
    return duellist


@operation
def end_claim(writer: Writer, *, duellist: str, account: str) -> str:
    history = _locked(writer, _claimed(duellist, account))
    if account != writer.caller.id:
        require(writer.caller, Duty.ORGANIZE, history.state.club)
    writer.save(history.add(duellists.end_claim(history.state, account)))
    return duellist


def _claimed(duellist: str, account: str) -> str:
    """A claim stays on the profile that it was made on, though that is shown as its survivor."""
    claims = Claim.objects.filter(account=account)
    return profile_among(duellist, set(claims.values_list("duellist", flat=True)))


def _require_no_other_player(duellist: str, account: str) -> None:
    others = set(Aliases().kin(duellist)) - {duellist}
    if players_of(others) - {account}:
        raise Refused("Another player has a profile that is merged with this one.")


def _locked(writer: Writer, duellist: str) -> History[DuellistState]:
    # Closing a championship reads its entrants' heads under the register.
    writer.lock(DUELLIST.stream(duellist), register=True)
    return writer.load(DUELLIST, duellist)
