"""Rigs and gamebook cars that have been fielded before, so that nobody types one twice."""

from typing import NamedTuple

from duellists.roster.hiding import NameBlanker
from eventlog import codec
from eventlog.models import StoredEvent
from eventlog.operations import Caller
from rules_engine.duel.arena.events import VehicleFielded
from rules_engine.vehicles.by_figures import GamebookCar, Rig
from rules_engine.vehicles.figures_given import figures_of
from tournaments.duels.scales.library import played_duels
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals
from tournaments.results.projections.duels import DUEL
from website.arena import words
from website.arena.shown import FightView

_LATEST_DUELS, _MOST = 200, 12


class Earlier(NamedTuple):
    """`key` is `fielded:POSITION`."""

    key: str
    label: str
    design: Rig | GamebookCar


def earlier(view: FightView, who: str, caller: Caller) -> list[Earlier]:
    """The duellist's own, latest first, and then the others in this duel.

    Only this club's duels are read, since its officials may see inside no other's.
    """
    played = played_duels(view.history.state.club).values_list("championship", "id")
    contests = {DUEL.stream(id): SealedContest(within, id) for within, id in played[:_LATEST_DUELS]}
    fielded = StoredEvent.objects.filter(type=VehicleFielded.TYPE).order_by("-position")
    before = fielded.filter(stream__in=contests, payload__contains=f'"{who}"')
    seals = Seals(caller)
    own = [row for row in before if not seals.is_sealed(contests[row.stream], who)]
    found: list[Earlier] = []
    blanker = NameBlanker.in_club(view.history.state.club)
    for row in (*own, *fielded.filter(stream=view.history.stream)):
        event = codec.decode(row.type, row.schema, blanker.json(row.payload))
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
