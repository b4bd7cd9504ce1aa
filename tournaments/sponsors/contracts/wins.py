"""Who has won what, from the stored results. No win is stored, so every ruling reaches it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, is_disowned
from duellists.models.clubs import Club
from duellists.models.roster import Disowned
from eventlog import store
from rules_engine.championship.wins import Contest, Finish, winners
from rules_engine.duel.docket.effects import Disqualify
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.models.standings import Standing
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.models import Backing


def dated(backings: QuerySet[Backing]) -> QuerySet[Any]:
    """With `won_on`: the day of the duel that is backed, or of the championship's last one."""
    duels = Duel.objects.filter(championship=OuterRef("championship"), played_on__isnull=False)
    last = Subquery(duels.order_by("-played_on").values("played_on")[:1])
    return backings.annotate(won_on=Coalesce("duel__played_on", last))


def _finish_facts(lines: QuerySet[ResultLine]) -> QuerySet[Any, Any]:
    suspended = Club.objects.filter(id=OuterRef("club"), suspended=True)
    rows = lines.annotate(suspended=Exists(suspended), disowned=is_disowned())
    return rows.values_list("duel", "championship", "duellist", "place", "suspended", "disowned")


class Wins:
    """Loads what `winners` needs to know of some duellists, or of some duels and championships."""

    def __init__(
        self, *, duellists: Sequence[str] | None = None, sources: Any | None = None
    ) -> None:
        self.aliases = Aliases()
        self._firsts = ResultLine.objects.filter(place=1)
        self._leaders = Standing.objects.filter(rank=1).exclude(duellist=None)
        expelled = ResultLine.objects.filter(expelled=True).exclude(championship=None)
        rulings = Ruling.objects.filter(duel=None, overturned_by=None).exclude(championship=None)
        if duellists is not None:
            self._firsts = self._firsts.filter(duellist__in=duellists)
            self._leaders = self._leaders.filter(duellist__in=duellists)
            expelled = expelled.filter(duellist__in=duellists)
            rulings = rulings.filter(parties__in=duellists)
        if sources is not None:
            self._firsts = self._firsts.filter(duel__in=sources)
            self._leaders = self._leaders.filter(championship__in=sources)
            hosts = Duel.objects.filter(id__in=sources).values("championship")
            rulings = rulings.filter(Q(championship__in=sources) | Q(championship__in=hosts))
        self._bans = self._bans_by(rulings)
        self._expelled = {
            (str(championship), self.aliases.survivor(who))
            for championship, who in expelled.values_list("championship", "duellist")
        }
        self._winners = winners(
            self._in_duels(), self._in_tables(), self._contests(), self.aliases.survivors()
        )

    def _bans_by(self, rulings: QuerySet[Ruling]) -> dict[tuple[str, str], int]:
        """The ruling that disqualifies a duellist from a championship. Any kind might."""
        ruled_on = store.load_many(CHAMPIONSHIP, set(rulings.values_list("stream", flat=True)))
        return {
            (id, self.aliases.survivor(ban.duellist)): ban.number
            for id, championship in ruled_on.items()
            # Newest first, so that the oldest is the one that is kept.
            for ban in reversed(championship.state.docket.effects(Disqualify))
        }

    def _in_duels(self) -> list[Finish]:
        of_those_who_disown = ResultLine.objects.filter(
            duellist__in=Disowned.objects.values("duellist"),
            championship__in=self._leaders.values("championship"),
        )
        rows = _finish_facts(self._firsts).union(_finish_facts(of_those_who_disown), all=True)
        return [Finish(*row) for row in rows]

    def _in_tables(self) -> list[Finish]:
        facts = ("championship", "duellist", "rank", "championship__club__suspended")
        rows = self._leaders.values_list(*facts).order_by()
        return [Finish(id, id, who, rank, suspended) for id, who, rank, suspended in rows]

    def _contests(self) -> dict[str, Contest]:
        barred = defaultdict(set)
        for championship, who in (*self._bans, *self._expelled):
            barred[championship].add(who)
        fees = Standing.objects.filter(championship=OuterRef("id")).exclude(fee="")
        rows = Championship.objects.filter(
            Q(id__in=self._firsts.values("championship"))
            | Q(id__in=self._leaders.values("championship"))
        )
        facts = rows.annotate(paid=Exists(fees)).values_list("id", "closed", "options_wait", "paid")
        return {
            id: Contest(closed is not None, options_wait, paid, barred[id])
            for id, closed, options_wait, paid in facts.order_by()
        }

    def winners(self, source: str) -> set[str]:
        return self._winners.get(source, set())

    def among(self, backings: QuerySet[Any]) -> QuerySet[Any]:
        """The backings of what may be won. Subqueries, since a career can hold thousands."""
        return backings.filter(
            Q(target__in=self._firsts.values("duel"))
            | Q(target__in=self._leaders.values("championship"))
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
