"""A contract's stream. Income is never stored: it follows from the dates, whenever it is asked."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple

from rules_engine.core import limits
from rules_engine.core.dates import check_year, months_after, whole_months
from rules_engine.core.declaring import Label, Price, as_answer, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent, Value
from rules_engine.core.figures import dollars
from rules_engine.core.text import clean_name, clean_text
from rules_engine.people.postings import CASH, Posting

_DAY = timedelta(days=1)
_CENT = Decimal("0.01")


@as_input()
class Terms(Value, frozen=True):
    """The defaults are the Handbook's, which gives no figure for the income and no length."""

    income: Annotated[
        Price, "Dollars a month. If absent, 0.", Label("Income, $ a month", "Paid in arrears.")
    ] = Decimal(0)
    trips: Annotated[
        int, "A year. If absent, 6.", Label("Trips a year", "To promote it.", least=0)
    ] = 6
    price: Annotated[
        int,
        "% of list. If absent, 25.",
        Label("Equipment, % of list", "25 is 75% off.", least=0, most=100),
    ] = 25
    months: Annotated[
        int | None,
        "If absent, it runs until it is ended.",
        Label("Length in months", "If empty, until ended.", least=1),
    ] = None


USUAL_TERMS = Terms()


class ContractStatus(StrEnum):
    OFFERED = "offered"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    # Accepted, and yet to start.
    SIGNED = "signed"
    RUNNING = "running"
    EXPIRED = "expired"
    ENDED = "ended"


class ContractOffered(Event, frozen=True):
    """From an option, it names the duel or the championship that was won."""

    TYPE = "contract.offered"
    sponsor: str
    duellist: str
    terms: Terms
    starts: date
    duel: str = ""
    championship: str = ""


class ContractAccepted(Event, frozen=True):
    TYPE = "contract.accepted"


class ContractDeclined(Event, frozen=True):
    TYPE = "contract.declined"


class ContractEnded(Event, frozen=True):
    """Before it is answered, this withdraws the offer. A later one corrects it."""

    TYPE = "contract.ended"
    day: date
    reason: str = ""


class ContractReinstated(Event, frozen=True):
    """Its ending is taken back, as if it had never been ended."""

    TYPE = "contract.reinstated"


class TripMade(Event, frozen=True):
    TYPE = "contract.trip_made"
    day: date
    where: str = ""


class EquipmentBought(Event, frozen=True):
    TYPE = "contract.equipment_bought"
    day: date
    item: str
    list_price: Decimal
    paid: Decimal


class EntryStruck(Event, frozen=True):
    TYPE = "contract.entry_struck"
    number: int


EVENTS = (
    ContractOffered,
    ContractAccepted,
    ContractDeclined,
    ContractEnded,
    ContractReinstated,
    TripMade,
    EquipmentBought,
    EntryStruck,
)


@as_answer("number", "day", "is_trip", "what", "list_price", "paid", "struck")
@dataclass
class ContractEntry:
    """A trip or, with prices, a purchase. They are numbered together, from 1."""

    number: int
    day: date
    what: str
    list_price: Decimal | None = None
    paid: Decimal | None = None
    struck: bool = False

    @property
    def is_trip(self) -> Annotated[bool, "If not, it is a purchase."]:
        return self.paid is None


@as_answer("number", "first", "last", "due", "made", "owed")
class Year(NamedTuple):
    """A contract year, which runs from an anniversary of the start."""

    number: int
    first: date
    last: date
    due: Annotated[int, "Trips."]
    made: int

    @property
    def owed(self) -> int:
        return max(0, self.due - self.made)


@dataclass
class ContractState:
    sponsor: str = ""
    duellist: str = ""
    terms: Terms = USUAL_TERMS
    starts: date = date.min
    duel: str = ""
    championship: str = ""
    # None until the offer is answered.
    accepted: bool | None = None
    ended: ContractEnded | None = None
    entries: list[ContractEntry] = field(default_factory=list)

    @property
    def expires(self) -> date | None:
        """The first day after its term, on which the last month is paid."""
        return months_after(self.starts, self.terms.months) if self.terms.months else None

    @property
    def last_day(self) -> date | None:
        if self.ended:
            return self.ended.day
        return self.expires - _DAY if self.expires else None

    @property
    def last_entered(self) -> date | None:
        return max((entry.day for entry in self.entries if not entry.struck), default=None)

    @property
    def last_dated(self) -> date | None:
        """The latest day on which something has happened to it. Its expiry is only foreseen."""
        if self.ended:
            return self.ended.day if self.ended.day >= self.starts else None
        return self.last_entered or self.starts

    def status(self, on: date) -> ContractStatus:
        if self.accepted is None:
            return ContractStatus.WITHDRAWN if self.ended else ContractStatus.OFFERED
        if not self.accepted:
            return ContractStatus.DECLINED
        # One that is ended before its start will never run, whatever the date.
        if self.ended and (self.ended.day <= on or self.ended.day < self.starts):
            return ContractStatus.ENDED
        if on < self.starts:
            return ContractStatus.SIGNED
        return (
            ContractStatus.EXPIRED
            if self.expires and self.expires <= on
            else ContractStatus.RUNNING
        )

    def paydays(self, on: date) -> list[date]:
        """One for each whole month. Each is counted from the start, so February shifts no other.

        A month is paid on the day after its last, or on its last if the contract is ended then.
        """
        if not self.accepted:
            return []
        ended = self.ended.day if self.ended and self.ended.day <= on else None
        until = min(ended + _DAY if ended else on, self.expires or date.max)
        months = range(1, whole_months(self.starts, until) + 1)
        return [min(months_after(self.starts, month), ended or on) for month in months]

    def counted(self, on: date) -> list[ContractEntry]:
        return [entry for entry in self.entries if not entry.struck and entry.day <= on]

    def year(self, on: date) -> Year | None:
        """Only a running contract owes trips. A short last year owes its share, rounded down."""
        if self.status(on) is not ContractStatus.RUNNING:
            return None
        before = whole_months(self.starts, on) // 12 * 12
        months = min(12, self.terms.months - before) if self.terms.months else 12
        first = months_after(self.starts, before)
        return Year(
            number=before // 12 + 1,
            first=first,
            last=months_after(self.starts, before + months) - _DAY,
            due=self.terms.trips * months // 12,
            made=sum(entry.is_trip and entry.day >= first for entry in self.counted(on)),
        )


def evolve(contract: ContractState, event: Event) -> None:
    number = len(contract.entries) + 1
    match event:
        case ContractOffered():
            contract.sponsor, contract.duellist = event.sponsor, event.duellist
            contract.terms, contract.starts = event.terms, event.starts
            contract.duel, contract.championship = event.duel, event.championship
        case ContractAccepted() | ContractDeclined():
            contract.accepted = isinstance(event, ContractAccepted)
        case ContractEnded():
            contract.ended = event
        case ContractReinstated():
            contract.ended = None
        case TripMade():
            contract.entries.append(ContractEntry(number, event.day, event.where))
        case EquipmentBought():
            bought = ContractEntry(number, event.day, event.item, event.list_price, event.paid)
            contract.entries.append(bought)
        case EntryStruck():
            contract.entries[event.number - 1].struck = True
        case _:
            raise UnknownEvent(event.TYPE)


def offer(
    *,
    sponsor: str,
    duellist: str,
    terms: Terms,
    starts: date,
    duel: str = "",
    championship: str = "",
    won_on: date | None = None,
) -> list[Event]:
    check_terms(terms)
    check_year(starts, "starts")
    if won_on and starts < won_on:
        raise Refused(f"It cannot start before the win, on {won_on}.", "starts")
    return [ContractOffered(sponsor, duellist, terms, starts, duel, championship)]


def answer(contract: ContractState, accept: bool) -> list[Event]:
    if contract.accepted is accept:
        return []
    if contract.accepted is not None:
        raise Refused(f"This offer has been {'accepted' if contract.accepted else 'declined'}.")
    if contract.ended:
        raise Refused("The sponsor has withdrawn this offer.")
    return [ContractAccepted() if accept else ContractDeclined()]


def end(contract: ContractState, day: date, reason: str | None = None) -> list[Event]:
    """Ending it again corrects the day and, if one is given, the reason."""
    check_year(day, "day")
    if contract.accepted is False:
        raise Refused("This offer has been declined.")
    if contract.ended and not contract.accepted:
        raise Refused("The sponsor has already withdrawn this offer.")
    if contract.accepted and contract.expires and contract.expires <= day:
        raise Refused(f"By then it has expired: its last day is {contract.expires - _DAY}.", "day")
    if (last := contract.last_entered) and day < last:
        raise Refused(f"It has an entry on {last}. End it no earlier, or strike that out.", "day")
    if reason is None:
        reason = contract.ended.reason if contract.ended else ""
    ending = ContractEnded(day, clean_text(reason, "reason", required=False))
    return [] if ending == contract.ended else [ending]


def reinstate(contract: ContractState) -> list[Event]:
    if not contract.accepted:
        raise Refused("This contract was never signed. Make another offer instead.")
    return [ContractReinstated()] if contract.ended else []


def log_trip(contract: ContractState, day: date, where: str = "") -> list[Event]:
    _check_entry(contract, day)
    return [TripMade(day, clean_name(where, "where", required=False))]


def buy(contract: ContractState, day: date, item: str, list_price: Decimal) -> list[Event]:
    _check_entry(contract, day)
    _check_dollars(list_price, "list_price")
    paid = (list_price * contract.terms.price / 100).quantize(_CENT, ROUND_HALF_UP)
    return [EquipmentBought(day, clean_name(item, "item"), list_price, paid)]


def strike(contract: ContractState, number: int) -> list[Event]:
    if not 1 <= number <= len(contract.entries):
        raise Refused("This contract has no such entry.")
    return [] if contract.entries[number - 1].struck else [EntryStruck(number)]


def postings(contract: ContractState, id: str, sponsor: str, on: date) -> list[Posting]:
    """Income and purchases up to a day, oldest first. `sponsor` is the name."""
    terms = contract.terms
    lines = [
        (day, terms.income, f"Month {month} of the contract with {sponsor}")
        for month, day in enumerate(contract.paydays(on) if terms.income else (), 1)
    ]
    for entry in contract.counted(on):
        if entry.paid is not None and entry.list_price is not None:
            price = f"{terms.price}% of {dollars(entry.list_price)}"
            lines.append((entry.day, -entry.paid, f"{entry.what} from {sponsor}, at {price}"))
    lines.sort(key=lambda line: line[0])
    return [Posting(CASH, Fraction(cash), rule, day, contract=id) for day, cash, rule in lines]


def check_terms(terms: Terms) -> None:
    _check_dollars(terms.income, "income")
    if not 0 <= terms.trips <= limits.TRIPS_A_YEAR:
        raise Refused(f"Trips must be from 0 to {limits.TRIPS_A_YEAR} a year.", "trips")
    if not 0 <= terms.price <= 100:
        raise Refused("The price must be from 0 to 100% of list.", "price")
    if terms.months is not None and not 1 <= terms.months <= limits.CONTRACT_MONTHS:
        raise Refused(f"A contract runs for 1 to {limits.CONTRACT_MONTHS:,} months.", "months")


def _check_dollars(amount: Decimal, field: str) -> None:
    if not amount.is_finite() or not 0 <= amount < limits.CONTRACT_DOLLARS:
        most = dollars(limits.CONTRACT_DOLLARS)
        raise Refused(f"An amount must be $0 or more, and below {most}.", field)
    if amount != amount.quantize(_CENT):
        raise Refused("An amount must be in whole cents.", field)


def _check_entry(contract: ContractState, day: date) -> None:
    if not contract.accepted:
        raise Refused("This contract has not been signed.")
    check_year(day, "day")
    if day < contract.starts:
        raise Refused(f"The contract starts on {contract.starts}.", "day")
    if contract.last_day and day > contract.last_day:
        raise Refused(f"The contract's last day is {contract.last_day}.", "day")
    if len(contract.entries) >= limits.CONTRACT_ENTRIES:
        raise Refused(f"A contract can hold {limits.CONTRACT_ENTRIES:,} trips and purchases.")
