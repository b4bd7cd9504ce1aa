"""Each operation returns the contract's id. A date that is left out is the career's day."""

from datetime import date
from typing import Annotated

from duellists.clubs.roles import may, require
from duellists.models.aliases import Aliases
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from duellists.roster.keepers import require_keeper
from eventlog.errors import NotFound
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import (
    Blankable,
    IdOf,
    Label,
    Name,
    Omittable,
    Price,
    Text,
    as_input,
)
from rules_engine.core.errors import Refused
from rules_engine.people import contracts
from rules_engine.people.contracts import ContractState, Terms
from rules_engine.people.sponsors import Backed
from tournaments.results.models.duels import Duel
from tournaments.results.standings.summary import STANDINGS
from tournaments.sponsors.contracts.career_days import career_day
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.contracts.projection import CONTRACT
from tournaments.sponsors.contracts.wins import Wins, dated
from tournaments.sponsors.models import Backing, Sponsor
from tournaments.sponsors.projection import SPONSOR
from tournaments.sponsors.queries import ids_of

_Day = Annotated[Omittable[date], "If absent, the career's day."]


@as_input("sponsor", "duellist", "terms", "starts")
@operation
def offer_contract(
    writer: Writer,
    *,
    sponsor: Annotated[str, IdOf(Sponsor)],
    duellist: Annotated[str, IdOf(Duellist)],
    terms: Annotated[Omittable[Terms], "If absent, the sponsor's usual terms."] = None,
    starts: Annotated[
        _Day,
        Label(
            "Starts on",
            "If empty, today, or the latest date in the duellist's career if that is later.",
        ),
    ] = None,
) -> str:
    """With no `terms`, on the sponsor's usual ones."""
    writer.lock(register=True)
    backer = writer.load(SPONSOR, sponsor).state
    require(writer.caller, Duty.ORGANIZE, backer.club)
    person = _survivor(duellist)
    waiting = Contract.objects.filter(sponsor=sponsor, accepted=None, ended=False)
    if waiting.filter(duellist__in=ids_of(person)).exists():
        raise Refused("This duellist has yet to answer the sponsor's last offer.", "duellist")
    events = contracts.offer(
        sponsor=sponsor,
        duellist=person.id,
        terms=terms or backer.terms,
        starts=starts or career_day(person),
    )
    return _save(writer, CONTRACT.new().add(events))


@operation
def answer_offer(writer: Writer, *, contract: str, accept: bool) -> str:
    history = _locked(writer, contract)
    require_keeper(writer.caller, _survivor(history.state.duellist))
    return _save(writer, history.add(contracts.answer(history.state, accept)))


@as_input("sponsor", "duellist", "starts")
@operation
def answer_option(
    writer: Writer,
    *,
    sponsor: Annotated[str, IdOf(Sponsor)],
    source: str,
    duellist: Annotated[str, IdOf(Duellist)],
    accept: bool,
    starts: Annotated[
        Omittable[date],
        "If absent, the career's day, or that of the win if it is later.",
        Label("Starts on", "Not before the win."),
    ] = None,
    version: int | None = None,
) -> str:
    """`source` is the duel or championship that was won, and `version` is the sponsor's.

    Results, rulings and backings change only under the register, and so does using an option.
    """
    writer.lock(register=True)
    backer, person = writer.load(SPONSOR, sponsor, version).state, _survivor(duellist)
    require_keeper(writer.caller, person)
    if Contract.objects.filter(sponsor=sponsor, source=source, duellist__in=ids_of(person)):
        raise Refused("That option has already been taken up or declined.")
    backing = backer.backings.get(source)
    deciding = Duel.objects.filter(id=source, championship__options_wait=True)
    if backing and STANDINGS.is_behind(source, *deciding.values_list("championship", flat=True)):
        raise Refused("The championship's table is being worked out. Try again in a moment.")
    winners = Wins(sources=[source]).winners(source)
    if not (backing and backing.option and person.id in winners):
        raise Refused("This duellist holds no such option.")
    won_on = dated(Backing.objects.filter(sponsor=sponsor, target=source)).get().won_on
    events = contracts.offer(
        sponsor=sponsor,
        duellist=person.id,
        terms=backer.terms,
        starts=starts if accept and starts else max(career_day(person), won_on or date.min),
        duel=source if backing.kind is Backed.DUEL else "",
        championship=source if backing.kind is Backed.CHAMPIONSHIP else "",
        won_on=won_on,
    )
    history = CONTRACT.new().add(events)
    return _save(writer, history.add(contracts.answer(history.state, accept)))


@as_input("day", "reason")
@operation
def end_contract(
    writer: Writer,
    *,
    contract: str,
    day: Annotated[
        Omittable[date],
        "If absent, the day that it was ended on, or else the career's day.",
        Label("Last day", "Whole months are paid, up to and including this day.", required=True),
    ] = None,
    reason: Annotated[
        Omittable[Blankable[Text]],
        Label("Reason", "The sponsor need not give one. This is public."),
    ] = None,
) -> str:
    """If the offer has not been answered, this withdraws it. If it is ended, this corrects that."""
    history = _locked(writer, contract)
    require(writer.caller, Duty.ORGANIZE, _keeper(history.state))
    if day is None:
        day = history.state.ended.day if history.state.ended else _career_day(history.state)
    return _save(writer, history.add(contracts.end(history.state, day, reason)))


@operation
def reinstate_contract(writer: Writer, *, contract: str) -> str:
    history = _locked(writer, contract)
    require(writer.caller, Duty.ORGANIZE, _keeper(history.state))
    return _save(writer, history.add(contracts.reinstate(history.state)))


@as_input("day", "where")
@operation
def log_trip(
    writer: Writer,
    *,
    contract: str,
    day: Annotated[_Day, Label("Date", required=True)] = None,
    where: Annotated[Name, Label("Where, or what for")] = "",
) -> str:
    history = _for_either_side(writer, contract)
    events = contracts.log_trip(history.state, day or _career_day(history.state), where)
    return _save(writer, history.add(events))


@as_input("day", "item", "list_price")
@operation
def log_purchase(
    writer: Writer,
    *,
    contract: str,
    item: Annotated[Name, Label("Item")],
    list_price: Annotated[Price, Label("List price, $")],
    day: Annotated[_Day, Label("Date", required=True)] = None,
) -> str:
    history = _for_either_side(writer, contract)
    events = contracts.buy(history.state, day or _career_day(history.state), item, list_price)
    return _save(writer, history.add(events))


@operation
def strike_entry(writer: Writer, *, contract: str, number: int) -> str:
    history = _for_either_side(writer, contract)
    return _save(writer, history.add(contracts.strike(history.state, number)))


def _locked(writer: Writer, contract: str) -> History[ContractState]:
    writer.lock(CONTRACT.stream(contract), register=True)
    return writer.load(CONTRACT, contract)


def _for_either_side(writer: Writer, contract: str) -> History[ContractState]:
    history = _locked(writer, contract)
    if not may(writer.caller, Duty.ORGANIZE, _keeper(history.state)):
        require_keeper(writer.caller, _survivor(history.state.duellist))
    return history


def _career_day(contract: ContractState) -> date:
    return career_day(_survivor(contract.duellist))


def _keeper(contract: ContractState) -> str:
    return Sponsor.with_id(contract.sponsor).club_id


def _survivor(duellist: str) -> Duellist:
    if found := Duellist.objects.filter(id=Aliases().survivor(duellist)).first():
        return found
    raise NotFound("There is no such duellist.")


def _save(writer: Writer, history: History[ContractState]) -> str:
    writer.save(history)
    return history.id
