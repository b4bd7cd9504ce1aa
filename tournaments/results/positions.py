"""The position in the log that a view of the past means."""

from datetime import datetime

from eventlog import counters, store
from eventlog.errors import NotFound
from tournaments.results.models.rulings import Ruling


def position_of(
    as_of: int | None = None, at: datetime | None = None, before_ruling: int | None = None
) -> int | None:
    if before_ruling is not None:
        if (ruling := Ruling.objects.filter(number=before_ruling).first()) is None:
            raise NotFound(f"There is no ruling {before_ruling}.")
        return ruling.position - 1
    # A link to the future would not last.
    if as_of and as_of > counters.read(counters.POSITION):
        raise NotFound("The log has not reached that position.")
    return store.position_at(at) if at else as_of
