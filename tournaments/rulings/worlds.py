"""All that a ruling reaches, as it is and as it would be."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from duellists.clubs.projection import CLUB
from duellists.models.aliases import Aliases
from eventlog import store
from rules_engine.championship import stream
from rules_engine.championship.played import PlayedChampionship, conditions_in
from rules_engine.championship.running.closing import leaders, obstacles
from rules_engine.championship.stream import ChampionshipState
from rules_engine.duel.results import Conditions, Result, settle
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.stream import DuelState
from rules_engine.people.clubs import ClubState
from tournaments.championships.closing import closing_of
from tournaments.results.projections.conditions import duels_moved_by
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.loading import played_so_far
from tournaments.rulings.hearing import Hearing
from tournaments.rulings.rewards import Rewards


@dataclass
class World:
    """As much as one ruling can reach, before it or after."""

    duels: dict[str, DuelState] = field(default_factory=dict)
    club: ClubState = field(default_factory=ClubState)
    aliases: Mapping[str, str] = field(default_factory=dict)
    championship: str = ""
    played: PlayedChampionship | None = None

    @property
    def conditions(self) -> Conditions:
        state = self.played.championship if self.played else ChampionshipState()
        return conditions_in(state, self.club, self.aliases)

    def results(self) -> list[Result]:
        conditions = self.conditions
        return [line for id, duel in self.duels.items() for line in settle(id, duel, conditions)]

    def rewards(self) -> Rewards:
        results, suspended = self.results(), self.club.suspended
        return Rewards(self.duels, results, self.championship, self.played, self.aliases, suspended)

    def closed(self) -> "World":
        assert self.played, "Only a championship closes."
        state = replace(self.played.championship)
        for event in closing_of(self.played):
            stream.evolve(state, event)
        return replace(self, played=replace(self.played, championship=state))


def worlds(hearing: Hearing) -> tuple[World, World]:
    """Before the ruling and after it. What it reopens is still open in the second."""
    scope, parent = hearing.scope, hearing.championship
    if scope.level is Level.CLUB:
        return World(), World()
    moved = list(duels_moved_by([parent])) if parent else []
    found = store.load_many(DUEL, moved)
    old = new = {id: found[id].state for id in moved}
    if scope.level is Level.DUEL:
        old, new = old | {scope.id: scope.load().state}, new | {scope.id: hearing.history.state}
    club, aliases = store.load(CLUB, hearing.history.state.club).state, Aliases().survivors()
    if not parent:
        return World(old, club, aliases), World(new, club, aliases)
    played = played_so_far(parent.id)
    restated = played.restated(parent.state, new, conditions_in(parent.state, club, aliases))
    return (
        World(old, club, aliases, parent.id, played),
        World(new, club, aliases, parent.id, restated),
    )


@dataclass
class Reclosing:
    """Whether a ruling closes its championship again and, if it should and cannot, why not."""

    closes: bool = False
    obstacles: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, hearing: Hearing, before: World, after: World) -> "Reclosing":
        if not (hearing.may_close and before.played and after.played):
            return cls()
        if hearing.reopening:
            found = obstacles(after.played, champions=leaders(before.played))
            return cls(not found, found)
        # An earlier ruling left it open. If nothing was in the way, the organizers are at work.
        found = obstacles(after.played)
        return cls(not found and bool(obstacles(before.played)), found)
