"""A championship with its results. Workers, previews, past views and archives all rank this."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from rules_engine.championship.programmes.cards import ChampionshipDuel, RoundCard, lay_out
from rules_engine.championship.stream import ChampionshipState
from rules_engine.championship.tables import ranking
from rules_engine.championship.tables.earnings import Earning, Occasion
from rules_engine.championship.tables.ranking import RoundReached
from rules_engine.core import rounds
from rules_engine.core.rounds import Round
from rules_engine.core.stopping import stoppable
from rules_engine.duel.docket.docket import with_merged
from rules_engine.duel.docket.effects import AddPoints
from rules_engine.duel.results import Conditions, Result, settle
from rules_engine.duel.stream import DuelState, identity
from rules_engine.people.clubs import ClubState

Credit = TypeVar("Credit", Result, AddPoints)


@dataclass
class PlayedChampionship:
    championship: ChampionshipState
    # In the order that they were recorded.
    duels: dict[str, ChampionshipDuel]
    # Each duellist who is merged today, and the survivor.
    aliases: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def replayed(
        cls,
        championship: ChampionshipState,
        duels: Mapping[str, DuelState],
        conditions: Conditions,
        aliases: Mapping[str, str] | None = None,
    ) -> "PlayedChampionship":
        return cls(championship, {}, aliases or {}).restated(championship, duels, conditions)

    def restated(
        self,
        championship: ChampionshipState,
        duels: Mapping[str, DuelState],
        conditions: Conditions,
    ) -> "PlayedChampionship":
        """This with another state of the championship, and of some of its duels."""
        fresh = {
            id: _listed(id, duel, conditions)
            for id, duel in stoppable(duels.items())
            if not duel.removed
        }
        return PlayedChampionship(championship, self.duels | fresh, self.aliases)

    @cached_property
    def rounds(self) -> list[Round]:
        stages = self.championship.proceedings.programme.stages
        return rounds.arrange(list(self.duels.values()), [stage.key for stage in stages])

    @cached_property
    def cards(self) -> list[RoundCard]:
        return lay_out(self.championship.proceedings, self.duels.values())

    @property
    def merges(self) -> Mapping[str, str]:
        """The aliases that count here. A closed championship keeps those of its closing."""
        return closed.aliases if (closed := self.championship.closed) else self.aliases

    def entrants(self) -> set[str]:
        """Everyone who has a result or an entry, by the id that it was recorded under."""
        fought = {result.duellist for duel in self.duels.values() for result in duel.results}
        return fought.union(self.championship.proceedings.entries)

    def disqualified(self) -> set[str]:
        """Under every id that they have."""
        expelled = (r.duellist for duel in self.duels.values() for r in duel.results if r.expelled)
        return with_merged([*self.championship.docket.disqualified(), *expelled], self.merges)

    def table(self, after_round: int | None = None) -> ranking.RankedTable:
        """Only the latest table looks to those who have entered, or are seated, and not fought."""
        played, latest = rounds.through(self.rounds, after_round), after_round is None
        return self._table(played, self.disqualified(), latest, self.merges)

    def tables_after(self, numbers: Iterable[int]) -> Iterator[ranking.RankedTable]:
        """`table` after each of these rounds, with each duel's earnings worked out only once."""
        barred, priced = self.disqualified(), dict[str, list[Earning]]()
        for number in numbers:
            played = rounds.through(self.rounds, number)
            yield self._table(played, barred, False, self.merges, priced)

    def table_through(
        self, card: RoundCard, with_disqualified: bool = False
    ) -> ranking.RankedTable:
        """The table that later rounds cannot move. Seats go by it, so it merges nobody."""
        later = {one.stage.key for one in self.cards[card.number :]}
        barred = () if with_disqualified else self.disqualified()
        return self._table([one for one in self.rounds if one.key not in later], barred, False, {})

    def _table(
        self,
        played: Sequence[Round],
        barred: Container[str],
        latest: bool,
        into: Mapping[str, str],
        priced: dict[str, list[Earning]] | None = None,
    ) -> ranking.RankedTable:
        duels = [self.duels[duel] for one in played for duel in one.duels]
        keys = {one.key for one in played}
        cards = [card for card in self.cards if latest or card.stage.key in keys]
        placed = self.championship.proceedings.placed() if latest else ()
        byes = ((into.get(who, who), card.stage.name) for card in cards for who in card.byes())
        reached = sorted(self._reached(cards, latest).items(), key=lambda pair: pair[1].depth)
        return ranking.table(
            self.championship.rule,
            (_credited(duel.results, into) for duel in duels),
            barred,
            _credited(self.championship.docket.effects(AddPoints), into),
            occasions={duel.id: Occasion(duel.round, duel.name) for duel in duels},
            byes=dict.fromkeys(byes),
            reached={into.get(who, who): reach for who, reach in reached},
            entered=[into.get(who, who) for who in placed],
            withdrawn=self.withdrawn(into),
            priced=priced,
        )

    def withdrawn(self, into: Mapping[str, str]) -> set[str]:
        """Withdrawing a duplicate entry does not withdraw the duellist."""
        gone = self.championship.proceedings.withdrawn()
        if not (gone and into):
            return gone
        staying = {into.get(who, who) for who in self.entrants() - gone}
        return {into.get(who, who) for who in gone} - staying

    def _reached(self, cards: Sequence[RoundCard], latest: bool) -> dict[str, RoundReached]:
        """A round is reached by fighting or awaiting a heat in it. Staying away gains nothing."""
        after_cuts = self.championship.proceedings.programme.after_cuts()
        reached: dict[str, RoundReached] = {}
        for card in cards:
            if not (card.stage.final or card.stage in after_cuts):
                continue
            reach = RoundReached(card.number, card.stage.title)
            reached |= dict.fromkeys(card.byes(), reach)
            for heat in card.heats[:1] if card.stage.final else card.heats:
                if latest and card.published and not heat.finished:
                    reached |= dict.fromkeys(heat.seats, reach)
                for result in heat.duel.results if heat.duel else ():
                    place = result.place if card.stage.final else None
                    if result.fought:
                        reached[result.duellist] = reach._replace(place=place)
        return reached


def conditions_in(
    championship: ChampionshipState, club: ClubState, aliases: Mapping[str, str]
) -> Conditions:
    """A closed championship takes nothing from its club, or from today's merges."""
    return Conditions(
        struck=championship.struck(aliases),
        lowest_wins=championship.rule.lowest_wins,
        counts_mobility_kills=(championship.closed or club).counts_mobility_kills,
    )


def _credited(credits: list[Credit], into: Mapping[str, str]) -> list[Credit]:
    if not into:
        return credits
    return [replace(c, duellist=into[c.duellist]) if c.duellist in into else c for c in credits]


def _listed(id: str, duel: DuelState, conditions: Conditions) -> ChampionshipDuel:
    return ChampionshipDuel(
        id,
        duel.heading.name,
        duel.heading.round,
        duel.heading.played_on,
        results=settle(id, duel, conditions),
        is_open=duel.is_open,
        void=bool(duel.docket.voided_by()),
        former=[identity(heading) for heading in duel.former_headings],
    )
