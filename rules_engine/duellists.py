"""A duellist. The name is in this stream alone; everything else uses the id."""

from dataclasses import dataclass, field

from rules_engine.errors import Refused
from rules_engine.event import Event, UnknownEvent
from rules_engine.text import clean_name


class DuellistRegistered(Event, frozen=True):
    TYPE = "duellist.registered"
    club: str
    slug: str
    name: str


class DuellistRenamed(Event, frozen=True):
    TYPE = "duellist.renamed"
    name: str


class ClaimMade(Event, frozen=True):
    """An account says that it plays this duellist."""

    TYPE = "duellist.claim_made"
    account: str


class ClaimApproved(Event, frozen=True):
    TYPE = "duellist.claim_approved"
    account: str


class ClaimEnded(Event, frozen=True):
    TYPE = "duellist.claim_ended"
    account: str


EVENTS = (DuellistRegistered, DuellistRenamed, ClaimMade, ClaimApproved, ClaimEnded)


@dataclass
class DuellistState:
    club: str = ""
    slug: str = ""
    name: str = ""
    former_names: list[str] = field(default_factory=list)
    # Each claimant, and whether an organizer has approved.
    claims: dict[str, bool] = field(default_factory=dict)


def evolve(duellist: DuellistState, event: Event) -> None:
    match event:
        case DuellistRegistered():
            duellist.club, duellist.slug, duellist.name = event.club, event.slug, event.name
        case DuellistRenamed():
            duellist.former_names.append(duellist.name)
            duellist.name = event.name
        case ClaimMade() | ClaimApproved():
            duellist.claims[event.account] = isinstance(event, ClaimApproved)
        case ClaimEnded():
            duellist.claims.pop(event.account, None)
        case _:
            raise UnknownEvent(event.TYPE)


def register(*, club: str, slug: str, name: str) -> list[Event]:
    return [DuellistRegistered(club, slug, clean_name(name))]


def rename(duellist: DuellistState, name: str) -> list[Event]:
    name = clean_name(name)
    return [] if name == duellist.name else [DuellistRenamed(name)]


def claim(duellist: DuellistState, account: str) -> list[Event]:
    if account in duellist.claims:
        return []
    _require_unclaimed(duellist)
    return [ClaimMade(account)]


def approve_claim(duellist: DuellistState, account: str) -> list[Event]:
    if account not in duellist.claims:
        raise Refused("That claim has been withdrawn or turned down.")
    if duellist.claims[account]:
        return []
    _require_unclaimed(duellist)
    return [ClaimApproved(account)]


def end_claim(duellist: DuellistState, account: str) -> list[Event]:
    return [ClaimEnded(account)] if account in duellist.claims else []


def _require_unclaimed(duellist: DuellistState) -> None:
    if any(duellist.claims.values()):
        raise Refused("Another player has this duellist. An organizer can end their claim.")
