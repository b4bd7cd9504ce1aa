"""Who may see inside a vehicle: its design, its damage, and the rolls that would give them away."""

from dataclasses import dataclass

from duellists.clubs.roles import may, require
from duellists.models.clubs import Duty
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.duel.arena.actions import Action, actor_of
from rules_engine.duel.arena.events import ActionTaken
from rules_engine.duel.arena.outcomes import Note
from rules_engine.duel.arena.registry import kind_of
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.dice import Roll
from rules_engine.duel.stream import DuelState
from rules_engine.duel.variants.rules import Rules
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel


@dataclass(frozen=True)
class VehicleAccess:
    everything: bool = False
    own: frozenset[str] = frozenset()

    def __contains__(self, duellist: str) -> bool:
        return self.everything or duellist in self.own

    def sees_action(self, taken: ActionTaken, rules: Rules) -> bool:
        """A play is public, and so gives away the action that made it."""
        if kind_of(taken.action, rules).public or taken.plays:
            return True
        return actor_of(taken.action) in self

    def sees_typed_note(self, action: Action, rules: Rules) -> bool:
        return kind_of(action, rules).public_note or actor_of(action) in self

    def sees_note(self, note: Note) -> bool:
        return not note.secret or note.who in self

    def sees_roll(self, roll: Roll, arena: Arena) -> bool:
        """What is nobody's has no skills to give away, until a duellist is at its wheel."""
        who = roll.ask.who
        if car := arena.cars.get(who):
            who = arena.seated(car.rider_seat) or who
        return who in self or who in arena.names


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
    contest = SealedContest(duel.championship, history.id)
    if official and not seals.is_sealed(contest):
        return OFFICIAL
    return VehicleAccess(own=seals.own_in(contest))


def require_referee(caller: Caller, duel: Duel) -> None:
    """Whoever runs the console, or reads its audit, sees inside every vehicle."""
    require(caller, Duty.SCORE, duel.club_id)
    Seals(caller).require_unsealed(SealedContest.of(duel))
