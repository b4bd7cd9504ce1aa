from typing import Any

from rules_engine.championship import protests
from rules_engine.championship.stream import ChampionshipClosed
from rules_engine.duel.docket.filed import RulingUndone
from rules_engine.duel.rulings.kinds import KINDS
from rules_engine.duel.rulings.on_record import Reopened
from rules_engine.duel.scoring.events import DuelClosed
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Instead, Subject, Untold, Weight, Words, at_desk
from tournaments.results.models.rulings import Ruling


def _row(step: Step[Any]) -> Any:
    """None if it came with an import that has been undone."""
    return Ruling.listed().filter(number=step.event.number, position=step.position).first()


def _ruled(step: Step[Any]) -> str:
    made, row = f"made ruling {step.event.number}", _row(step)
    return f"{made}: {row.decision}" if row else made


def _overturn(step: Step[Any]) -> Instead:
    if not (row := _row(step)):
        return Instead("The import that brought it has been undone.")
    if row.in_force:
        return at_desk("A ruling is overturned at the desk.", row)
    return Instead(f"Ruling {row.overturned_by} has overturned it.", row.get_absolute_url())


def _dismissed(step: Step[protests.ProtestDismissed]) -> str:
    lodged = step.earlier(protests.ProtestLodged)
    who, duel = step.names.of("duellist", lodged.duellist), step.names.of("duel", lodged.duel)
    return f"dismissed {who}'s protest in {duel}"


WORDS: Subject = (
    *(
        Words(kind, _ruled, _overturn, weight=Weight.MAJOR)
        for kind in KINDS.values()
        if kind is not Reopened
    ),
    Words(
        Reopened,
        _ruled,
        lambda step: Instead("To reverse it, close again.", step.row.get_absolute_url()),
        rivals=(ChampionshipClosed, DuelClosed),
    ),
    Words(
        protests.ProtestDismissed,
        _dismissed,
        lambda step: Instead("The player can protest again."),
    ),
    Untold("It is part of undoing an import.", [RulingUndone]),
    Untold(
        "A protest waits at the desk, and the ruling that upholds it is told.",
        [protests.ProtestLodged, protests.ProtestUpheld],
    ),
)
