"""From a draft to a ruling. A preview and the ruling itself both come through `hear`."""

from dataclasses import dataclass
from typing import Any, NamedTuple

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
from rules_engine.championship.rulings import on_championship, reopening_for
from rules_engine.championship.running.closing import was_left_open
from rules_engine.championship.stream import ChampionshipState, require_unfrozen
from rules_engine.core.errors import Refused
from rules_engine.duel.rulings import deciding
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_plays import WithNewPlay
from rules_engine.duel.rulings.ruling import Ruling
from tournaments.duels.scoring.features import among_things
from tournaments.duels.scoring.parties import among_entrants
from tournaments.results.models.duels import Duel
from tournaments.results.models.rulings import Ruling as RulingRow
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.rulings import club_docket
from tournaments.rulings.protests.projection import PROTEST


class Scope(NamedTuple):
    level: Level
    id: str

    @classmethod
    def of(cls, row: Any) -> "Scope":
        return cls(Level(row._meta.model_name), row.id)

    @classmethod
    def of_ruling(cls, number: int) -> "Scope":
        if (ruling := RulingRow.objects.filter(number=number).first()) is None:
            raise NotFound(f"There is no ruling {number}.")
        return cls.of(ruling.scope)

    def load(self) -> History[Any]:
        if self.level is Level.CLUB:
            return club_docket(store.load(CLUB, self.id).id)
        if self.level is Level.CHAMPIONSHIP:
            return store.load(CHAMPIONSHIP, self.id)
        history = store.load(DUEL, self.id)
        if history.state.removed:
            raise NotFound("That duel has been removed.")
        return history

    def duellists(self) -> QuerySet[Duellist]:
        """Those who can be ruled on here."""
        if self.level is Level.DUEL:
            return Duellist.objects.filter(id__in=self.load().state.entrants)
        if self.level is Level.CHAMPIONSHIP:
            lines = ResultLine.objects.filter(championship=self.id)
            entered = list(self.load().state.proceedings.entries)
            return Duellist.objects.filter(Q(id__in=lines.values("duellist")) | Q(id__in=entered))
        lines = ResultLine.objects.filter(duel__in=Duel.objects.filter(club=self.id).values("id"))
        return Duellist.objects.filter(Q(club=self.id) | Q(id__in=lines.values("duellist")))


@dataclass
class Hearing:
    """The ruling is pending in `history`, a reopening in `championship`, and so on."""

    scope: Scope
    ruling: Ruling
    history: History[Any]
    protest: History[ProtestState] | None
    # The same as `history`, for a ruling on a whole championship.
    championship: History[ChampionshipState] | None
    reopening: Ruling | None
    # The championship is open only for this ruling, or for an earlier one.
    may_close: bool

    @property
    def histories(self) -> list[History[Any]]:
        return list(filter(None, [self.championship, self.history, self.protest]))


def hear(
    caller: Caller, scope: Scope, draft: Ruling, protest: str | None, reopen: bool = True
) -> Hearing:
    """With `reopen`, a closed championship is reopened for the ruling."""
    history = scope.load()
    require(caller, Duty.RULE, scope.id if scope.level is Level.CLUB else history.state.club)
    known = set(scope.duellists().values_list("id", flat=True))
    draft = replace(
        deciding.as_recorded(draft, known, Aliases().survivors()),
        number=int(RulingRow.objects.aggregate(last=Max("number", default=0))["last"]) + 1,
        by_entrant=draft.by_entrant or (scope.level is not Level.CLUB and _plays_in(caller, known)),
        upholds_protest=protest is not None,
    )
    parent, reopening = _championship_of(scope, history), None
    if parent and reopen and (reopening := reopening_for(parent.state, draft, scope.level)):
        parent.add([reopening])
        draft = replace(draft, number=reopening.number + 1)
    if parent and scope.level is Level.DUEL:
        require_unfrozen(parent.state)
    ruling = _decided(scope, history.state, draft, known)
    upheld = _upheld(scope, protest, ruling.number) if protest else None
    may_close = bool(reopen and parent and was_left_open(parent.state))
    return Hearing(scope, ruling, history.add([ruling]), upheld, parent, reopening, may_close)


def _championship_of(scope: Scope, history: History[Any]) -> History[ChampionshipState] | None:
    if scope.level is Level.CHAMPIONSHIP:
        return history
    if scope.level is Level.DUEL and history.state.championship:
        return store.load(CHAMPIONSHIP, history.state.championship)
    return None


def _decided(scope: Scope, state: Any, draft: Ruling, known: set[str]) -> Ruling:
    if scope.level is Level.CLUB:
        return deciding.in_club(state.docket, draft, known)
    if scope.level is Level.CHAMPIONSHIP:
        return on_championship(state, draft, known)
    if isinstance(draft, WithNewPlay):
        play = among_entrants(draft.play, known)
        if state.played:
            play = among_things(play, state.played.scoreboard)
        draft = replace(draft, play=play)
    return deciding.on_duel(state, draft)


def _plays_in(caller: Caller, entrants: set[str]) -> bool:
    return not entrants.isdisjoint(acts_for(caller.id).values_list("id", flat=True))


def _upheld(scope: Scope, id: str, number: int) -> History[ProtestState]:
    protest = store.load(PROTEST, id)
    duel = Duel.objects.filter(id=protest.state.lodged.duel).first()
    if not duel or scope.id not in (duel.id, duel.championship_id, duel.club_id):
        raise Refused("That protest is about another duel.", "protest")
    return protest.add(protests.uphold(protest.state, number))
