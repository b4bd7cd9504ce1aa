from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from duellists.clubs.roles import within_duty
from duellists.models.aliases import Aliases
from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist
from eventlog.operations import Caller
from rules_engine.people.sponsors import Backed
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.sponsors.models import Backing, Sponsor


def backable(caller: Caller, kind: Backed) -> QuerySet[Any]:
    if kind is Backed.CHAMPIONSHIP:
        return Championship.seen_by(caller)
    models: dict[Backed, Any] = {Backed.CLUB: Club, Backed.DUEL: Duel, Backed.DUELLIST: Duellist}
    rows: QuerySet[Any] = models[kind].objects.all()
    return rows


def club_of(backed: Any) -> str:
    return str(getattr(backed, "club_id", backed.id))


def ids_of(backed: Any) -> list[str]:
    """Its own id or, for a duellist, that of every profile merged with it."""
    return Aliases().kin(backed.id) if isinstance(backed, Duellist) else [backed.id]


def survivors(aliases: Aliases, duellists: Iterable[str]) -> dict[str, Duellist]:
    """The profile to show for each id."""
    into = {id: aliases.survivor(id) for id in duellists}
    rows = Duellist.objects.in_bulk(set(into.values()))
    return {id: rows[survivor] for id, survivor in into.items()}


def with_survivors(backings: Iterable[Backing]) -> list[Backing]:
    rows = list(backings)
    people = survivors(Aliases(), (row.target for row in rows if row.duellist_id))
    for row in rows:
        if row.duellist_id:
            row.duellist = people[row.target]
    return rows


def backings_of(targets: Iterable[str]) -> list[Backing]:
    """One for each sponsor. The caller has checked that the viewer may see the targets."""
    rows = Backing.objects.filter(target__in=list(targets)).select_related("sponsor")
    return list({row.sponsor_id: row for row in rows}.values())


def kept_by(caller: Caller) -> QuerySet[Sponsor]:
    """The sponsors that the caller acts for."""
    return within_duty(Sponsor.objects.select_related("club"), caller, Duty.ORGANIZE)
