"""A championship's rulings that reach into its duels, by striking an entrant's results."""

from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from duellists.models.aliases import Aliases
from eventlog import store
from eventlog.streams import History
from rules_engine.championship.stream import ChampionshipState
from rules_engine.duel.docket.docket import struck_by, with_merged
from rules_engine.duel.docket.effects import Disqualify
from rules_engine.duel.results import ruled_lines
from rules_engine.duel.stream import DuelState
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.championships import CHAMPIONSHIP


class Strikes:
    def __init__(self, championship: ChampionshipState) -> None:
        self._championship, self._docket = championship, championship.docket

    @classmethod
    def of(cls, championship: str | None, as_of: int | None = None) -> "Strikes":
        if not championship:
            return cls(ChampionshipState())
        return cls(store.load(CHAMPIONSHIP, championship, as_of).state)

    def on(self, duel: DuelState) -> list[Disqualify]:
        """Those in force, each naming the profile under which its duellist fought this duel."""
        return [
            replace(strike, duellist=who)
            for strike in self._docket.effects(Disqualify)
            if strike.struck
            for who in self._reached([strike.duellist], duel)
            if who in self._championship.struck(self._merges)
        ]

    def ever_on(self, duel: DuelState) -> list[int]:
        """The number of each strike that has reached the duel, and of the overturns of those."""
        docket = self._docket
        return [n for n in docket.rulings if self._reached(struck_by(docket.root(n)), duel)]

    def _reached(self, struck: list[str], duel: DuelState) -> list[str]:
        if not struck:
            return []
        profiles = with_merged(struck, self._merges)
        fought = (line.duellist for line in ruled_lines(duel) if line.status.fought)
        return [who for who in fought if who in profiles]

    @cached_property
    def _merges(self) -> dict[str, str]:
        closed = self._championship.closed
        return closed.aliases if closed else Aliases().survivors()


def rulings_on(duel: History[DuelState]) -> QuerySet[Any]:
    """The duel's own rulings, with each strike of its results and the overturns of those."""
    reaching = Strikes.of(duel.state.championship).ever_on(duel.state)
    if not (reaching or duel.state.docket.rulings):
        return Ruling.objects.none()
    return Ruling.listed().filter(Q(stream=duel.id) | Q(number__in=reaching))
