"""Each official unseals for themselves, and sees no more than their role would show them."""

from typing import Annotated

from duellists.clubs.roles import may
from duellists.models.clubs import Duty, clubs_where
from eventlog import store
from eventlog.errors import Forbidden
from eventlog.operations import Caller, Writer, operation
from eventlog.streams import History
from rules_engine.championship import seals
from rules_engine.core.declaring import Label, Name, as_input
from rules_engine.core.errors import Refused
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.projection import SEAL
from tournaments.duels.seals.queries import Seals

NOT_AN_OFFICIAL = "Only an official who competes here can unseal designs, or seal them."


@as_input("reason", schema_name="Unseal")
@operation
def unseal_designs(
    writer: Writer,
    *,
    contest: SealedContest,
    reason: Annotated[
        Name, "Everyone can read it.", Label("Why you need to see them", "Everyone can read this.")
    ],
) -> str:
    history, caller = _locked(writer, contest), writer.caller
    _require_official(caller, contest)
    if not (duellist := Seals(caller).entrant_in(contest)):
        raise Refused("Nothing here is sealed from you.")
    events = seals.unseal(
        history.state,
        club=contest.row().club_id,
        account=caller.id,
        duellist=duellist,
        reason=reason,
        championship=contest.championship,
        duel=contest.duel,
    )
    return _save(writer, history.add(events))


@operation
def seal_designs(writer: Writer, *, contest: SealedContest) -> str:
    """Whoever has unsealed them can do this, even after losing their role."""
    history, caller = _locked(writer, contest), writer.caller
    if caller.id not in history.state.unsealed_for:
        _require_official(caller, contest)
    return _save(writer, history.add(seals.seal_again(history.state, caller.id)))


def _require_official(caller: Caller, contest: SealedContest) -> None:
    if not is_official(caller, contest):
        raise Forbidden(NOT_AN_OFFICIAL)


def is_official(caller: Caller, contest: SealedContest) -> bool:
    if may(caller, Duty.SCORE, contest.row().club_id):
        return True
    # An organizer who competes at another club may keep the garages of rivals there.
    if contest != contest.whole or not clubs_where(caller.id, Duty.ORGANIZE).exists():
        return False
    sealed = Seals(caller)
    return sealed.entrant_in(contest) in sealed.own


def _locked(writer: Writer, contest: SealedContest) -> History[seals.Seal]:
    writer.lock(SEAL.stream(contest.id), register=True)
    return store.load_or_begin(SEAL, [contest.id])[0]


def _save(writer: Writer, history: History[seals.Seal]) -> str:
    if history.pending:
        # The championship's and the duel's pages name the official, and their versions do not move.
        writer.renamed()
    writer.save(history)
    return history.id
