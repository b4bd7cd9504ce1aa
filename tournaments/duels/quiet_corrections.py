"""What a quiet correction replaced is for the club's officials. Others see that there was one."""

from collections.abc import Iterable

from eventlog import store
from eventlog.database import batched
from eventlog.errors import Forbidden
from eventlog.models import StoredEvent
from eventlog.streams import History
from rules_engine.duel.scoring.events import PlayUndone
from rules_engine.duel.stream import DuelState, HeadingCorrected, SheetCorrected
from tournaments.results.projections.duels import DUEL


def any_corrected(duels: Iterable[str], since: int) -> bool:
    types = (SheetCorrected.TYPE, HeadingCorrected.TYPE)
    later = StoredEvent.objects.filter(type__in=types, position__gt=since)
    return any(later.filter(stream__in=map(DUEL.stream, ids)).exists() for ids in batched(duels))


def require_uncorrected(duels: Iterable[str], since: int) -> None:
    """For the public's download of sheets as they stood at a position."""
    if any_corrected(duels, since):
        raise Forbidden(
            "A sheet has been corrected since then, so only the club's officials can download it "
            "as it stood. Anyone can download it as it stands."
        )


def as_corrected(past: History[DuelState]) -> History[DuelState] | None:
    """A duel at an earlier step, without the slips that were mended later. None if it had none."""
    if not past.state.lines and not past.state.played:
        return None
    later = store.load(DUEL, past.id).entries[past.version :]
    if sheets := [entry for entry in later if isinstance(entry.event, SheetCorrected)]:
        return store.load(DUEL, past.id, sheets[-1].position)
    events = (entry.event for entry in later)
    undos = [one for one in events if isinstance(one, PlayUndone) and one.entry <= past.version]
    # A duel that had ended was on the public record as it was, until a ruling reopened it.
    return past.copy().add(undos) if undos and past.state.is_open else None
