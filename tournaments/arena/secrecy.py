"""Who may see inside a vehicle: its design, its damage, and the rolls that would give them away."""

from dataclasses import dataclass

from duellists.claims.models import acts_for
from duellists.clubs.roles import Duty, may
from eventlog.operations import Caller
from rules_engine.duels import DuelState
from tournaments.championships.models import Championship


@dataclass(frozen=True)
class Sight:
    everything: bool = False
    own: frozenset[str] = frozenset()

    def __contains__(self, duellist: str) -> bool:
        return self.everything or duellist in self.own


OFFICIAL = Sight(everything=True)


def is_revealed(duel: DuelState) -> bool:
    """In a championship the same design may fight again, so it is kept until that closes."""
    running = Championship.objects.filter(id=duel.championship, closed=None)
    return not (duel.is_open or running.exists())


def sight_of(caller: Caller, duel: DuelState) -> Sight:
    if is_revealed(duel) or may(caller, Duty.SCORE, duel.club):
        return OFFICIAL
    own = acts_for(caller.id).values_list("id", flat=True) if caller.id else ()
    return Sight(own=frozenset(own))
