"""The position in the log that a view of the past means."""

from datetime import datetime

from eventlog import counters, store
from eventlog.errors import NotFound
from rules_engine.championship.stream import ChampionshipClosed
from rules_engine.duel.rulings.on_record import Reopened
from tournaments.results.models.rulings import Ruling


def position_of(
    as_of: int | None = None, at: datetime | None = None, before_ruling: int | None = None
) -> int | None:
    if before_ruling is not None:
        if (ruling := Ruling.objects.filter(number=before_ruling).first()) is None:
            raise NotFound(f"There is no ruling {before_ruling}.")
        reopening = store.stored_with(ruling.position, Reopened.TYPE, reach=-1)
        return (reopening or ruling.position) - 1
    # A link to the future would not last.
    if as_of and as_of > counters.read(counters.POSITION):
        raise NotFound("The log has not reached that position.")
    return store.position_at(at) if at else as_of


def position_after(ruling: Ruling) -> int:
    """With the closing that was part of it. A protest's answer may lie between the two."""
    return store.stored_with(ruling.position, ChampionshipClosed.TYPE, reach=2) or ruling.position
