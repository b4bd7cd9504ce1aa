"""A duellist. The name is in this stream alone; everything else uses the id."""

from dataclasses import dataclass, field
from datetime import date

from rules_engine.core.dates import check_year
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.core.removal import Removable, Removed, Restored
from rules_engine.core.text import clean_name
from rules_engine.people import identity


class DuellistRegistered(Event, frozen=True):
    TYPE = "duellist.registered"
    club: str
    slug: str
    name: str


class DuellistRenamed(Event, frozen=True):
    TYPE = "duellist.renamed"
    name: str


class SpellingRemembered(Event, frozen=True):
    """A club says that this name, in the files that it imports, means this duellist."""

    TYPE = "duellist.spelling_remembered"
    club: str
    name: str


class SpellingForgotten(Event, frozen=True):
    TYPE = "duellist.spelling_forgotten"
    club: str
    name: str


class TransferAsked(Event, frozen=True):
    """With no club, the request is dropped."""

    TYPE = "duellist.transfer_asked"
    club: str | None


class Transferred(Event, frozen=True):
    TYPE = "duellist.transferred"
    club: str
    day: date


class TransferRedated(Event, frozen=True):
    """Corrects the day of the latest transfer."""

    TYPE = "duellist.transfer_redated"
    day: date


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


class ResultDisowned(Event, frozen=True):
    """Another club's duel is to count for nothing in this duellist's career."""

    TYPE = "duellist.result_disowned"
    duel: str


class ResultReclaimed(Event, frozen=True):
    TYPE = "duellist.result_reclaimed"
    duel: str


class DuellistRemoved(Removed, frozen=True):
    TYPE = "duellist.removed"


class DuellistRestored(Restored, frozen=True):
    TYPE = "duellist.restored"


EVENTS: tuple[type[Event], ...] = (
    DuellistRegistered,
    DuellistRenamed,
    SpellingRemembered,
    SpellingForgotten,
    ClaimMade,
    ClaimApproved,
    ClaimEnded,
    TransferAsked,
    Transferred,
    TransferRedated,
    ResultDisowned,
    ResultReclaimed,
    DuellistRemoved,
    DuellistRestored,
    *identity.EVENTS,
)


@dataclass
class DuellistState(Removable):
    club: str = ""
    name: str = ""
    former_names: list[str] = field(default_factory=list)
    # Each club with a name that its files have used for this duellist, and whether it still holds.
    spellings: dict[tuple[str, str], bool] = field(default_factory=dict)
    moving_to: str | None = None
    # Each with the day of leaving it.
    former_clubs: list[tuple[str, date]] = field(default_factory=list)
    # Each claimant, and whether an organizer has approved.
    claims: dict[str, bool] = field(default_factory=dict)
    # The ids of duels.
    disowned: set[str] = field(default_factory=set)
    merged_into: str | None = None
    # By the profile that this one would be merged into.
    merge_requests: dict[str, identity.MergeRequest] = field(default_factory=dict)
    hidden: identity.NameHidden | None = None

    @property
    def shown_name(self) -> str:
        return self.hidden.name if self.hidden else self.name


def evolve(duellist: DuellistState, event: Event) -> None:  # noqa: C901 (one case each)
    match event:
        case DuellistRegistered():
            duellist.club, duellist.slug, duellist.name = event.club, event.slug, event.name
        case DuellistRenamed():
            duellist.former_names.append(duellist.name)
            duellist.name = event.name
        case SpellingRemembered() | SpellingForgotten():
            duellist.spellings[event.club, event.name] = isinstance(event, SpellingRemembered)
        case TransferAsked():
            duellist.moving_to = event.club
        case Transferred():
            duellist.former_clubs.append((duellist.club, event.day))
            duellist.club, duellist.moving_to = event.club, None
        case TransferRedated():
            left, _ = duellist.former_clubs.pop()
            duellist.former_clubs.append((left, event.day))
        case ClaimMade() | ClaimApproved():
            duellist.claims[event.account] = isinstance(event, ClaimApproved)
        case ClaimEnded():
            duellist.claims.pop(event.account, None)
        case ResultDisowned():
            duellist.disowned.add(event.duel)
        case ResultReclaimed():
            duellist.disowned.discard(event.duel)
        case identity.DuellistMerged() | identity.DuellistUnmerged():
            duellist.merged_into = getattr(event, "into", None)
            duellist.merge_requests.clear()
        case identity.MergeAsked():
            request = identity.MergeRequest(event.asked_by, event.asked_of)
            duellist.merge_requests[event.into] = request
        case identity.MergeDeclined():
            request = duellist.merge_requests[event.into]
            duellist.merge_requests[event.into] = request._replace(declined=True)
        case identity.MergeWithdrawn():
            duellist.merge_requests.pop(event.into, None)
        case identity.NameHidden() | identity.NameRestored():
            duellist.hidden = event if isinstance(event, identity.NameHidden) else None
        case Removed() | Restored():
            duellist.remove_or_restore(event)
        case _:
            raise UnknownEvent(event.TYPE)


def register(*, club: str, slug: str, name: str) -> list[Event]:
    return [DuellistRegistered(club, slug, clean_name(name))]


def rename(duellist: DuellistState, name: str) -> list[Event]:
    if duellist.hidden:
        raise Refused("This duellist's name is hidden. Show it again before renaming.", "name")
    name = clean_name(name)
    return [] if name == duellist.name else [DuellistRenamed(name)]


def remember_spelling(duellist: DuellistState, club: str, name: str) -> list[Event]:
    name = clean_name(name)
    return [] if duellist.spellings.get((club, name)) else [SpellingRemembered(club, name)]


def forget_spelling(duellist: DuellistState, club: str, name: str) -> list[Event]:
    return [SpellingForgotten(club, name)] if duellist.spellings.get((club, name)) else []


def ask_transfer(duellist: DuellistState, club: str | None) -> list[Event]:
    if duellist.merged_into:
        raise Refused("This profile has been merged. Transfer the one that it leads to.", "club")
    if club == duellist.club:
        raise Refused("The duellist is in that club already.", "club")
    return [] if club == duellist.moving_to else [TransferAsked(club)]


def transfer(duellist: DuellistState, club: str, day: date) -> list[Event]:
    if club != duellist.moving_to:
        raise Refused("No transfer to that club has been asked for.", "club")
    if duellist.former_clubs and day < duellist.former_clubs[-1][1]:
        raise Refused(
            "That is before the last transfer. If that one is misdated, correct it.", "day"
        )
    check_year(day, "day")
    return [Transferred(club, day)]


def redate_transfer(duellist: DuellistState, day: date) -> list[Event]:
    if not duellist.former_clubs:
        raise Refused("This duellist has never transferred.")
    check_year(day, "day")
    *earlier, latest = (left for _, left in duellist.former_clubs)
    if earlier and day < earlier[-1]:
        raise Refused(f"That is before the previous transfer, on {earlier[-1]}.", "day")
    return [] if day == latest else [TransferRedated(day)]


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


def disown(duellist: DuellistState, duel: str) -> list[Event]:
    return [] if duel in duellist.disowned else [ResultDisowned(duel)]


def reclaim(duellist: DuellistState, duel: str) -> list[Event]:
    return [ResultReclaimed(duel)] if duel in duellist.disowned else []


def _require_unclaimed(duellist: DuellistState) -> None:
    if any(duellist.claims.values()):
        raise Refused("Another player has this duellist. An organizer can end their claim.")
