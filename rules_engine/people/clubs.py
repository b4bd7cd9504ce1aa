"""A club, and who holds which role in it."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum

from rules_engine.core.dates import check_year
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.core.figures import check_amount
from rules_engine.core.removal import Removable, Removed, Restored
from rules_engine.core.text import clean_name, clean_text


class Role(StrEnum):
    ORGANIZER = "organizer"
    REFEREE = "referee"
    SCORER = "scorer"


class ClubFounded(Event, frozen=True):
    TYPE = "club.founded"
    slug: str
    name: str
    town: str = ""
    about: str = ""


class ClubDescribed(Event, frozen=True):
    TYPE = "club.described"
    name: str
    town: str = ""
    about: str = ""


class RoleGranted(Event, frozen=True):
    TYPE = "club.role_granted"
    account: str
    role: Role


class RoleRevoked(Event, frozen=True):
    TYPE = "club.role_revoked"
    account: str
    role: Role


class CampaignSet(Event, frozen=True):
    """Whether its duellists' skills and ledgers are shown, and what each death costs them."""

    TYPE = "club.campaign_set"
    campaign: bool
    clone_cost: Decimal = Decimal(0)
    # With none, the price applies from when it is set.
    clone_cost_from: date | None = None


class KillRuleSet(Event, frozen=True):
    """Whether a vehicle that is only immobilised is a kill, in the duels that the club hosts."""

    TYPE = "club.kill_rule_set"
    counts_mobility_kills: bool


class TimeZoneSet(Event, frozen=True):
    """The clock that the club's new championships start with."""

    TYPE = "club.time_zone_set"
    time_zone: str


class ApprovalAsked(Event, frozen=True):
    """A club without this event was approved as it was founded."""

    TYPE = "club.approval_asked"


class ClubApproved(Event, frozen=True):
    TYPE = "club.approved"


class ClubSuspended(Event, frozen=True):
    TYPE = "club.suspended"


class SuspensionLifted(Event, frozen=True):
    TYPE = "club.restored"


class ClubRemoved(Removed, frozen=True):
    TYPE = "club.removed"


class ClubRestored(Restored, frozen=True):
    """Takes back a removal. The stored type `club.restored` is that of `SuspensionLifted`."""

    TYPE = "club.brought_back"


EVENTS = (
    ClubFounded,
    ClubDescribed,
    RoleGranted,
    RoleRevoked,
    CampaignSet,
    KillRuleSet,
    TimeZoneSet,
    ApprovalAsked,
    ClubApproved,
    ClubSuspended,
    SuspensionLifted,
    ClubRemoved,
    ClubRestored,
)


@dataclass
class ClubState(Removable):
    name: str = ""
    town: str = ""
    about: str = ""
    roles: set[tuple[str, Role]] = field(default_factory=set)
    approved: bool = True
    suspended: bool = False
    counts_mobility_kills: bool = False
    time_zone: str = "UTC"
    campaign: bool = False
    clone_cost: Decimal = Decimal(0)


def evolve(club: ClubState, event: Event) -> None:  # noqa: C901 (one case each)
    match event:
        case ClubFounded():
            club.slug, club.name = event.slug, event.name
            club.town, club.about = event.town, event.about
        case ClubDescribed():
            club.name, club.town, club.about = event.name, event.town, event.about
        case RoleGranted():
            club.roles.add((event.account, event.role))
        case RoleRevoked():
            club.roles.discard((event.account, event.role))
        case CampaignSet():
            club.campaign, club.clone_cost = event.campaign, event.clone_cost
        case KillRuleSet():
            club.counts_mobility_kills = event.counts_mobility_kills
        case TimeZoneSet():
            club.time_zone = event.time_zone
        case ApprovalAsked() | ClubApproved():
            club.approved = isinstance(event, ClubApproved)
        case ClubSuspended() | SuspensionLifted():
            club.suspended = isinstance(event, ClubSuspended)
        case Removed() | Restored():
            club.remove_or_restore(event)
        case _:
            raise UnknownEvent(event.TYPE)


def found(*, slug: str, name: str, town: str = "", about: str = "") -> list[Event]:
    return [ClubFounded(slug, *_description(name, town, about))]


def describe(
    club: ClubState, *, name: str | None, town: str | None, about: str | None
) -> list[Event]:
    """`None` leaves a field as it is."""
    wanted = _description(
        club.name if name is None else name,
        club.town if town is None else town,
        club.about if about is None else about,
    )
    return [] if wanted == (club.name, club.town, club.about) else [ClubDescribed(*wanted)]


def set_campaign(
    club: ClubState,
    campaign: bool | None,
    clone_cost: Decimal | None,
    clone_cost_from: date | None = None,
) -> list[Event]:
    """`None` leaves a field as it is."""
    wanted = CampaignSet(
        club.campaign if campaign is None else campaign,
        club.clone_cost if clone_cost is None else clone_cost,
        clone_cost_from,
    )
    check_amount(wanted.clone_cost, "clone_cost")
    check_year(clone_cost_from, "clone_cost_from")
    return [] if wanted == CampaignSet(club.campaign, club.clone_cost) else [wanted]


def set_kill_rule(club: ClubState, counts_mobility_kills: bool | None) -> list[Event]:
    """`None` leaves it as it is."""
    if counts_mobility_kills is None or counts_mobility_kills == club.counts_mobility_kills:
        return []
    return [KillRuleSet(counts_mobility_kills)]


def set_time_zone(club: ClubState, time_zone: str) -> list[Event]:
    return [] if time_zone == club.time_zone else [TimeZoneSet(time_zone)]


def approve(club: ClubState) -> list[Event]:
    """Approving a club that was turned down takes that back as well."""
    return [] if club.approved else [*lift_suspension(club), ClubApproved()]


def suspend(club: ClubState) -> list[Event]:
    """For a club that awaits approval, this turns it down."""
    return [] if club.suspended else [ClubSuspended()]


def lift_suspension(club: ClubState) -> list[Event]:
    return [SuspensionLifted()] if club.suspended else []


def grant(club: ClubState, account: str, role: Role) -> list[Event]:
    return [] if (account, role) in club.roles else [RoleGranted(account, role)]


def revoke(club: ClubState, account: str, role: Role) -> list[Event]:
    if (account, role) not in club.roles:
        return []
    if role is Role.ORGANIZER and sum(held is role for _, held in club.roles) == 1:
        raise Refused("A club needs an organizer. Appoint another before this one steps down.")
    return [RoleRevoked(account, role)]


def _description(name: str, town: str, about: str) -> tuple[str, str, str]:
    return (
        clean_name(name),
        clean_name(town, "town", required=False),
        clean_text(about, "about", required=False),
    )
