"""A duel at full depth with one viewer's `access`, and what everyone in it is called."""

from functools import cached_property

from duellists.models.roster import Duellist
from eventlog import store
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.duel.arena.actions import Action
from rules_engine.duel.arena.declaring import Telling
from rules_engine.duel.arena.registry import kind_of
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.deciding import actions as deciding
from rules_engine.duel.deciding import plays_at_full_depth
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.stream import DuelState
from tournaments.duels.arena.parties import handles
from tournaments.duels.arena.secrecy import VehicleAccess, vehicle_access
from tournaments.duels.scoring.shown import DuelView
from tournaments.results.projections.duels import DUEL


def viewed(duel: str, caller: Caller) -> "FightView":
    history = store.load(DUEL, duel)
    return FightView(history, vehicle_access(caller, history))


class FightView(DuelView):
    def __init__(self, history: History[DuelState], access: VehicleAccess) -> None:
        super().__init__(history)
        self.access = access
        self.fight = history.state.fight or history.state.new_fight(self.played)
        self.arena = self.fight.arena
        self.rules = self.arena.rules
        self.scenario = scenario_of(deciding.staging_of(history.state))
        self.under_way = plays_at_full_depth.under_way(history.state) is not None

    @cached_property
    def duellists(self) -> dict[str, Duellist]:
        """A vehicle stays in the log even if a ruling has voided its duellist's entry."""
        known = super().duellists
        fielded = {car.who for car in self.arena.duellists()}
        return known | Duellist.with_removed(fielded - known.keys())

    @cached_property
    def names(self) -> dict[str, str]:
        return super().names | self.arena.names

    @cached_property
    def slugs(self) -> dict[str, str]:
        """What each vehicle and thing goes by outside the log. An extra keeps its id."""
        extras = {who: who for who, car in self.arena.cars.items() if car.extra}
        duellists = {id: duellist.slug for id, duellist in self.duellists.items()}
        return handles(self.arena) | extras | duellists

    @cached_property
    def handles(self) -> dict[str, str]:
        return handles(self.arena)

    def situation(self, who: str = "") -> Situation:
        return Situation(self.arena, self.fight.scenario, self.names, self.handles, who)

    def sentence(self, action: Action) -> str:
        telling = Telling(self.names, self.rules, self.fight.scenario.moves)
        return kind_of(action, self.rules).sentence(action, telling)
