"""Where duellists appear. The log is asked, since an open or void duel has no result lines."""

from collections.abc import Collection

from eventlog import store
from eventlog.database import batched
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.models import Backing


def meetings(these: Collection[str], those: Collection[str]) -> list[str]:
    """The names of the duels that hold one of these and one of those."""
    found = store.load_many(DUEL, store.mentioning(DUEL, these) & store.mentioning(DUEL, those))
    return [
        duel.heading.name
        for duel in (history.state for history in found.values())
        if not duel.removed and all(duel.parties.intersection(side) for side in (these, those))
    ]


def hosts(duellists: Collection[str]) -> set[tuple[str, str | None]]:
    """Each club, and championship if any, in which one of them has fought or entered."""
    found: set[tuple[str, str | None]] = set()
    for ids in batched(store.mentioning(DUEL, duellists)):
        found.update(Duel.objects.filter(id__in=ids).values_list("club", "championship"))
    for ids in batched(store.mentioning(CHAMPIONSHIP, duellists)):
        found.update(Championship.objects.filter(id__in=ids).values_list("club", "id"))
    return found


def sponsors_clubs(duellists: Collection[str]) -> set[str]:
    """Each club whose sponsors have backed one of them, or offered one a contract."""
    rows = (model.objects.filter(duellist__in=duellists) for model in (Backing, Contract))
    return {club for found in rows for club in found.values_list("sponsor__club", flat=True)}
