"""A protest's stream. It is private to its player and the club's officials."""

from dataclasses import dataclass

from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent
from rules_engine.core.text import clean_text


class ProtestLodged(Event, frozen=True):
    """With no `entry`, it is against the duel's result."""

    TYPE = "protest.lodged"
    club: str
    duel: str
    duellist: str
    grounds: str
    entry: int | None = None


class ProtestUpheld(Event, frozen=True):
    TYPE = "protest.upheld"
    ruling: int


class ProtestDismissed(Event, frozen=True):
    TYPE = "protest.dismissed"
    reason: str


EVENTS = (ProtestLodged, ProtestUpheld, ProtestDismissed)


@dataclass
class ProtestState:
    lodged: ProtestLodged = ProtestLodged("", "", "", "")  # noqa: RUF009 (it is frozen)
    answer: ProtestUpheld | ProtestDismissed | None = None


def evolve(protest: ProtestState, event: Event) -> None:
    match event:
        case ProtestLodged():
            protest.lodged = event
        case ProtestUpheld() | ProtestDismissed():
            protest.answer = event
        case _:
            raise UnknownEvent(event.TYPE)


def lodge(*, club: str, duel: str, duellist: str, grounds: str, entry: int | None) -> list[Event]:
    return [ProtestLodged(club, duel, duellist, clean_text(grounds, "grounds"), entry)]


def uphold(protest: ProtestState, ruling: int) -> list[Event]:
    _require_open(protest)
    return [ProtestUpheld(ruling)]


def dismiss(protest: ProtestState, reason: str) -> list[Event]:
    _require_open(protest)
    return [ProtestDismissed(clean_text(reason, "reason"))]


def _require_open(protest: ProtestState) -> None:
    if protest.answer:
        raise Refused("This protest has already been answered.")
