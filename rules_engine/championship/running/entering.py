"""Deciding entries: the cap, the waiting list, check-in, seeds and withdrawal."""

from rules_engine.championship.programmes import proceedings as events
from rules_engine.championship.programmes.proceedings import (
    CarCheck,
    ChampionshipEntry,
    Proceedings,
)
from rules_engine.championship.programmes.programme import Phase, Programme
from rules_engine.championship.running.flow import Flow
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.rounds import round_key


def takes_sign_ups(phase: Phase, programme: Programme) -> bool:
    return phase is Phase.OPEN or (phase is Phase.RUNNING and programme.late_entry)


def require_sign_ups(proceedings: Proceedings) -> None:
    if not takes_sign_ups(proceedings.phase, proceedings.programme):
        raise Refused("Sign-up is not open. An organizer can still enter you.")


def places_left(proceedings: Proceedings) -> int | None:
    cap = proceedings.programme.cap
    return None if cap is None else max(0, cap - len(proceedings.placed()))


def enter(proceedings: Proceedings, duellist: str) -> list[Event]:
    """Entering twice is one entry. One who withdrew joins the queue afresh."""
    entry = proceedings.entries.get(duellist)
    if entry and not entry.withdrawn:
        return []
    _require_room(proceedings, duellist)
    return [events.Entered(duellist, waiting=places_left(proceedings) == 0)]


def admit(proceedings: Proceedings, duellist: str) -> list[Event]:
    """The organizer's word goes over the cap."""
    return [] if _entry(proceedings, duellist).holds_place else [events.Entered(duellist)]


def reinstate(proceedings: Proceedings, duellist: str) -> list[Event]:
    """Undo a withdrawal. Whoever was admitted meanwhile stays in."""
    entry = _entry(proceedings, duellist)
    waits = entry.waiting and places_left(proceedings) == 0
    return [events.Entered(duellist, waits)] if entry.withdrawn else []


def fill_places(flow: Flow) -> list[Event]:
    """Admit from the waiting list. Once it is running, those who are in the room go first.

    Without late entry, nobody is let in after the first round has been played out.
    """
    proceedings = flow.proceedings
    if flow.cards and flow.cards[0].played_out and not proceedings.programme.late_entry:
        return []
    queue = proceedings.waiting()
    if proceedings.phase is Phase.RUNNING:
        queue.sort(key=lambda who: not proceedings.entries[who].checked_in)
    return [events.Entered(who) for who in queue[: places_left(proceedings)]]


def withdraw(proceedings: Proceedings, duellist: str, no_show: bool = False) -> list[Event]:
    return [] if _entry(proceedings, duellist).withdrawn else [events.Withdrew(duellist, no_show)]


def remove(proceedings: Proceedings, duellist: str, bars: bool = True) -> list[Event]:
    _entry(proceedings, duellist)
    return [events.EntryRemoved(duellist, bars)]


def restore(proceedings: Proceedings, duellist: str) -> list[Event]:
    _require_room(proceedings, duellist)
    return [events.EntryRestored(duellist)]


def check_in(proceedings: Proceedings, duellist: str, present: bool = True) -> list[Event]:
    if _entry(proceedings, duellist).checked_in == present:
        return []
    return [events.CheckedIn(duellist, present)]


def check_car(proceedings: Proceedings, duellist: str, car: CarCheck) -> list[Event]:
    return [] if _entry(proceedings, duellist).car is car else [events.CarChecked(duellist, car)]


def seed(proceedings: Proceedings, duellist: str, seed: int | None, joins: str) -> list[Event]:
    entry, joins = _entry(proceedings, duellist), round_key(joins)
    if seed is not None and not 1 <= seed <= limits.CHAMPIONSHIP_ENTRANTS:
        raise Refused(f"A seed is from 1 to {limits.CHAMPIONSHIP_ENTRANTS:,}.", "seed")
    if joins and joins not in (stage.key for stage in proceedings.programme.after_cuts()):
        raise Refused("A duellist can be seeded only into a round that follows a cut.", "joins")
    if (seed, joins) == (entry.seed, entry.joins):
        return []
    return [events.Seeded(duellist, seed, joins)]


def _entry(proceedings: Proceedings, duellist: str) -> ChampionshipEntry:
    if duellist not in proceedings.entries:
        raise Refused("That duellist is not entered.", "duellist")
    return proceedings.entries[duellist]


def _require_room(proceedings: Proceedings, duellist: str) -> None:
    full = len(proceedings.entries) >= limits.CHAMPIONSHIP_ENTRANTS
    if full and duellist not in proceedings.entries:
        raise Refused(f"A championship holds {limits.CHAMPIONSHIP_ENTRANTS:,} entrants.")
