"""Who has won what, as options count it. Nothing here is stored, so every ruling reaches it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, is_disowned
from rules_engine.duel.rulings.kinds import Disqualified
from rules_engine.people.sponsors import First
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.models.standings import Standing
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.models import Backing


def dated(backings: QuerySet[Backing]) -> QuerySet[Any]:
    """With `won_on`: the day of the duel that is backed, or of the championship's last one."""
    duels = Duel.objects.filter(championship=OuterRef("championship"), played_on__isnull=False)
    last = Subquery(duels.order_by("-played_on").values("played_on")[:1])
    return backings.annotate(won_on=Coalesce("duel__played_on", last))


def _titles_in_careers() -> QuerySet[Standing]:
    """Without those whose holder has disowned every result in the championship."""
    own = ResultLine.objects.filter(
        championship=OuterRef("championship"), duellist=OuterRef("duellist")
    )
    return Standing.titles().filter(~Exists(own) | Exists(own.exclude(is_disowned())))


class Wins:
    """Those of some duellists, or of some duels and championships, in five queries."""

    def __init__(
        self, *, duellists: Sequence[str] | None = None, sources: Any | None = None
    ) -> None:
        self.aliases = Aliases()
        paid = Standing.objects.filter(championship=OuterRef("championship")).exclude(fee="")
        waiting = Championship.objects.filter(id=OuterRef("championship"), options_wait=True)
        self._lines = ResultLine.in_careers().filter(place=1)
        expelled = ResultLine.objects.filter(expelled=True)
        self._titles = _titles_in_careers()
        bans = Ruling.objects.filter(kind=Disqualified.kind(), duel=None, overturned_by=None)
        if duellists is not None:
            self._lines = self._lines.filter(duellist__in=duellists)
            self._titles = self._titles.filter(duellist__in=duellists)
            bans = bans.filter(duellist__in=duellists)
            expelled = expelled.filter(duellist__in=duellists)
        if sources is not None:
            self._lines = self._lines.filter(duel__in=sources)
            self._titles = self._titles.filter(championship__in=sources)
        self._bans = {
            (championship, self.aliases.survivor(who)): number
            for championship, who, number in bans.values_list("stream", "duellist", "number")
        }
        self._expelled = {
            (championship, self.aliases.survivor(who))
            for championship, who in expelled.values_list("championship", "duellist")
            if championship
        }
        self._held: dict[str, set[str]] = {}
        lines = self._lines.annotate(waits=Exists(waiting), paid=Exists(paid))
        barred = {*self._bans, *self._expelled}
        rows: list[tuple[Any, ...]] = [
            *lines.values_list("duel", "championship", "duellist", "waits", "paid"),
            *self._titles.values_list("championship", "championship_id", "duellist").order_by(),
        ]
        for source, within, who, *terms in rows:
            first = First(source, within, self.aliases.survivor(who), *terms)
            if first.counts(barred):
                self._held.setdefault(source, set()).add(first.duellist)

    def winners(self, source: str) -> set[str]:
        return self._held.get(source, set())

    def among(self, backings: QuerySet[Any]) -> QuerySet[Any]:
        """The backings of what was won. Subqueries, since a career can hold thousands of wins."""
        return backings.filter(
            Q(target__in=self._lines.values("duel"))
            | Q(target__in=self._titles.values("championship"))
        )

    def flag(self, contract: Contract) -> str:
        """Why a signed contract's source no longer holds. Empty if it does, or there is none."""
        who, won = self.aliases.survivor(contract.duellist_id), contract.won
        if not (contract.accepted and contract.source) or who in self.winners(contract.source):
            return ""
        if won is None:
            return "The result that it came from has been removed."
        within = contract.duel.championship_id if contract.duel else won.id
        if ruling := self._bans.get((within or "", who)):
            return f"It came from winning {won}, but ruling {ruling} disqualifies the winner."
        if (within, who) in self._expelled:
            return f"It came from winning {won}, but the winner has been expelled."
        if contract.championship and not contract.championship.closed:
            return f"It came from winning {won}, which has been reopened."
        return f"It came from winning {won}, and that win no longer stands."
