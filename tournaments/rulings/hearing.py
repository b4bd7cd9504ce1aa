"""From a draft to a ruling. A preview and the ruling itself both come through `hear`."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from django.db.models import Max, Q, QuerySet
from msgspec.structs import replace

from duellists.clubs.projection import CLUB
from duellists.clubs.roles import require
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.claims import acts_for
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from eventlog import store
from eventlog.errors import NotFound
from eventlog.operations import Caller
from eventlog.streams import History
from rules_engine.championship import protests
from rules_engine.championship.protests import ProtestState
from rules_engine.championship.rulings import on_championship
from rules_engine.championship.stream import require_unfrozen
from rules_engine.core.errors import Refused
from rules_engine.duel.deciding import drafts
from rules_engine.duel.deciding.rulings import on_duel
from rules_engine.duel.rulings import kinds
from tournaments.duels.scoring.features import among_things
from tournaments.duels.scoring.parties import among_entrants
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.rulings import club_docket
from tournaments.rulings.protests.projection import PROTEST


class Scope(NamedTuple):
    kind: Literal["duel", "championship", "club"]
    id: str

    @classmethod
    def of(cls, row: Any) -> "Scope":
        return cls(row._meta.model_name, row.id)

    @classmethod
    def of_ruling(cls, number: int) -> "Scope":
        if (ruling := Ruling.objects.filter(number=number).first()) is None:
            raise NotFound(f"There is no ruling {number}.")
        return cls.of(ruling.scope)

    def load(self) -> History[Any]:
        if self.kind == "club":
            return club_docket(store.load(CLUB, self.id).id)
        history: History[Any] = store.load(DUEL if self.kind == "duel" else CHAMPIONSHIP, self.id)
        if getattr(history.state, "removed", False):
            raise NotFound("That duel has been removed.")
        return history

    def duellists(self) -> QuerySet[Duellist]:
        """Those who can be ruled on here."""
        if self.kind == "duel":
            return Duellist.objects.filter(id__in=self.load().state.entrants)
        if self.kind == "championship":
            lines = ResultLine.objects.filter(championship=self.id)
            entered = list(self.load().state.proceedings.entries)
            return Duellist.objects.filter(Q(id__in=lines.values("duellist")) | Q(id__in=entered))
        lines = ResultLine.objects.filter(duel__in=Duel.objects.filter(club=self.id).values("id"))
        return Duellist.objects.filter(Q(club=self.id) | Q(id__in=lines.values("duellist")))


@dataclass
class Hearing:
    """The ruling is pending in `history`, and the answer in `protest`."""

    scope: Scope
    ruling: kinds.Ruling
    history: History[Any]
    protest: History[ProtestState] | None


def hear(caller: Caller, scope: Scope, draft: kinds.Ruling, protest: str | None) -> Hearing:
    history = scope.load()
    require(caller, Duty.RULE, scope.id if scope.kind == "club" else history.state.club)
    known = set(scope.duellists().values_list("id", flat=True))
    draft = replace(
        drafts.as_recorded(draft, known, Aliases().survivors()),
        number=int(Ruling.objects.aggregate(last=Max("number", default=0))["last"]) + 1,
        by_entrant=draft.by_entrant or (scope.kind != "club" and _plays_in(caller, known)),
        upholds_protest=protest is not None,
    )
    ruling = _decided(scope, history.state, draft, known)
    upheld = _upheld(scope, protest, ruling.number) if protest else None
    return Hearing(scope, ruling, history.add([ruling]), upheld)


def _decided(scope: Scope, state: Any, draft: kinds.Ruling, known: set[str]) -> kinds.Ruling:
    if scope.kind == "club":
        return drafts.in_club(state.docket, draft, known)
    if scope.kind == "championship":
        return on_championship(state, draft, known)
    if state.championship:
        require_unfrozen(store.load(CHAMPIONSHIP, state.championship).state)
    if isinstance(draft, kinds.PlayAmended | kinds.PlayInserted):
        play = among_entrants(draft.play, known)
        draft = replace(
            draft, play=among_things(play, state.played.scoreboard) if state.played else play
        )
    return on_duel(state, draft)


def _plays_in(caller: Caller, entrants: set[str]) -> bool:
    return not entrants.isdisjoint(acts_for(caller.id).values_list("id", flat=True))


def _upheld(scope: Scope, id: str, number: int) -> History[ProtestState]:
    protest = store.load(PROTEST, id)
    duel = Duel.objects.filter(id=protest.state.lodged.duel).first()
    if not duel or scope.id not in (duel.id, duel.championship_id, duel.club_id):
        raise Refused("That protest is about another duel.", "protest")
    return protest.add(protests.uphold(protest.state, number))
