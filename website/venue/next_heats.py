"""Where each duellist plays next."""

from typing import NamedTuple

from duellists.models.naming import fold
from duellists.models.roster import Duellist
from tournaments.championships.entries.listing import ListedEntrant, entrants
from tournaments.championships.programmes.showing import HeatView, RoundView, ShownProgramme


class Whereabouts(NamedTuple):
    duellist: Duellist
    round: RoundView | None = None
    heat: HeatView | None = None
    gate: int | None = None
    note: str = ""


def whereabouts(showing: ShownProgramme, query: str = "") -> list[Whereabouts]:
    """By name. With no seat, the note says why."""
    found: dict[str, Whereabouts] = {}
    for round in (one for one in showing.rounds if one.state != "finished"):
        for heat in (heat for heat in round.heats if heat.state != "finished"):
            for seat in heat.seats:
                found.setdefault(
                    seat.duellist.id, Whereabouts(seat.duellist, round, heat, seat.gate)
                )
        seated, note = set(round.card.seated(begun=True)), _note(round)
        for one in showing.named(who for who in round.flow.due(round.card) if who not in seated):
            found.setdefault(one.id, Whereabouts(one, round, note=note))
        for one in round.may_re_enter:
            found.setdefault(one.id, Whereabouts(one, round, note="Knocked out, and may re-enter"))
        for one in showing.named(
            who for tie in (round.cut.ties if round.cut else ()) for who in tie.among
        ):
            found.setdefault(one.id, Whereabouts(one, round, note="Level at the cut"))
    words = fold(query[:200]).split()
    rows = (
        found.get(row.duellist.id) or Whereabouts(row.duellist, note=_idle(showing, row))
        for row in entrants(showing)
        if all(word in row.duellist.sort_name for word in words)
    )
    return sorted(rows, key=lambda row: row.duellist.sort_name)


def _note(round: RoundView) -> str:
    if round.cut and round.cut.provisional:
        return "Through, provisionally"
    return "No seat yet" if round.draw else "Awaiting the draw"


def _idle(showing: ShownProgramme, row: ListedEntrant) -> str:
    if row.queue:
        return f"Number {row.queue} on the waiting list"
    if row.entry.withdrawn:
        return row.entry.status.capitalize()
    absent = showing.championship.programme.check_in and not row.entry.checked_in
    return "Not checked in" if absent else "No duel ahead"
