"""What has been removed, as its club's organizers are shown it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from duellists.models.accounts import username_of
from duellists.models.clubs import Club
from duellists.models.naming import Named
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone
from eventlog.operations import Caller
from rules_engine.core.text import counted
from tournaments.removals import entries
from tournaments.removals.kinds import REMOVABLE
from tournaments.results.models.championships import Championship


class RemovedThing(NamedTuple):
    tombstone: Tombstone
    name: str
    # None for a club that is itself what was removed.
    club: Club | None
    # The name of a duel's or an entry's championship.
    championship: str
    # How many of each kind went with it, and will come back with it.
    along: dict[str, int]

    @property
    def along_in_words(self) -> list[str]:
        return in_words(self.along)


def restorable(caller: Caller, club: Club | None = None) -> QuerySet[Any]:
    """Newest first. What went along with something, or is in a removed club, is not listed."""
    rows = Tombstone.seen_by(caller).filter(along_with="")
    rows = rows.filter(Q(kind="club") | Q(club__in=Club.objects.values("id")))
    return (rows.filter(club=club.id) if club else rows).annotate(username=username_of("actor"))


def described(tombstones: Iterable[Tombstone]) -> list[RemovedThing]:
    rows = list(tombstones)
    clubs = Club.objects.in_bulk({row.club for row in rows})
    named = {id for row in rows for id in (row.championship, row.duellist) if id}
    names = {
        id: one.name
        for model in (Championship, Duellist, Tombstone)
        for id, one in model._default_manager.in_bulk(named).items()
    }
    along: dict[str, dict[str, int]] = {row.id: {} for row in rows}
    taken = Tombstone.objects.filter(along_with__in=along).order_by("kind")
    for id, kind, count in taken.values_list("along_with", "kind").annotate(Count("id")):
        along[id][kind] = count
    return [
        RemovedThing(
            row,
            names[row.duellist] if row.duellist else row.name,
            clubs.get(row.club),
            names.get(row.championship or "", ""),
            along[row.id],
        )
        for row in rows
    ]


def in_words(kinds: Iterable[str] | dict[str, int]) -> list[str]:
    return [counted(count, kind) for kind, count in Counter(kinds).items()]


def back_again(tombstone: Tombstone) -> Named:
    """What it stood for, once that is restored. For an entry, that is its duellist."""
    if tombstone.kind == entries.KIND:
        return Duellist.objects.get(id=tombstone.duellist)
    return REMOVABLE[tombstone.kind].model.objects.get(id=tombstone.id)
