"""The title, purse, options, contracts, cash and prestige, before a ruling or after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import msgspec
from django.db.models import Q

from duellists.models.careers import ResultLine
from duellists.models.roster import Disowned
from rules_engine.careers.chronology import Fixture, in_order_played
from rules_engine.careers.deeds import deeds_in
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.wins import Contest, Finish, winners
from rules_engine.core.figures import dollars, plain
from rules_engine.duel.results import Result
from rules_engine.duel.stream import DuelState
from rules_engine.people.postings import CASH, PRESTIGE
from tournaments.careers.profiles.profile import Appearance, Profile
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing
from tournaments.results.standings.summary import work_out
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.models import Backing


@dataclass
class Rewards:
    """`duels` are those that the ruling reaches, and `results` are theirs."""

    duels: Mapping[str, DuelState]
    results: Sequence[Result]
    championship: str
    played: PlayedChampionship | None
    survivors: Mapping[str, str]
    club_is_suspended: bool

    @cached_property
    def table(self) -> list[Standing]:
        """The duellists' rows and the teams'."""
        return work_out(self.championship, self.played) if self.played else []

    @cached_property
    def standings(self) -> list[Standing]:
        return [row for row in self.table if row.duellist_id]

    @cached_property
    def deeds(self) -> dict[tuple[str, str], str]:
        return {
            (id, who): msgspec.json.encode(done).decode()
            for id, duel in self.duels.items()
            for who, done in (deeds_in(duel.played) if duel.played else {}).items()
        }

    def grounds(self) -> set[tuple[str, object]]:
        """What each duellist's ledgers rest on. Where none of it moves, neither do they."""
        firsts = [(r.duel, r.place) for r in self.results]
        return {
            *(
                (r.duellist, (r, firsts.count((r.duel, r.place)), self._deeds_of(r)))
                for r in self.results
            ),
            *((str(row.duellist_id), (row.purse, row.fee)) for row in self.standings),
        }

    def title(self) -> dict[str, dict[str, str]]:
        if not (self.played and self.played.championship.closed):
            return {}
        firsts = [str(row.duellist_id) for row in self.standings if row.rank == 1]
        return {who: {"title": "shared" if len(firsts) > 1 else "champion"} for who in firsts}

    def purses(self) -> dict[str, dict[str, str]]:
        paid = {str(row.duellist_id): Fraction(row.purse or 0) for row in self.standings}
        return {who: {"purse": dollars(purse)} for who, purse in paid.items() if purse}

    def flagged_contracts(self) -> dict[str, dict[str, str]]:
        """The sponsors with whom each duellist has signed for a win that does not stand."""
        within = Q(championship=self.championship) | Q(duel__championship=self.championship)
        signed = Contract.listed().filter(accepted=True, ended=False)
        held: dict[str, list[str]] = {}
        for contract in signed.filter(within if self.played else Q(duel__in=list(self.duels))):
            who = self.survivor(contract.duellist_id)
            if (contract.source, who) not in self._wins:
                held.setdefault(who, []).append(contract.sponsor.name)
        return {who: {"flagged": ", ".join(sorted(names))} for who, names in sorted(held.items())}

    def options(self) -> dict[str, dict[str, str]]:
        """The sponsors with whom each duellist has an unused option, from these results."""
        wins = self._wins
        sources = {source for source, _ in wins}
        used = Contract.objects.filter(source__in=sources)
        answered = {
            (sponsor, source, self.survivor(who))
            for sponsor, source, who in used.values_list("sponsor", "source", "duellist")
        }
        held: dict[str, list[str]] = {}
        for backing in Backing.objects.filter(option=True, target__in=sources):
            for source, who in wins:
                if source == backing.target and (backing.sponsor_id, source, who) not in answered:
                    held.setdefault(who, []).append(backing.sponsor.name)
        return {who: {"options": ", ".join(sorted(names))} for who, names in sorted(held.items())}

    def balances(self, profile: Profile) -> dict[str, str]:
        appearances = {
            one.duel.id: one for one in profile.appearances if one.duel.id not in self.duels
        }
        appearances |= {
            r.duel: self._appearance(r) for r in self.results if r.duellist in profile.ids
        }
        order = in_order_played(
            Fixture(e.duel, e.opened, e.played_on, e.championship, e.round, e.stage)
            for e in (appearance.line for appearance in appearances.values())
        )
        standings = [row for row in profile.standings if row.championship_id != self.championship]
        standings += [row for row in self.standings if row.duellist_id in profile.ids]
        found = profile.ledgers_of(map(appearances.__getitem__, order), standings).balances
        return {"cash": dollars(found[CASH]), "prestige": plain(found[PRESTIGE])}

    def survivor(self, who: str) -> str:
        return self.survivors.get(who, who)

    def _deeds_of(self, result: Result) -> str:
        return self.deeds.get((result.duel, result.duellist), "")

    def _appearance(self, result: Result) -> Appearance:
        duel = Duel.objects.select_related("club", "championship").get(id=result.duel)
        line = ResultLine.of(
            result,
            championship=duel.championship_id,
            opened=duel.opened,
            round=duel.round,
            stage=duel.planned and duel.planned[0],
            deeds_json=self._deeds_of(result),
        )
        field = [other for other in self.results if other.duel == result.duel]
        return Appearance(line, result, field, duel, duel.championship, duel.club)

    @cached_property
    def _wins(self) -> set[tuple[str, str]]:
        """Each source and winner. From memory, since the rows that `Wins` reads are not stored."""
        played, within, results = self.played, self.championship, self.results
        contests = {}
        if played:
            results = [result for duel in played.duels.values() for result in duel.results]
            contests[within] = Contest(
                is_closed=bool(played.championship.closed),
                options_wait=played.championship.proceedings.programme.prizes.options_wait,
                fees_are_paid=any(row.fee for row in self.standings),
                barred=played.disqualified(),
            )
        suspended = self.club_is_suspended
        rows = Disowned.objects.filter(duel__in={result.duel for result in results})
        disowned = set(rows.values_list("duel", "duellist"))
        disowners = {who for _, who in disowned}
        in_duels = [
            Finish(r.duel, within, r.duellist, r.place, suspended, (r.duel, r.duellist) in disowned)
            for r in results
            if r.place == 1 or r.duellist in disowners
        ]
        in_tables = [
            Finish(within, within, str(row.duellist_id), row.rank, suspended)
            for row in self.standings
        ]
        found = winners(in_duels, in_tables, contests, self.survivors)
        return {(source, who) for source in found for who in found[source]}
