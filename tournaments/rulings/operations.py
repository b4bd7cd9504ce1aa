"""Each returns the new ruling's number."""

from typing import Any

from django.db.models import Max

from duellists.careers.models import ResultLine
from duellists.clubs.roles import Duty, require
from eventlog.errors import NotFound
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine import duels, rulings
from tournaments.championships.projection import CHAMPIONSHIP
from tournaments.duels.operations import locked_duel
from tournaments.rulings.models import Ruling


@operation
def disqualify_from_duel(writer: Writer, *, duel: str, duellist: str, reason: str) -> str:
    history = locked_duel(writer, duel, Duty.RULE)
    number = _next_number()
    history.add(duels.disqualify(history.state, number=number, duellist=duellist, reason=reason))
    writer.save(history)
    return str(number)


@operation
def disqualify_from_championship(
    writer: Writer, *, championship: str, duellist: str, reason: str
) -> str:
    history = _locked_championship(writer, championship)
    lines = ResultLine.objects.filter(championship=championship, duellist=duellist)
    number = _next_number()
    events = rulings.disqualify(
        history.state.docket,
        entrants=set(lines.values_list("duellist", flat=True)),
        number=number,
        duellist=duellist,
        reason=reason,
    )
    writer.save(history.add(events))
    return str(number)


@operation
def overturn(writer: Writer, *, ruling: int, reason: str) -> str:
    if (found := Ruling.objects.filter(number=ruling).first()) is None:
        raise NotFound(f"There is no ruling {ruling}.")
    history: History[Any]
    if found.duel_id:
        history = locked_duel(writer, found.duel_id, Duty.RULE)
    else:
        history = _locked_championship(writer, str(found.championship_id))
    number = _next_number()
    events = rulings.overturn(history.state.docket, number=number, overturns=ruling, reason=reason)
    writer.save(history.add(events))
    return str(number)


def _locked_championship(writer: Writer, championship: str) -> History[Any]:
    writer.lock(CHAMPIONSHIP.stream(championship), register=True)
    history = writer.load(CHAMPIONSHIP, championship)
    require(writer.caller, Duty.RULE, history.state.club)
    return history


def _next_number() -> int:
    return int(Ruling.objects.aggregate(last=Max("number", default=0))["last"]) + 1
