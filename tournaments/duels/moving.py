"""Moves a duel to another of its club's championships, to none, or to another round."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from duellists.clubs.roles import require
from duellists.models.careers import ResultLine
from duellists.models.clubs import Duty
from duellists.models.naming import Slugs
from eventlog import store
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.championship.programmes.cards import lay_out
from rules_engine.championship.programmes.programme import Programme
from rules_engine.championship.running.deciding import claim_heat
from rules_engine.championship.stream import ChampionshipState, check_field, require_public
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key
from rules_engine.duel import stream
from rules_engine.duel.sheets import only_byes
from rules_engine.duel.stream import DuelMoved, DuelOpened, DuelState, Heading, HeadingCorrected
from tournaments.duels.addresses import readdress
from tournaments.duels.blanked_headings import heading_behind
from tournaments.duels.dependents import require_no_draw_from, require_unstruck
from tournaments.duels.operations import name_holder
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.loading import current_duels
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.planned import backings_moved, streams_to_lock

Host = History[ChampionshipState] | None


class Place(NamedTuple):
    """Where a duel is filed. A round or name that is None stays as it is."""

    championship: str | None
    round: str | None = None
    name: str | None = None


@operation
def move_duel(writer: Writer, *, duel: str, to: Place, version: int | None = None) -> str:
    """Its rulings and protests go with it. Its address changes to fit."""
    writer.hold_register()
    return _move(writer, duel, to, version)


@operation
def move_duel_back(writer: Writer, *, duel: str, version: int | None = None) -> str:
    """To where it was before its latest move."""
    writer.hold_register()
    history = store.load(DUEL, duel)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    if not (place := former_place(history)):
        raise Refused("This duel has no move to take back.")
    return _move(writer, duel, place, version)


def former_place(history: History[DuelState]) -> Place | None:
    """Where it was before its latest move. A name or round that was corrected since is kept."""
    moves = [entry.position for entry in history.entries if isinstance(entry.event, DuelMoved)]
    if not moves:
        return None
    first, last = store.command_around(moves[-1])
    places = list(_places(history))
    before, moved = ([place for at, place in places if at <= end][-1] for end in (first - 1, last))
    _, now = places[-1]
    back = Place(
        before.championship,
        before.round if now.round == moved.round else now.round,
        before.name if now.name == moved.name else now.name,
    )
    return None if back == now else back


def _places(history: History[DuelState]) -> Iterator[tuple[int, Place]]:
    """Each place that it has been stored in, with the position at which it came there."""
    place = Place(None)
    for entry in history.entries:
        if isinstance(event := entry.event, DuelOpened | DuelMoved):
            place = place._replace(championship=event.championship)
        if isinstance(event, DuelOpened | HeadingCorrected):
            place = place._replace(round=event.heading.round, name=event.heading.name)
        if isinstance(event, DuelOpened | DuelMoved | HeadingCorrected):
            yield entry.position, place


def _arrived(history: History[DuelState], where: Callable[[Place], object]) -> int:
    """The position at which that part of its place last changed."""
    stays = groupby(_places(history), lambda step: where(step[1]))
    return max(next(steps)[0] for _, steps in stays)


def _move(writer: Writer, duel: str, to: Place, version: int | None) -> str:
    history, source, target = _locked(writer, duel, to.championship, version)
    before = history.state.copy()
    if not (events := stream.move(before, to.championship, _heading(before, to, target))):
        return duel
    for host in filter(None, (source, target)):
        _require_open(host, before.club)
    after = history.add(events).state
    if source:
        _require_free_to_leave(writer, history, before, source)
    if target:
        _require_room(history, before, target)
    if after.championship != before.championship:
        _require_contracts_hold(duel, source, target)
    plans = (_programme(source), before.heading), (_programme(target), after.heading)
    readdress(history, target.state.slug if target else "", Slugs(Duel))
    writer.save(history, *backings_moved(after.club, duel, *plans))
    # Other pages link to it, such as the past tables of the championship that it left.
    writer.renamed()
    return duel


def _locked(
    writer: Writer, duel: str, to: str | None, version: int | None
) -> tuple[History[DuelState], Host, Host]:
    """The caller holds the register, which every move takes, so the duel stays where it is read."""
    hosts = (store.load(DUEL, duel).state.championship, to)
    sponsors = [name for id in hosts for name in streams_to_lock(writer, id)]
    shared = map(CHAMPIONSHIP.stream, filter(None, hosts))
    writer.lock(DUEL.stream(duel), *sponsors, shared=shared, register=True)
    history = writer.load(DUEL, duel, version)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    source, target = (store.load(CHAMPIONSHIP, id) if id else None for id in hosts)
    return history, source, target


def _heading(duel: DuelState, to: Place, target: Host) -> Heading:
    heading = replace(
        duel.heading,
        round=duel.heading.round if to.round is None else to.round,
        name=duel.heading.name if to.name is None else to.name,
    )
    state = target.state if target else ChampionshipState()
    return heading_behind(heading, duel.club, to.championship, state)


def _programme(host: Host) -> Programme:
    return host.state.proceedings.programme if host else Programme()


def _require_open(host: History[ChampionshipState], club: str) -> None:
    if host.state.club != club:
        raise Refused("That championship is another club's.", "championship")
    if host.state.closed:
        raise Refused(
            f"{host.state.name} is closed, so no duel can join, leave or move within it "
            "until a ruling reopens it.",
            "championship",
        )
    require_public(host.state)


def _require_free_to_leave(
    writer: Writer, duel: History[DuelState], before: DuelState, source: History[ChampionshipState]
) -> None:
    leaves = duel.state.championship != source.id
    if leaves:
        require_unstruck(source, [before], _arrived(duel, lambda place: place.championship))
    if leaves or not _in_one_round(before, duel.state):
        since = _arrived(duel, lambda place: (place.championship, round_key(place.round or "")))
        require_no_draw_from(source, [before], since)
    if leaves and before.fight:
        # Outside the championship, its designs would not be sealed from those who compete there.
        Seals(writer.caller).require_unsealed(SealedContest(source.id, duel.id))


def _in_one_round(one: DuelState, other: DuelState) -> bool:
    return round_key(one.heading.round) == round_key(other.heading.round)


def _require_room(
    duel: History[DuelState], before: DuelState, target: History[ChampionshipState]
) -> None:
    state, proceedings = duel.state, target.state.proceedings
    if holder := name_holder(target.id, state.heading, but=duel.id):
        raise Refused(
            f"That round of {target.state.name} already has a duel called “{holder.name}”. "
            "If this is another duel, give it a name of its own.",
            "duel",
        )
    stays = before.championship == target.id and _in_one_round(before, state)
    is_heat = not (state.docket.voided_by() or only_byes(line.status for line in state.lines))
    if proceedings.draws and is_heat and not stays:
        others = (one for one in current_duels(target.id).values() if one.id != duel.id)
        claim_heat(lay_out(proceedings, others), state.heading, state.entrants)
    fought = ResultLine.objects.filter(championship=target.id).values_list("duellist", flat=True)
    check_field(len({*fought.distinct(), *proceedings.entries, *state.entrants}))


def _require_contracts_hold(duel: str, source: Host, target: Host) -> None:
    waits = _programme(target).prizes.options_wait and not _programme(source).prizes.options_wait
    signed = Contract.objects.filter(source=duel, accepted=True, ended=False)
    if target and waits and (contract := signed.first()):
        raise Refused(
            f"Its winner has signed with {contract.sponsor}, but in {target.state.name} no option "
            "can be taken up before the close. End that contract first.",
            "championship",
        )
