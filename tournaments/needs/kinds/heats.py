"""What a championship's rounds wait for."""

from collections.abc import Iterator
from typing import Any

from duellists.models.clubs import Duty
from rules_engine.championship.programmes.cards import Heat, RoundCard
from tournaments.needs.kinds.own_duels import heat_title, where_and_when
from tournaments.needs.need import MOST, Need, button, joined
from tournaments.needs.person import Person
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel


def without_result(person: Person) -> Iterator[Need]:
    waiting = [
        (championship, card, heat)
        for championship, flow in person.programmes(Duty.SCORE)
        for card in flow.cards
        for heat in card.heats
        if _awaits_result(card, heat)
    ][:MOST]
    live = Duel.objects.in_bulk([heat.duel.id for _, _, heat in waiting if heat.duel])
    for championship, card, heat in waiting:
        yield _heat(championship, card, heat, live.get(heat.duel.id) if heat.duel else None)


def _awaits_result(card: RoundCard, heat: Heat) -> bool:
    if heat.duel:
        return not heat.finished
    # Even a final of one needs its sheet.
    return card.published and (card.stage.final or not heat.is_bye)


def _heat(championship: Championship, card: RoundCard, heat: Heat, live: Duel | None) -> Need:
    asked: dict[str, Any] = {"round": card.number, "heat": heat.name}
    buttons = [button("Type sheet", "new_duel", championship.slug, **asked)]
    if live:
        buttons = [button("Console", "console", live.slug)]
    elif not heat.is_bye:
        buttons.append(button("Score live", "start_duel", championship.slug, **asked))
    return Need(
        f"{heat_title(card, heat)} has no result",
        joined(where_and_when(championship, card, heat.name), live and "Under way"),
        buttons,
        [f"{championship.id} {card.stage.key} {heat.name}"],
    )


def unsettled_cuts(person: Person) -> Iterator[Need]:
    """Once a round has begun its seating stands, so nothing is asked about it."""
    for championship, flow in person.programmes(Duty.ORGANIZE):
        for card in (card for card in flow.cards if not card.begun):
            cut, key = flow.cut(card), f"{championship.id} {card.stage.key}"
            settle = [button("Settle it", "round", championship.slug, card.number)]
            if cut and cut.ties and not cut.provisional:
                title = f"Duellists are level for a seat in {card.stage.title}"
                yield Need(title, championship.name, settle, [f"{key} tie"])
            elif flow.conflict(card):
                title = f"The seating of {card.stage.title} is in doubt"
                yield Need(title, championship.name, settle, [f"{key} seats"])


def rounds_to_draw(person: Person) -> Iterator[Need]:
    """Only after a cut. Any other round may be a league's next night, weeks away."""
    for championship, flow in person.programmes(Duty.ORGANIZE):
        for card in (card for card in flow.cards if not (card.begun or card.published)):
            if (cut := flow.cut(card)) and cut.through and not (cut.provisional or cut.ties):
                step = "publish" if card.draw else "draw"
                yield Need(
                    f"{card.stage.title} is ready to {step}",
                    where_and_when(championship, card),
                    [button(f"{step.capitalize()} it", "round", championship.slug, card.number)],
                    [f"{championship.id} {card.stage.key}"],
                )
