"""Who may see inside a vehicle: its design, its damage, and the rolls that would give them away."""

from dataclasses import dataclass

from duellists.clubs.roles import may, require
from duellists.models.clubs import Duty
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.duel.stream import DuelState
from tournaments.duels.seals.contests import Contest
from tournaments.duels.seals.queries import Seals
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel


@dataclass(frozen=True)
class VehicleAccess:
    everything: bool = False
    own: frozenset[str] = frozenset()

    def __contains__(self, duellist: str) -> bool:
        return self.everything or duellist in self.own


OFFICIAL = VehicleAccess(everything=True)


def is_revealed(duel: DuelState) -> bool:
    """In a championship the same design may fight again, so it is kept until that closes."""
    running = Championship.objects.filter(id=duel.championship, closed=None)
    return not (duel.is_open or running.exists())


def vehicle_access(caller: Caller, history: History[DuelState]) -> VehicleAccess:
    duel, seals = history.state, Seals(caller)
    if is_revealed(duel):
        return OFFICIAL
    official = may(caller, Duty.SCORE, duel.club)
    if official and not seals.is_sealed(Contest(duel.championship, history.id)):
        return OFFICIAL
    return VehicleAccess(own=seals.own)


def require_referee(caller: Caller, duel: Duel) -> None:
    """Whoever runs the console, or reads its audit, sees inside every vehicle."""
    require(caller, Duty.SCORE, duel.club_id)
    Seals(caller).require_unsealed(Contest.of(duel))
