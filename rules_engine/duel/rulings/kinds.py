"""Every kind of ruling. The log, the desk and the API take theirs from this list."""

from rules_engine.duel.rulings import on_duellists, on_plays, on_record, on_results
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.ruling import Ruling

_DECLARED: tuple[type[Ruling], ...] = (
    on_plays.PlayVoided,
    on_plays.PlayAmended,
    on_plays.PlayInserted,
    on_plays.KillReassigned,
    on_plays.PlayLetStand,
    on_results.KillMoved,
    on_duellists.PointsAdjusted,
    on_results.ResultSet,
    on_results.Rescored,
    on_results.DuelVoided,
    on_duellists.Warned,
    on_duellists.Disqualified,
    on_record.Reopened,
    on_record.Overturned,
    on_plays.RemovalOverturned,
    on_duellists.Suspended,
)
KINDS = {declared.kind(): declared for declared in _DECLARED}


def kinds_at(level: Level) -> tuple[type[Ruling], ...]:
    return tuple(kind for kind in KINDS.values() if level in kind.LEVELS)
