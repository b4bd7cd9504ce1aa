"""Deciding changes of seat. None of them touches a heat that has begun."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules_engine.championship.programmes.cards import RoundCard
from rules_engine.championship.programmes.proceedings import Seats, SeatsChanged, given_back
from rules_engine.championship.running.drawing import drawn, heat_name
from rules_engine.championship.running.flow import Flow
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.text import clean_name, name_key

BENCH, NEW_HEAT = "", "+"
# Leaves room in a name for "replay 2".
_LONGEST_NAME = limits.NAME_LENGTH - 12

Heats = dict[str, list[str]]


class Seat(NamedTuple):
    """On the `BENCH` are those with no seat, and those who may re-enter."""

    heat: str
    duellist: str


def seat(flow: Flow, card: RoundCard, heats: Sequence[Seats]) -> list[Event]:
    """Every change by hand comes through here."""
    named = [Seats(clean_name(one.name, "heat"), one.seats) for one in heats if one.seats]
    if len({name_key(one.name) for one in named}) < len(named):
        raise Refused("Two heats have the same name.", "heats")
    if any(len(one.name) > _LONGEST_NAME for one in named if one not in drawn(card).heats):
        raise Refused(f"A heat's name can have {_LONGEST_NAME} characters.", "heats")
    if card.stage.final and len(named) > 1:
        raise Refused("A final is one duel.", "heats")
    if any(len(one.seats) > limits.DUEL_ENTRANTS for one in named):
        raise Refused(f"A heat holds {limits.DUEL_ENTRANTS} duellists.", "heats")
    begun = [Seats(heat.name, heat.seats) for heat in card.heats if heat.duel and heat.seats]
    if moved := [one.name for one in begun if one not in named]:
        raise Refused(f"{moved[0]} has begun, so its seats stay as they are.", "heats")
    _check_arrivals(flow, card, [who for one in named if one not in begun for who in one.seats])
    return _changed(card, {one.name: list(one.seats) for one in named})


def swap(flow: Flow, card: RoundCard, seats: Sequence[Seat]) -> list[Event]:
    if len(seats) != 2:
        raise Refused("Tick two duellists to swap.")
    heats = _heats(card, seats)
    places = [heats[one.heat].index(one.duellist) if one.heat else None for one in seats]
    for one, at, other in zip(seats, places, reversed(seats), strict=True):
        if at is not None:
            heats[one.heat][at] = other.duellist
    return seat(flow, card, _listed(heats))


def move(flow: Flow, card: RoundCard, seats: Sequence[Seat], to: str) -> list[Event]:
    heats = _heats(card, seats)
    if to == NEW_HEAT:
        heats[to := heat_name([*heats, *card.names_taken])] = []
    if to and to not in heats:
        raise Refused(f"There is no heat called “{to[:100]}”.", "to")
    for one in dict.fromkeys(seats):
        if one.heat:
            heats[one.heat].remove(one.duellist)
        if to:
            heats[to].append(one.duellist)
    return seat(flow, card, _listed(heats))


def reseat(flow: Flow, card: RoundCard) -> list[Event]:
    """Make the heats that have not begun match who is due."""
    drawn(card)
    if (cut := flow.cut(card)) and not cut.settled:
        raise Refused("Who goes through is not settled yet.")
    conflict = flow.conflict(card)
    # A seat taken in a begun heat is not free to be given again.
    used = len(set(conflict.extra).intersection(card.seated(begun=True)))
    bench = flow.bench(card)
    changes = exchange(card, conflict.extra, bench[: max(0, len(bench) - used)], overflow=True)
    if not changes and conflict:
        raise Refused("Those seats are in a heat that has begun, so they stand.")
    return changes


def exchange(
    card: RoundCard, leaving: Collection[str], arriving: Sequence[str], overflow: bool = False
) -> list[Event]:
    """Arrivals take the leavers' gates, their own old ones, or the smallest heats, or they wait."""
    if not card.draw or card.played_out:
        return []
    seated, leaving = set(card.seated()), set(leaving).difference(card.byes())
    heats, queue = _heats(card), [who for who in arriving if who not in seated]
    free = [heat.name for heat in card.heats if not heat.duel]
    for name in free:
        kept = [who for who in heats[name] if who not in leaving]
        for gate, who in enumerate(heats[name]):
            if who in leaving and queue:
                kept.insert(gate, queue.pop(0))
        heats[name] = kept
    room = limits.DUEL_ENTRANTS if overflow or card.stage.final else card.stage.heat_size
    for who in queue if free else ():
        left = card.draw.vacated.get(who)
        if left and left.name in free and len(heats[left.name]) < room:
            heats[left.name] = given_back(heats[left.name], who, left.seats)
        elif len(smallest := min((heats[name] for name in free), key=len)) < room:
            smallest.append(who)
    return _changed(card, heats)


def _check_arrivals(flow: Flow, card: RoundCard, unplayed: Sequence[str]) -> None:
    if max(Counter(unplayed).values(), default=0) > 1:
        raise Refused("That would seat someone twice.", "heats")
    already = {who for heat in card.heats if not heat.duel for who in heat.seats}
    played, may_re_enter = set(card.seated(begun=True)), set(flow.knocked_out(card))
    for who in set(unplayed) - already - may_re_enter:
        if who in played:
            raise Refused(
                "Someone has already sat in this round. Only those knocked out can re-enter, "
                "and only if the round allows it.",
                "heats",
            )
    if set(unplayed) - already - may_re_enter - set(flow.due(card)):
        cure = "Overrule the list first." if flow.cut(card) else "Enter or check them in first."
        raise Refused(f"Someone is not due in this round. {cure}", "heats")


def _heats(card: RoundCard, seats: Sequence[Seat] | None = None) -> Heats:
    heats = {one.name: list(one.seats) for one in drawn(card).heats}
    if seats is not None and not seats:
        raise Refused("Tick someone first.")
    if any(one.heat and one.duellist not in heats.get(one.heat, ()) for one in seats or ()):
        raise Refused("The seating has changed since you saw it. Look again.")
    return heats


def _listed(heats: Heats) -> tuple[Seats, ...]:
    return tuple(Seats(name, tuple(seats)) for name, seats in heats.items() if seats)


def _changed(card: RoundCard, heats: Heats) -> list[Event]:
    listed = _listed(heats)
    return [] if listed == drawn(card).heats else [SeatsChanged(card.stage.key, listed)]
