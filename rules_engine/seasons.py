"""A championship with its results. Workers, previews, past views and archives all rank this."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from rules_engine import rounds
from rules_engine.championships import ChampionshipState
from rules_engine.duels import DuelState
from rules_engine.results import Result, settle
from rules_engine.rulings.kinds import PointsAdjusted
from rules_engine.tables import ranking


class SeasonDuel(NamedTuple):
    id: str
    name: str
    round: str
    played_on: date | None
    results: list[Result]

    @classmethod
    def of(cls, id: str, duel: DuelState, struck: Container[str]) -> "SeasonDuel":
        heading = duel.heading
        return cls(id, heading.name, heading.round, heading.played_on, settle(id, duel, struck))


@dataclass
class Season:
    championship: ChampionshipState
    # In the order that they were recorded.
    duels: dict[str, SeasonDuel]

    @classmethod
    def replayed(cls, championship: ChampionshipState, duels: Mapping[str, DuelState]) -> "Season":
        return cls(championship, {}).restated(championship, duels)

    def restated(self, championship: ChampionshipState, duels: Mapping[str, DuelState]) -> "Season":
        """This season with another state of the championship, and of some of its duels."""
        struck = championship.docket.struck()
        fresh = {id: SeasonDuel.of(id, d, struck) for id, d in duels.items() if not d.removed}
        return Season(championship, self.duels | fresh)

    @cached_property
    def rounds(self) -> list[rounds.Round]:
        return rounds.arrange(list(self.duels.values()))

    def table(self, after_round: int | None = None) -> ranking.Table:
        played, docket = rounds.through(self.rounds, after_round), self.championship.docket
        return ranking.table(
            self.championship.rule,
            (self.duels[duel].results for one in played for duel in one.duels),
            docket.disqualified(),
            docket.in_force(PointsAdjusted),
        )
