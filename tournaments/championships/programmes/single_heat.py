"""A scenario's round that is one duel starts in one step, with everyone who is due in it."""

import secrets

from msgspec.structs import replace

from duellists.models.roster import Duellist
from eventlog.operations import Caller, Writer, operation
from rules_engine.championship.programmes.cards import RoundCard
from rules_engine.championship.programmes.proceedings import RoundDrawn, Seats
from rules_engine.championship.running import drawing
from rules_engine.championship.running.flow import Flow
from rules_engine.core.errors import Refused
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.stream import Heading
from tournaments.championships.programmes.locking import LockedChampionship
from tournaments.duels.scoring.operations import start_duel
from tournaments.results.models.championships import Championship
from tournaments.results.standings.loading import played_so_far
from tournaments.results.venue_clock import day_of


def is_single(flow: Flow, card: RoundCard) -> bool:
    fits = card.stage.final or len(flow.due(card)) <= card.stage.heat_size
    return fits and bool(flow.proceedings.programme.setting_of(card.stage).staging)


def require_startable(flow: Flow, card: RoundCard) -> None:
    if not is_single(flow, card):
        raise Refused("Only a scenario's round of one heat starts this way. Draw this one.")
    # Until then, nobody knows who will have been expelled.
    if (before := flow.before(card)) and not flow.complete(before):
        raise Refused(f"{before.stage.title} comes first.")
    drawing.require_drawable(flow, card)


@operation
def seat_everyone(writer: Writer, *, championship: str, number: int) -> str:
    """At random gates, and published. Later rounds are left for whoever is still in by then."""
    locked = LockedChampionship(writer, championship)
    flow = locked.flow
    if not (card := flow.card(number)).draw:
        require_startable(flow, card)
        drawn = drawing.draw(flow, card, secrets.choice(drawing.SEEDS), {})[0]
        assert isinstance(drawn, RoundDrawn)
        locked.add([replace(drawn, heats=(Seats(card.stage.title, drawn.heats[0].seats),))])
        flow = locked.flow
        locked.add(drawing.publish(flow, flow.card(number)))
    return championship


def start_round(caller: Caller, *, championship: str, number: int) -> str:
    """Returns the duel's id. Both steps can be repeated, and only the second takes the key."""
    seat_everyone(
        Caller(caller.id, caller.is_administrator), championship=championship, number=number
    )
    row = Championship.with_id(championship)
    flow = Flow(played_so_far(championship))
    card = flow.card(number)
    if not card.heats:
        raise Refused("Nobody is seated in this round.")
    heat, *others = card.heats
    setting = row.programme.setting_of(card.stage, heat.name)
    if others or not setting.scale:
        raise Refused("Start each of this round's heats by itself.")
    if heat.duel:
        return heat.duel.id
    day = day_of(flow, card, heat.name)
    seated = Duellist.objects.in_bulk(heat.seats)
    # A line that lapses is a cease-fire, and the shots after it may go untapped.
    throughout = (line for line in setting.scale.lines if not line.until)
    return start_duel(
        caller,
        club=row.club_id,
        championship=championship,
        heading=Heading(card.duel_name(heat), card.stage.name, day),
        scale=setting.scale,
        switches=Switches(counts_shots=any(e.play in ("shot", "hit") for e in throughout)),
        entrants=[(f"[{seated[who].slug}]", "") for who in heat.seats],
    )
