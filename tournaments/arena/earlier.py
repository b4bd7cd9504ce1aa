"""Rigs and gamebook cars that have been fielded before, so that nobody types one twice."""

from typing import NamedTuple

from duellists.roster.veil import Veil
from eventlog import codec
from eventlog.models import StoredEvent
from rules_engine.arena.records import VehicleFielded
from rules_engine.vehicles.entered import GamebookCar, Rig
from rules_engine.vehicles.reentered import figures_of
from tournaments.arena import words
from tournaments.arena.view import FightView
from tournaments.duels.projection import DUEL
from tournaments.scales.library import played_duels

_LATEST_DUELS, _MOST = 200, 12


class Earlier(NamedTuple):
    """`key` is `fielded:POSITION`."""

    key: str
    label: str
    design: Rig | GamebookCar


def earlier(view: FightView, who: str) -> list[Earlier]:
    """The duellist's own, latest first, and then the others in this duel.

    Only this club's duels are read, since its officials may see inside no other's.
    """
    played = played_duels(view.history.state.club)
    streams = [*map(DUEL.stream, played.values_list("id", flat=True)[:_LATEST_DUELS])]
    fielded = StoredEvent.objects.filter(type=VehicleFielded.TYPE).order_by("-position")
    own = fielded.filter(stream__in=streams, payload__contains=f'"{who}"')
    found: list[Earlier] = []
    veil = Veil.in_club(view.history.state.club)
    for row in (*own, *fielded.filter(stream=view.history.stream)):
        event = codec.decode(row.type, row.schema, veil.json(row.payload))
        assert isinstance(event, VehicleFielded)
        if bool(event.vehicle.gamebook) != words.in_rounds(view.rules):
            continue
        design = figures_of(event.vehicle)
        if design and all(design != one.design for one in found):
            source = "fielded before" if event.duellist == who else "in this duel"
            found.append(Earlier(f"fielded:{row.position}", f"{design.name} ({source})", design))
        if len(found) == _MOST:
            break
    return found
