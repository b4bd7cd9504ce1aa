"""The stream of a championship's or a duel's seal: who has looked at rivals' designs, and when."""

from dataclasses import dataclass, field

from rules_engine.core.event import Event, UnknownEvent
from rules_engine.core.text import clean_text


class DesignsUnsealed(Event, frozen=True):
    """An official, who competes as `duellist`, may now see rivals' designs and damage.

    With no `duel`, that is throughout the championship.
    """

    TYPE = "seal.unsealed"
    club: str
    account: str
    duellist: str
    reason: str
    championship: str | None = None
    duel: str | None = None


class DesignsSealed(Event, frozen=True):
    TYPE = "seal.sealed"
    account: str


EVENTS = (DesignsUnsealed, DesignsSealed)


@dataclass
class Seal:
    club: str = ""
    unsealed_for: set[str] = field(default_factory=set)


def evolve(seal: Seal, event: Event) -> None:
    match event:
        case DesignsUnsealed():
            seal.club = event.club
            seal.unsealed_for.add(event.account)
        case DesignsSealed():
            seal.unsealed_for.discard(event.account)
        case _:
            raise UnknownEvent(event.TYPE)


def unseal(
    seal: Seal,
    *,
    club: str,
    account: str,
    duellist: str,
    reason: str,
    championship: str | None,
    duel: str | None,
) -> list[Event]:
    reason = clean_text(reason, "reason")
    if account in seal.unsealed_for:
        return []
    return [DesignsUnsealed(club, account, duellist, reason, championship, duel)]


def seal_again(seal: Seal, account: str) -> list[Event]:
    return [DesignsSealed(account)] if account in seal.unsealed_for else []
