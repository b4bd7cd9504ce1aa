"""A sponsor's stream: who it is, its usual terms, and what it backs."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.core.removal import Removable, Removed, Restored
from rules_engine.core.text import clean_name, clean_text
from rules_engine.people.contracts import USUAL_TERMS, Terms, check_terms


class Backed(StrEnum):
    CLUB = "club"
    CHAMPIONSHIP = "championship"
    DUEL = "duel"
    DUELLIST = "duellist"

    @property
    def can_be_won(self) -> bool:
        return self in (Backed.CHAMPIONSHIP, Backed.DUEL)


class SponsorRegistered(Event, frozen=True):
    TYPE = "sponsor.registered"
    club: str
    slug: str
    name: str
    terms: Terms
    about: str = ""


class SponsorDescribed(Event, frozen=True):
    TYPE = "sponsor.described"
    name: str
    about: str = ""


class TermsRestated(Event, frozen=True):
    """A contract holds its own terms, so this changes none."""

    TYPE = "sponsor.terms_restated"
    terms: Terms


class BackingGiven(Event, frozen=True):
    """With `option`, whoever wins the target may sign on the usual terms."""

    TYPE = "sponsor.backing_given"
    kind: Backed
    target: str
    option: bool = False


class BackingWithdrawn(Event, frozen=True):
    TYPE = "sponsor.backing_withdrawn"
    target: str


class SponsorRemoved(Removed, frozen=True):
    TYPE = "sponsor.removed"


class SponsorRestored(Restored, frozen=True):
    TYPE = "sponsor.restored"


EVENTS = (
    SponsorRegistered,
    SponsorDescribed,
    TermsRestated,
    BackingGiven,
    BackingWithdrawn,
    SponsorRemoved,
    SponsorRestored,
)


@dataclass
class SponsorState(Removable):
    club: str = ""
    name: str = ""
    about: str = ""
    terms: Terms = USUAL_TERMS
    # By target, in the order that they were given.
    backings: dict[str, BackingGiven] = field(default_factory=dict)


def evolve(sponsor: SponsorState, event: Event) -> None:
    match event:
        case SponsorRegistered():
            sponsor.club, sponsor.slug, sponsor.terms = event.club, event.slug, event.terms
            sponsor.name, sponsor.about = event.name, event.about
        case SponsorDescribed():
            sponsor.name, sponsor.about = event.name, event.about
        case TermsRestated():
            sponsor.terms = event.terms
        case BackingGiven():
            sponsor.backings[event.target] = event
        case BackingWithdrawn():
            sponsor.backings.pop(event.target, None)
        case Removed() | Restored():
            sponsor.remove_or_restore(event)
        case _:
            raise UnknownEvent(event.TYPE)


def register(*, club: str, slug: str, name: str, terms: Terms, about: str = "") -> list[Event]:
    check_terms(terms)
    about = clean_text(about, "about", required=False)
    return [SponsorRegistered(club, slug, clean_name(name), terms, about)]


def describe(sponsor: SponsorState, *, name: str | None, about: str | None) -> list[Event]:
    """`None` leaves a field as it is."""
    name = sponsor.name if name is None else clean_name(name)
    about = sponsor.about if about is None else clean_text(about, "about", required=False)
    return [] if (name, about) == (sponsor.name, sponsor.about) else [SponsorDescribed(name, about)]


def restate(sponsor: SponsorState, terms: Terms) -> list[Event]:
    check_terms(terms)
    return [] if terms == sponsor.terms else [TermsRestated(terms)]


def back(sponsor: SponsorState, kind: Backed, target: str, option: bool = False) -> list[Event]:
    if option and not kind.can_be_won:
        raise Refused("Only a duel or a championship has a winner to give an option to.", "option")
    if target not in sponsor.backings and len(sponsor.backings) >= limits.BACKINGS:
        raise Refused(f"A sponsor can have {limits.BACKINGS:,} backings.")
    backing = BackingGiven(kind, target, option)
    return [] if sponsor.backings.get(target) == backing else [backing]


def withdraw(sponsor: SponsorState, target: str) -> list[Event]:
    return [BackingWithdrawn(target)] if target in sponsor.backings else []
