"""Deciding a round's draw, and publishing it."""

from collections.abc import Mapping, Sequence
from itertools import count
from string import ascii_uppercase

from rules_engine.championship.draws import drawing, seating
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.draws.seeded_random import Chance
from rules_engine.championship.programmes import proceedings as events
from rules_engine.championship.programmes.cards import RoundCard
from rules_engine.championship.programmes.proceedings import Draw, Seats
from rules_engine.championship.programmes.programme import Phase
from rules_engine.championship.running.flow import Flow
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.text import name_key

SEEDS = range(2**31)


def draw(flow: Flow, card: RoundCard, seed: int, clubs: Mapping[str, str]) -> list[Event]:
    """A draft for this round, and for those after it that the same field will play."""
    if seed not in SEEDS:
        raise Refused(f"A seed is from 0 to {SEEDS[-1]:,}.", "seed")
    require_drawable(flow, card)
    field, together, stage = _best_first(flow, card, seed), planned_with(flow, card), card.stage
    rounds = drawing.draw(
        field,
        heat_size=len(field) if stage.final else stage.heat_size,
        seed=seed,
        method=stage.method,
        rounds=len(together),
        past=past(flow, card),
        clubs=clubs,
    )
    return [
        events.RoundDrawn(one.stage.key, seed, stage.method, _named(one, heats))
        for one, heats in zip(together, rounds, strict=True)
    ]


def require_drawable(flow: Flow, card: RoundCard) -> None:
    if card.begun:
        raise Refused(f"{card.stage.title} has begun, so it cannot be drawn again.")
    if card.published:
        raise Refused("This draw is published. Take it back first.")
    _require_settled(flow, card)
    if before := flow.before(card):
        if card.stage.method is Method.STANDING and not flow.complete(before):
            raise Refused(f"A draw by standing must wait until {before.stage.title} is over.")
        if not before.heats:
            raise Refused(f"{before.stage.title} must be drawn first.")
    if (due := len(flow.due(card))) < 2:
        message = "A draw needs at least two entrants."
        if flow.proceedings.programme.check_in:
            message += " Only those who are checked in are drawn."
        raise Refused(message)
    if card.stage.final and due > limits.DUEL_ENTRANTS:
        raise Refused(f"{due:,} are due in the final, and a duel holds {limits.DUEL_ENTRANTS}.")


def planned_with(flow: Flow, card: RoundCard) -> list[RoundCard]:
    """Round by round, a schedule with no rematch is rarely found."""
    together = [card]
    for later in flow.cards[card.number :] if card.stage.method is not Method.STANDING else ():
        alike = (later.stage.method, later.stage.heat_size) == (
            card.stage.method,
            card.stage.heat_size,
        )
        fixed = later.published or later.begun
        if not alike or fixed or later.stage.final or together[-1].stage.cuts:
            break
        together.append(later)
    return together


def past(flow: Flow, card: RoundCard) -> list[seating.Seating]:
    earlier = (one for one in flow.cards[: card.number - 1] if one.heats)
    return [tuple(heat.entrants for heat in one.heats if heat.entrants) for one in earlier]


def clashes(flow: Flow, card: RoundCard, clubs: Mapping[str, str]) -> list[seating.Clash]:
    """A final has one heat, so nobody in it can be kept apart."""
    heats = tuple(heat.seats for heat in card.heats)
    return seating.clashes(heats, past(flow, card), clubs) if len(heats) > 1 else []


def publish(flow: Flow, card: RoundCard) -> list[Event]:
    if drawn(card).published:
        return []
    _require_settled(flow, card)
    if flow.conflict(card):
        raise Refused("The seating no longer matches who is due. Reseat it, or draw again.")
    published = events.DrawPublished(card.stage.key)
    if flow.proceedings.phase is Phase.RUNNING:
        return [published]
    return [events.PhaseSet(Phase.RUNNING), published]


def take_back(flow: Flow, card: RoundCard) -> list[Event]:
    if card.begun:
        raise Refused(f"{card.stage.title} has begun, so its draw stands.")
    return [events.DrawPublished(card.stage.key, published=False)] if drawn(card).published else []


def discard(flow: Flow, card: RoundCard) -> list[Event]:
    if card.published:
        raise Refused("This draw is published. Take it back first.")
    return [events.DrawDiscarded(card.stage.key)] if card.draw else []


def drawn(card: RoundCard) -> Draw:
    if card.draw is None:
        raise Refused(f"{card.stage.title} has not been drawn.")
    return card.draw


def heat_name(taken: Sequence[str]) -> str:
    keys = set(map(name_key, taken))
    marks = (ascii_uppercase[n] if n < len(ascii_uppercase) else n + 1 for n in count())
    return next(f"Heat {mark}" for mark in marks if name_key(f"Heat {mark}") not in keys)


def _named(card: RoundCard, heats: seating.Seating) -> tuple[Seats, ...]:
    if card.stage.final:
        return (Seats(card.stage.title, heats[0]),)
    lettered = len(heats) <= len(ascii_uppercase)
    return tuple(
        Seats(f"Heat {ascii_uppercase[n] if lettered else n + 1}", seats)
        for n, seats in enumerate(heats)
    )


def _require_settled(flow: Flow, card: RoundCard) -> None:
    if (cut := flow.cut(card)) and cut.provisional:
        raise Refused("Who goes through is provisional until every heat before this has closed.")
    if cut and cut.ties:
        raise Refused("There is a tie at the cut. Decide it first.")


def _best_first(flow: Flow, card: RoundCard, seed: int) -> list[str]:
    """Chance orders those who are level, or the order of signing up would be a seeding."""
    due, before = flow.due(card), flow.before(card)
    if card.stage.method is Method.STANDING and before:
        ranks = {row.who: row.rank for row in flow.played.table_through(before).duellists}
    elif any(flow.cut(one) for one in flow.cards[: card.number]):
        return due
    else:
        ranks = {who: entry.seed for who, entry in flow.proceedings.entries.items()}
    shuffled = Chance(seed).shuffled(due)
    return sorted(shuffled, key=lambda who: ranks.get(who) or limits.CHAMPIONSHIP_ENTRANTS + 1)
