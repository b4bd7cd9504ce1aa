"""A championship with its results. Workers, previews, past views and archives all rank this."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules_engine import rounds
from rules_engine.championships import ChampionshipState
from rules_engine.duels import DuelState, identity
from rules_engine.programmes.cards import Card, SeasonDuel, lay_out
from rules_engine.results import settle
from rules_engine.rounds import Round
from rules_engine.rulings.kinds import PointsAdjusted
from rules_engine.tables import ranking
from rules_engine.tables.ranking import Reach
from rules_engine.tables.worth import Occasion

__all__ = ["Season", "SeasonDuel"]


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
        fresh = {id: _listed(id, duel, struck) for id, duel in duels.items() if not duel.removed}
        return Season(championship, self.duels | fresh)

    @cached_property
    def rounds(self) -> list[Round]:
        stages = self.championship.proceedings.programme.stages
        return rounds.arrange(list(self.duels.values()), [stage.key for stage in stages])

    @cached_property
    def cards(self) -> list[Card]:
        return lay_out(self.championship.proceedings, self.duels.values())

    def table(self, after_round: int | None = None) -> ranking.Table:
        """Only the latest table looks to those who have entered, or are seated, and not fought."""
        barred, latest = self.championship.docket.disqualified(), after_round is None
        return self._table(rounds.through(self.rounds, after_round), barred, latest)

    def table_through(self, card: Card, with_disqualified: bool = False) -> ranking.Table:
        """The table that later rounds of the programme cannot move."""
        later = {one.stage.key for one in self.cards[card.number :]}
        barred = () if with_disqualified else self.championship.docket.disqualified()
        return self._table([one for one in self.rounds if one.key not in later], barred, False)

    def _table(
        self, played: Sequence[Round], barred: Container[str], latest: bool
    ) -> ranking.Table:
        duels = [self.duels[duel] for one in played for duel in one.duels]
        keys = {one.key for one in played}
        cards = [card for card in self.cards if latest or card.stage.key in keys]
        return ranking.table(
            self.championship.rule,
            (duel.results for duel in duels),
            barred,
            self.championship.docket.in_force(PointsAdjusted),
            occasions={duel.id: Occasion(duel.round, duel.name) for duel in duels},
            byes=[(who, card.stage.name) for card in cards for who in card.byes()],
            reached=self._reached(cards, latest),
            entered=self.championship.proceedings.placed() if latest else (),
            withdrawn=self.championship.proceedings.withdrawn(),
        )

    def _reached(self, cards: Sequence[Card], latest: bool) -> dict[str, Reach]:
        """A round is reached by fighting or awaiting a heat in it. Staying away gains nothing."""
        after_cuts = self.championship.proceedings.programme.after_cuts()
        reached: dict[str, Reach] = {}
        for card in cards:
            if not (card.stage.final or card.stage in after_cuts):
                continue
            reach = Reach(card.number, card.stage.title)
            reached |= dict.fromkeys(card.byes(), reach)
            for heat in card.heats[:1] if card.stage.final else card.heats:
                if latest and card.published and not heat.finished:
                    reached |= dict.fromkeys(heat.seats, reach)
                for result in heat.duel.results if heat.duel else ():
                    place = result.place if card.stage.final else None
                    if result.fought:
                        reached[result.duellist] = reach._replace(place=place)
        return reached


def _listed(id: str, duel: DuelState, struck: Container[str]) -> SeasonDuel:
    return SeasonDuel(
        *(id, duel.heading.name, duel.heading.round, duel.heading.played_on),
        results=settle(id, duel, struck),
        is_open=duel.is_open,
        void=bool(duel.docket.voided_by()),
        former=[identity(heading) for heading in duel.former_headings],
    )
