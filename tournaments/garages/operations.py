"""A garage's operations return the design's id, and check-in's the division."""

from typing import Annotated

from duellists.clubs.roles import may
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import plays
from eventlog.errors import Conflict, Forbidden
from eventlog.operations import Caller, Writer, operation
from eventlog.streams import History, new_id
from rules_engine.championship.programmes.proceedings import CarCheck, Entered
from rules_engine.championship.running import check_in, entering
from rules_engine.championship.stream import require_unfrozen
from rules_engine.core.declaring import Called, IdOf, Version, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.vehicles import garage
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.garage import Garage
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals
from tournaments.garages import queries
from tournaments.garages.projection import (
    CHECK_IN,
    GARAGE,
    check_in_id,
    check_in_of,
    garage_of,
    versions,
)


@as_input("duellist", "design")
@operation
def add_design(
    writer: Writer,
    *,
    duellist: Annotated[str, IdOf(Duellist)],
    design: Annotated[Design, Called("text")],
) -> str:
    owner, id = survivor_of(Duellist.with_id(duellist)), new_id()
    writer.lock(GARAGE.stream(owner.id), register=True)
    queries.require_garage(writer.caller, owner)
    history = garage_of(owner.id)
    writer.save(history.add(garage.save(history.state, id, design)))
    return id


@as_input("version", "design")
@operation
def change_design(
    writer: Writer, *, id: str, design: Annotated[Design, Called("text")], version: Version = None
) -> str:
    history = _holding(writer, id)
    if version not in (None, versions(history, "id")[id]):
        raise Conflict("Someone changed this design after you opened it.")
    writer.save(history.add(garage.save(history.state, id, design)))
    return id


@operation
def scrap_design(writer: Writer, *, id: str) -> str:
    history = _holding(writer, id)
    writer.save(history.add(garage.scrap(history.state, id)))
    return id


def _holding(writer: Writer, id: str) -> History[Garage]:
    """A design stays in the garage that it began in, so that undoing a merge gives it back."""
    writer.hold_register()
    _, row = queries.own_design(writer.caller, id)
    writer.lock(GARAGE.stream(row.duellist_id))
    return garage_of(row.duellist_id)


def may_submit(caller: Caller, club: str, duellist: str) -> bool:
    return may(caller, Duty.RULE, club) or plays(caller, duellist)


def require_submitter(caller: Caller, club: str, championship: str, duellist: str) -> None:
    if not may_submit(caller, club, duellist):
        raise Forbidden("Only this duellist's player, a referee or an organizer can do that.")
    Seals(caller).require_unsealed(SealedContest(championship), duellist)


class _Bay:
    """One entrant's place at check-in, for one division."""

    def __init__(
        self,
        writer: Writer,
        championship: str,
        duellist: str,
        division: str | None,
        duty: Duty | None,
    ) -> None:
        stream = CHECK_IN.stream(check_in_id(championship, duellist))
        self.locked = locked = LockedChampionship(writer, championship, duty, also=[stream])
        require_submitter(writer.caller, locked.history.state.club, championship, duellist)
        require_unfrozen(locked.history.state)
        if duellist not in locked.proceedings.entries:
            if duellist not in locked.played:
                raise Refused("That duellist is not entered.", "duellist")
            locked.add([Entered(duellist)])
        self.history, self.programme = (
            check_in_of(championship, duellist),
            locked.proceedings.programme,
        )
        self.division = check_in.division_in(self.programme, division)
        self.slot = self.history.state.slots.get(self.division)

    def add(self, events: list[Event], mark: CarCheck | None) -> str:
        self.locked.writer.save(self.history.add(events))
        if events and mark is not None:
            who = self.history.state.duellist
            self.locked.add(entering.check_car(self.locked.proceedings, who, mark))
        return self.division


@operation
def submit_design(
    writer: Writer, *, championship: str, duellist: str, design: Design, division: str | None = None
) -> str:
    bay = _Bay(writer, championship, duellist, division, None)
    # A design for a later round leaves the mark that was earned for this one.
    elsewhere = not bay.slot and any(slot.car for slot in bay.history.state.slots.values())
    events = check_in.submit(bay.history.state, bay.division, design)
    return bay.add(events, None if elsewhere else CarCheck.UNCHECKED)


@operation
def judge_design(
    writer: Writer,
    *,
    championship: str,
    duellist: str,
    verdict: check_in.CheckInVerdict,
    division: str | None = None,
    version: int | None = None,
) -> str:
    bay = _Bay(writer, championship, duellist, division, Duty.RULE)
    if version not in (None, versions(bay.history, "division")[bay.division]):
        raise Conflict("This design was changed after you opened it.")
    car, design = check_in.outcome(bay.slot, verdict)
    limits = bay.programme.car_limits
    return bay.add(
        check_in.judge(bay.history.state, bay.division, car, design, verdict.note, limits), car
    )
