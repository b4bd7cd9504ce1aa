"""A removed duel may have been recorded again, mended or in another championship."""

from collections.abc import Collection, Iterator
from itertools import accumulate

from duellists.models.aliases import Aliases
from eventlog import store
from eventlog.models import StoredEvent
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.duel.repeats import Outline
from rules_engine.duel.stream import DuelOpened, DuelRemoved, DuelRestored, DuelState, identity
from tournaments.duels.titles import title
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL


def require_no_duplicate(returning: Collection[History[DuelState]]) -> None:
    """Two that were ever on the site together are two duels, however alike they are."""
    if not returning:
        return
    merges = Aliases().survivors()
    known: dict[object, list[History[DuelState]]] = {}
    for other in _arrived_since(returning):
        for mark in _marks(Outline.of(other.state, merges)):
            known.setdefault(mark, []).append(other)
    for duel in returning:
        marks = _marks(Outline.of(duel.state, merges))
        for twin in (other for mark in marks for other in known.get(mark, ())):
            if not _stood_together(duel, twin):
                raise Refused(
                    f"“{title(duel.state.heading)}” would be on the site twice, since "
                    f"“{title(twin.state.heading)}” has been recorded in its place. Remove that "
                    "duel, or undo the import that brought it, first."
                )


def _arrived_since(removed: Collection[History[DuelState]]) -> Collection[History[DuelState]]:
    """Their clubs' duels that were opened or restored after the first of these was removed."""
    since = min(duel.entries[-1].position for duel in removed)
    restorings = StoredEvent.objects.filter(position__gt=since, type=DuelRestored.TYPE)
    restored = set(restorings.values_list("stream", flat=True))
    rows = Duel.objects.filter(club__in={duel.state.club for duel in removed})
    ids = [
        id
        for id, opened in rows.values_list("id", "opened")
        if opened > since or DUEL.stream(id) in restored
    ]
    return store.load_many(DUEL, ids).values()


def _stood_together(*duels: History[DuelState]) -> bool:
    comings_and_goings = sorted(
        (entry.position, -1 if isinstance(entry.event, DuelRemoved) else 1)
        for duel in duels
        for entry in duel.entries
        if isinstance(entry.event, DuelOpened | DuelRemoved | DuelRestored)
    )
    return len(duels) in accumulate(step for _, step in comings_and_goings)


def _marks(duel: Outline) -> Iterator[object]:
    """Two duels that share one of these are the same, though its name or its sheet was mended."""
    day, places = duel.heading.played_on, frozenset(duel.places.items())
    yield day, identity(duel.heading), duel.field if day else places
    if day and places:
        yield day, places
