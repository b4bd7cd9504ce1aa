"""Where a player's duellists fight next."""

from collections.abc import Iterator

from django.utils.dateformat import format as format_date

from duellists.models.roster import Duellist
from rules_engine.championship.programmes.cards import Heat, RoundCard
from rules_engine.championship.running.flow import Flow
from tournaments.needs.need import Button, Need, button, joined
from tournaments.needs.person import Person
from tournaments.results.models.championships import Championship


def next_duels(person: Person) -> Iterator[Need]:
    for duellist, championship, flow in person.entries():
        card, heat = next_round(flow, duellist.id)
        if card and heat:
            yield _seated(duellist, championship, card, heat)
        elif card and championship.programme.setting_of(card.stage).starts:
            yield Need(
                f"{duellist} is due in {card.stage.title}",
                joined(where_and_when(championship, card), "No table yet"),
                [button("See the round", "round", championship.slug, card.number)],
                [f"{championship.id} {card.stage.key} {duellist.id}"],
            )


def next_round(flow: Flow, duellist: str) -> tuple[RoundCard | None, Heat | None]:
    """With no heat, the duellist awaits a seat. A draw that is not published shows nothing."""
    for card in flow.cards:
        for heat in card.heats if card.published else ():
            if duellist in heat.seats and not (heat.finished or heat.is_bye):
                return card, heat
    for card in flow.cards:
        cut, seated = flow.cut(card), card.seated(begun=not card.published)
        is_due = duellist in flow.due(card) and not (cut and cut.provisional)
        is_passed = any(later.begun for later in flow.cards[card.number :])
        if is_due and not (duellist in seated or is_passed or card.played_out):
            return card, None
    return None, None


def where_and_when(championship: Championship, card: RoundCard, heat: str = "") -> str:
    programme = championship.programme
    setting = programme.setting_of(card.stage, heat)
    starts = setting.starts and format_date(setting.starts, "D j M Y, H:i")
    return joined(championship, starts, setting.arena, programme.venue)


def heat_title(card: RoundCard, heat: Heat) -> str:
    return heat.name if heat.name == card.stage.title else f"{heat.name} of {card.stage.title}"


def _seated(duellist: Duellist, championship: Championship, card: RoundCard, heat: Heat) -> Need:
    gate = heat.seats.index(duellist.id) + 1
    return Need(
        f"{duellist} starts at gate {gate} in {heat_title(card, heat)}",
        joined(where_and_when(championship, card, heat.name), heat.duel and "Under way"),
        list(_buttons(championship, card, heat)),
        [f"{championship.id} {card.stage.key} {duellist.id} {heat.name}"],
    )


def _buttons(championship: Championship, card: RoundCard, heat: Heat) -> Iterator[Button]:
    yield button("See your table", "round", championship.slug, card.number)
    if not heat.duel:
        yield button(
            "Report result", "new_report", championship.slug, round=card.number, heat=heat.name
        )
