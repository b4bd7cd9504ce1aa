"""A championship's rulings that reach into its duels, by striking an entrant's results."""

from typing import Any

from django.db.models import Q, QuerySet

from eventlog import store
from eventlog.streams import History
from rules_engine.duels import DuelState
from rules_engine.results import ruled_lines
from rules_engine.rulings.docket import Docket
from rules_engine.rulings.kinds import Disqualified
from tournaments.championships.projection import CHAMPIONSHIP
from tournaments.rulings.models import Ruling


def docket_of(championship: str | None, as_of: int | None = None) -> Docket:
    return store.load(CHAMPIONSHIP, championship, as_of).state.docket if championship else Docket()


def strikes_on(duel: DuelState, docket: Docket) -> list[Disqualified]:
    """Those in force. `docket` is the championship's."""
    return [ruling for ruling in docket.in_force(Disqualified) if _strikes(ruling, duel)]


def rulings_on(duel: History[DuelState]) -> QuerySet[Any]:
    """The duel's own rulings, with each strike of its results and the overturns of those."""
    docket = docket_of(duel.state.championship)
    reaching = [number for number in docket.rulings if _strikes(docket.root(number), duel.state)]
    if not (reaching or duel.state.docket.rulings):
        return Ruling.objects.none()
    return Ruling.listed().filter(Q(stream=duel.id) | Q(number__in=reaching))


def _strikes(ruling: object, duel: DuelState) -> bool:
    if not (isinstance(ruling, Disqualified) and ruling.struck):
        return False
    fought = (line.duellist for line in ruled_lines(duel) if line.status.fought)
    return ruling.duellist in fought
