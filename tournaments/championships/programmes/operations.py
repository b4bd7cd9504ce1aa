"""Each returns the championship's id. `number` is a round's position in the programme."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, Any

from msgspec.structs import replace

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from eventlog import lanes
from eventlog.database import batched, snapshot
from eventlog.errors import Conflict
from eventlog.operations import Caller, Writer, operation
from rules_engine.championship.programmes.cards import RoundCard
from rules_engine.championship.programmes.proceedings import Seats
from rules_engine.championship.programmes.programme import HeatSetting, PlannedRound, Setting
from rules_engine.championship.running import deciding, drawing, reseating
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.running.reseating import Seat
from rules_engine.core import limits
from rules_engine.core.declaring import IdOf, Longest, Omittable, Text, as_input
from rules_engine.core.event import Event
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.results.standings.loading import played_so_far


@operation
def set_details(writer: Writer, /, *, championship: str, **details: Any) -> str:
    """Any fields of the programme but its rounds."""
    locked = LockedChampionship(writer, championship)
    return locked.set_programme(replace(locked.proceedings.programme, **details))


@operation
def set_stage(
    writer: Writer,
    *,
    championship: str,
    number: int | None,
    stage: PlannedRound | None,
    position: int = 1,
) -> str:
    """With no `number` it adds a round, and with no `stage` it removes one."""
    locked = LockedChampionship(writer, championship)
    stages = list(locked.proceedings.programme.stages)
    heats = stages.pop(locked.flow.card(number).number - 1).heats if number else ()
    if stage:
        stages.insert(position - 1, replace(stage, heats=heats))
    return locked.set_programme(replace(locked.proceedings.programme, stages=tuple(stages)))


@operation
def set_heat(writer: Writer, *, championship: str, number: int, heat: str, setting: Setting) -> str:
    locked = LockedChampionship(writer, championship)
    stage = locked.flow.card(number).stage
    return locked.change_stage(stage, heats=(*stage.heats, HeatSetting(heat, setting)))


@dataclass
class _Drawn:
    """Left out of its repr, so that a retry is the same request whatever was drawn."""

    events: list[Event] = field(repr=False)
    basis: object = field(repr=False)


@as_input("seed", "again")
def draw_round(
    caller: Caller,
    *,
    championship: str,
    number: int,
    seed: Annotated[Omittable[int], "If absent, one is picked."] = None,
    again: Annotated[bool, "Replace a draft."] = False,
) -> str:
    """The search holds no lock. Without `again`, a round that is drawn stays as it is."""
    lanes.take(lanes.Lane.OFFICIALS, writes=True)
    with snapshot():
        flow = Flow(played_so_far(championship))
        require(caller, Duty.ORGANIZE, flow.played.championship.club)
        card = flow.card(number)
        clubs = clubs_of(flow.due(card))
    chosen = secrets.choice(drawing.SEEDS) if seed is None else seed
    events = drawing.draw(flow, card, chosen, clubs) if again or not card.draw else []
    return _store_draw(
        caller, championship, number, seed, again, _Drawn(events, _basis(flow, card))
    )


@operation
def _store_draw(
    writer: Writer, championship: str, number: int, seed: int | None, again: bool, drawn: _Drawn
) -> str:
    locked = LockedChampionship(writer, championship)
    flow = locked.flow
    if (card := flow.card(number)).draw and not again:
        return championship
    drawing.require_drawable(flow, card)
    if _basis(flow, card) != drawn.basis:
        raise Conflict("The field changed while it was being drawn. Draw again.")
    return locked.add(drawn.events)


def _basis(flow: Flow, card: RoundCard) -> object:
    stages = [one.stage for one in drawing.planned_with(flow, card)]
    return flow.due(card), drawing.past(flow, card), stages


def clubs_of(duellists: Iterable[str]) -> dict[str, str]:
    rows = Duellist.objects.values_list("id", "club")
    return dict(pair for ids in batched(duellists) for pair in rows.filter(id__in=ids))


def _on_round(
    locked: LockedChampionship, number: int, decide: Callable[..., list[Event]], *arguments: Any
) -> str:
    flow = locked.flow
    return locked.add(decide(flow, flow.card(number), *arguments))


_STEPS = {
    "publish": drawing.publish,
    "take-back": drawing.take_back,
    "discard": drawing.discard,
    "reseat": reseating.reseat,
}
STEPS = tuple(_STEPS)


@operation
def take_step(writer: Writer, *, championship: str, number: int, step: str) -> str:
    return _on_round(LockedChampionship(writer, championship), number, _STEPS[step])


@operation
def seat_round(
    writer: Writer,
    *,
    championship: str,
    number: int,
    heats: Sequence[Seats],
    version: int | None = None,
) -> str:
    locked = LockedChampionship(writer, championship, version=version)
    seated = iter(locked.as_entered(who for heat in heats for who in heat.seats))
    heats = [Seats(heat.name, tuple(islice(seated, len(heat.seats)))) for heat in heats]
    return _on_round(locked, number, reseating.seat, heats)


@operation
def swap_seats(writer: Writer, *, championship: str, number: int, seats: Sequence[Seat]) -> str:
    return _on_round(LockedChampionship(writer, championship), number, reseating.swap, seats)


@operation
def move_seats(
    writer: Writer, *, championship: str, number: int, seats: Sequence[Seat], to: str
) -> str:
    return _on_round(LockedChampionship(writer, championship), number, reseating.move, seats, to)


_Duellists = Annotated[Sequence[str], IdOf(Duellist), Longest(limits.CHAMPIONSHIP_ENTRANTS)]


@as_input("ahead", "reason", schema_name="TieBreak")
@operation
def break_tie(
    writer: Writer,
    *,
    championship: str,
    number: int,
    ahead: Annotated[_Duellists, "Name more than there are places, and all go through."],
    reason: Text,
) -> str:
    locked = LockedChampionship(writer, championship)
    with locked.seats_following():
        return _on_round(locked, number, deciding.break_tie, locked.as_entered(ahead), reason)


@as_input("through", "reason", schema_name="Overrule")
@operation
def overrule_list(
    writer: Writer,
    *,
    championship: str,
    number: int,
    through: Annotated[_Duellists, "Everyone who is to go through."],
    reason: Text,
) -> str:
    locked = LockedChampionship(writer, championship)
    with locked.seats_following():
        return _on_round(locked, number, deciding.overrule, locked.as_entered(through), reason)
