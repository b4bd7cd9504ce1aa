"""What would be left naming something that is to be removed, and so stands in the way.

Whatever is not asked about here goes and comes back with the thing: see `duellists.attachments`.
The answers hold for as long as the caller has the register.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from duellists.careers.projection import CHARACTER
from duellists.clubs.projection import CLUB
from duellists.models.careers import CharacterRow, ResultLine
from duellists.models.roster import Duellist
from duellists.roster.hiding import NameBlanker
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.database import batched
from eventlog.streams import History
from rules_engine.careers.handbook import CareerRecord
from rules_engine.duel.docket.filed import RulingUndone
from rules_engine.people.contracts import ContractState
from tournaments.championships.circuits.projection import CIRCUIT
from tournaments.championships.reports.models import WAITING, Report
from tournaments.removals.kinds import REMOVABLE, club_of, name_of, of_kind
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling, RulingParty
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.projection import SPONSOR


class Obstacle(NamedTuple):
    # The id of what cannot go.
    of: str
    # Each is a whole sentence. The advice says what to do, if anything can be done.
    fact: str
    advice: str = ""

    @property
    def reason(self) -> str:
        return f"{self.fact} {self.advice}".strip()


def obstacles(
    going: Sequence[History[Any]], changed: Sequence[History[Any]] = ()
) -> list[Obstacle]:
    """The first reason why each of these cannot go, supposing that all the others do.

    `changed` are duels, championships and characters that stay, with this command's pending events.
    They are taken as they will be. The number of queries grows only with the batches of ids.
    """
    found: dict[str, Obstacle] = {}
    for obstacle in _Search(going, changed).run():
        found.setdefault(obstacle.of, obstacle)
    return list(found.values())


def held_back(
    going: Sequence[History[Any]], changed: Sequence[History[Any]] = ()
) -> dict[str, str]:
    """For each that something else names, the fact. One that stays may hold back its club."""
    held: dict[str, str] = {}
    leaving = set(going)
    staying = [history for history in changed if history not in leaving]
    while found := obstacles([one for one in going if one.id not in held], staying):
        held |= {one.of: one.fact for one in found}
    return held


class _Search:
    def __init__(self, going: Sequence[History[Any]], changed: Sequence[History[Any]]) -> None:
        self._going = {history.id: history for history in going}
        self._changed = changed
        self._clubs, self._duellists = of_kind(CLUB, going), of_kind(DUELLIST, going)
        self._championships = of_kind(CHAMPIONSHIP, going)
        self._blanker = cache(NameBlanker.in_club)

    def run(self) -> Iterator[Obstacle]:
        yield from self._rulings()
        yield from self._contents()
        yield from self._legs()
        yield from self._transfers()
        if self._duellists:
            yield from self._results()
            yield from self._carried_results()
            yield from self._merges()
            yield from self._entries()
            yield from self._reports()
        yield from self._contracts()

    def _because(self, id: str, predicate: str, advice: str = "") -> Obstacle:
        history = self._going[id]
        name = name_of(history)
        shown = name if history.kind is DUELLIST else self._shown(name, club_of(history))
        return Obstacle(id, f"{shown} {predicate}", advice)

    def _shown(self, name: object, club: str) -> str:
        """An operation reads what is stored, and the name of a duel may hold a hidden one."""
        return self._blanker(club)(str(name))

    def _rulings(self) -> Iterator[Obstacle]:
        pending = (e for one in (*self._going.values(), *self._changed) for e in one.pending)
        undone = {event.number for event in pending if isinstance(event, RulingUndone)}
        named = list(Ruling.objects.values_list("number", "stream"))
        if self._duellists:
            named += RulingParty.objects.values_list("ruling", "duellist")
        ruled_on = {id for number, id in named if number not in undone}
        for id in sorted(ruled_on.intersection(self._going)):
            yield self._because(id, "has been ruled on, and so stays in the public record.")

    def _contents(self) -> Iterator[Obstacle]:
        leaving = {*self._going, *of_kind(DUEL, self._changed)}
        duels = _among(
            Duel.objects.values_list("id", "championship", "name"),
            "championship",
            self._championships,
        )
        staying = [row for row in duels if row[0] not in leaving]
        for duel in of_kind(DUEL, self._changed).values():
            if duel.state.championship in self._championships and not duel.state.removed:
                staying.append((duel.id, duel.state.championship, name_of(duel)))
        for _, championship, name in staying:
            shown = self._shown(name, self._going[championship].state.club)
            yield self._because(
                championship, f"has duels, such as “{shown}”.", "Remove them first."
            )
        for noun in ("duel", "championship", "circuit", "sponsor", "duellist"):
            rows = REMOVABLE[noun].in_clubs(list(self._clubs))
            for id, club, name in rows.values_list("id", "club", "name"):
                if id not in self._going:
                    shown = self._shown(name, club)
                    yield self._because(
                        club, f"has {noun}s, such as “{shown}”.", "Remove them first."
                    )

    def _legs(self) -> Iterator[Obstacle]:
        for circuit in of_kind(CIRCUIT, self._going.values()).values():
            legs = [id for id in circuit.state.legs if id not in self._going]
            if played := Championship.objects.filter(id__in=legs, duels__isnull=False).first():
                leg = self._shown(played, played.club_id)
                advice = "Drop the legs that have been played first."
                yield self._because(circuit.id, f"has results from {leg}.", advice)

    def _transfers(self) -> Iterator[Obstacle]:
        for duellist in _among(Duellist.objects.all(), "moving_to", self._clubs):
            if duellist.id not in self._going:
                fact = f"has been asked to take {duellist}."
                yield self._because(duellist.moving_to, fact, "Decline that transfer first.")

    def _results(self) -> Iterator[Obstacle]:
        changed = of_kind(DUEL, self._changed)
        lines = ResultLine.objects.values_list("duellist", "duel")
        fought = {
            who: duel
            for who, duel in _among(lines, "duellist", self._duellists)
            if duel not in self._going and duel not in changed
        }
        duels = _among(Duel.objects.values_list("id", "name", "club"), "id", set(fought.values()))
        names = {id: self._shown(name, club) for id, name, club in duels}
        found = {who: names[duel] for who, duel in fought.items()}
        # An open or void duel has no result lines, and a ruling may have struck out an entrant.
        unlisted = Duel.objects.filter(Q(is_open=True) | Q(id__in=Ruling.objects.values("duel")))
        ids = set(unlisted.values_list("id", flat=True)).difference(self._going)
        for duel in (store.load_many(DUEL, ids) | changed).values():
            if not duel.state.removed:
                named = duel.state.parties.intersection(self._duellists)
                found |= dict.fromkeys(sorted(named), self._shown(name_of(duel), duel.state.club))
        for who, name in found.items():
            yield self._because(
                who,
                f"is in the duel “{name}”.",
                "Correct or remove that first or, if this is a second profile of someone, "
                "merge the two.",
            )

    def _carried_results(self) -> Iterator[Obstacle]:
        changed = of_kind(CHARACTER, self._changed)
        for row in _among(CharacterRow.objects.all(), "duellist", self._duellists):
            own = changed.get(row.duellist_id)
            if (own.state if own else row).carried != CareerRecord():
                advice = "Clear those from the record first."
                yield self._because(row.duellist_id, "has opening totals or incidents.", advice)

    def _merges(self) -> Iterator[Obstacle]:
        merged = Duellist.objects.filter(merged_into__isnull=False).values_list("id", "merged_into")
        for pair in merged:
            if len(leaving := self._duellists.keys() & pair) == 1:
                fact = "is merged with another profile."
                yield self._because(leaving.pop(), fact, "Undo the merge first.")

    def _entries(self) -> Iterator[Obstacle]:
        ids = store.mentioning(CHAMPIONSHIP, self._duellists)
        found = store.load_many(CHAMPIONSHIP, sorted(ids)) | of_kind(CHAMPIONSHIP, self._changed)
        for id, history in found.items():
            state = history.state
            if id in self._going or state.removed:
                continue
            name = self._shown(state.name, state.club)
            for who in sorted(state.proceedings.named().intersection(self._duellists)):
                if who in state.proceedings.entries:
                    yield self._because(who, f"is entered in {name}.", "Remove that entry first.")
                else:
                    fact = f"is named in a draw or a cut of {name}."
                    yield self._because(who, fact, "Change that first.")

    def _reports(self) -> Iterator[Obstacle]:
        waiting = Report.objects.filter(
            status=WAITING, championship__in=Championship.objects.values("id")
        )
        for report in waiting:
            named = (line.duellist for line in report.sheet.lines)
            for who in filter(self._duellists.__contains__, named):
                if report.championship not in self._going:
                    duel = self._shown(report, report.club)
                    fact = f"is in a player's report of “{duel}”."
                    yield self._because(who, fact, "Answer that first.")

    def _contracts(self) -> Iterator[Obstacle]:
        rows = Contract.objects.select_related("sponsor", "duellist")
        sponsors = of_kind(SPONSOR, self._going.values())
        for contract in _among(rows, "sponsor", sponsors):
            if contract.duellist_id not in self._going and _binds(contract.state):
                yield self._because(contract.sponsor_id, *_unbind(contract, contract.duellist))
        for contract in _among(rows, "duellist", self._duellists):
            if contract.sponsor_id not in self._going and _binds(contract.state):
                sponsor = self._shown(contract.sponsor, contract.sponsor.club_id)
                yield self._because(contract.duellist_id, *_unbind(contract, sponsor))


def _binds(contract: ContractState) -> bool:
    """An offer that is still open, or a contract that runs or ever ran."""
    if contract.accepted:
        return not contract.ended or contract.ended.day >= contract.starts
    return contract.accepted is None and not contract.ended


def _unbind(contract: Contract, other: object) -> tuple[str, str]:
    if not contract.accepted:
        return f"has an open offer of a contract with {other}.", "Withdraw or decline it first."
    return f"has a contract with {other}.", "If that was a mistake, end it before its first day."


def _among(rows: QuerySet[Any, Any], column: str, ids: Collection[str]) -> Iterator[Any]:
    for batch in batched(ids):
        yield from rows.filter(**{f"{column}__in": batch})
