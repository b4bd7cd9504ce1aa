"""Where duellists appear. The log is asked, since an open or void duel has no result lines."""

from collections.abc import Collection

from duellists.models.tombstones import Tombstone
from eventlog import store
from eventlog.database import batched
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.sponsors.contracts.projection import CONTRACT
from tournaments.sponsors.projection import SPONSOR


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


def clubs_naming(duellists: Collection[str]) -> set[str]:
    """Each club whose duels, championships or sponsors have named one of them.

    What has been removed counts too, since it may be restored.
    """
    offers = store.load_many(CONTRACT, store.mentioning(CONTRACT, duellists)).values()
    sponsors = store.mentioning(SPONSOR, duellists) | {offer.state.sponsor for offer in offers}
    clubs = {sponsor.state.club for sponsor in store.load_many(SPONSOR, sponsors).values()}
    for kind, model in ((DUEL, Duel), (CHAMPIONSHIP, Championship)):
        for ids in batched(store.mentioning(kind, duellists)):
            for rows in (model.objects, Tombstone.objects):
                clubs.update(rows.filter(id__in=ids).values_list("club", flat=True))
    return clubs
