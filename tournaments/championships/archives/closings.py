"""Each time that a championship was closed. A fingerprint once published must stay checkable."""

from typing import NamedTuple

from eventlog import store
from eventlog.models import StoredEvent
from rules_engine.championship.stream import ChampionshipClosed
from tournaments.results.projections.championships import CHAMPIONSHIP


class Closing(NamedTuple):
    position: int
    recorded_at: str
    fingerprint: str
    reopened: bool


def closings(championship: str, as_of: int | None = None) -> list[Closing]:
    """Newest first, as they were known at a position in the log."""
    history = store.load(CHAMPIONSHIP, championship, as_of)
    events = StoredEvent.objects.filter(
        stream=history.stream, version__lte=history.version, type=ChampionshipClosed.TYPE
    )
    return [
        Closing(
            event.position, event.recorded_at, event.hash, later > 0 or not history.state.closed
        )
        for later, event in enumerate(events.order_by("-version"))
    ]
