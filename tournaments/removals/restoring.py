"""Adds the events that restore things to their loaded histories. The caller locks and saves."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from duellists.clubs.projection import CLUB
from duellists.models.accounts import Account
from duellists.models.naming import Slugs, fold, is_taken
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone, removed_among
from duellists.roster.hiding import NameBlanker
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.database import batched
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.people import clubs, duellists
from tournaments.removals.duplicates import require_no_duplicate
from tournaments.removals.kinds import REMOVABLE, club_of, name_of, of_kind
from tournaments.removals.returning_duels import require_room_for
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL


def restore(coming: Sequence[History[Any]]) -> None:
    """All or nothing. Each must be removed, and whatever it needs must be here or among them."""
    require_no_duplicate(of_kind(DUEL, coming).values())
    _require_present(coming)
    for history in coming:
        if history.kind not in (CLUB, DUELLIST, DUEL):
            _require_free_name(history)
    _require_no_new_namesake(of_kind(DUELLIST, coming).values())
    require_room_for(list(of_kind(DUEL, coming).values()), of_kind(CHAMPIONSHIP, coming))
    slugs = _slugs(coming)
    for history in coming:
        history.add([REMOVABLE[history.kind.name].restored(slugs[history.id])])
    _catch_up(coming)


def needed_by(history: History[Any]) -> set[str]:
    """The ids of what must be on the site for this to be."""
    state, needed = history.state, {club_of(history)}
    if history.kind is DUEL:
        needed.update(state.parties, [state.championship])
    elif history.kind is CHAMPIONSHIP:
        needed.update(state.proceedings.named())
    elif history.kind is DUELLIST:
        needed.add(state.merged_into)
    return set(filter(None, needed)) - {history.id}


def _require_present(coming: Sequence[History[Any]]) -> None:
    needs = {id: history for history in coming for id in needed_by(history)}
    if missing := removed_among(needs.keys() - {history.id for history in coming}):
        lacking = Tombstone.objects.get(id=min(missing))
        name = NameBlanker.in_club(lacking.club)(lacking.name)
        raise Refused(
            f"{name_of(needs[lacking.id])} needs the {lacking.kind} {name}, which has "
            "been removed. That must be restored first."
        )


def _require_free_name(history: History[Any]) -> None:
    noun, name = history.kind.name, name_of(history)
    if is_taken(REMOVABLE[noun].in_clubs([club_of(history)]), name):
        raise Refused(f"The club now has another {noun} called {name}. Rename that one first.")


def _require_no_new_namesake(coming: Collection[History[duellists.DuellistState]]) -> None:
    """Two who shared a name before may do so again. A newer one is likely to be the same person."""
    by_name = {(one.state.club, name_key(name_of(one))): one for one in coming}
    for names in batched({fold(name_of(one)) for one in coming}):
        for other in Duellist.objects.filter(sort_name__in=names):
            one = by_name.get((other.club_id, name_key(other.name)))
            if one and _named_at(other) > one.entries[-1].position:
                raise Refused(
                    f"The club now has another duellist called {other}. Rename that one first. "
                    "If they are one person, you can then merge the two."
                )


def _named_at(duellist: Duellist) -> int:
    naming = (duellists.DuellistRegistered, duellists.DuellistRenamed)
    entries = store.load(DUELLIST, duellist.id).entries
    return max(entry.position for entry in entries if isinstance(entry.event, naming))


def _slugs(coming: Sequence[History[Any]]) -> dict[str, str]:
    """Old slugs are given back first, so that none of them is handed to another as a new one."""
    free = {name: Slugs(kind.model) for name, kind in REMOVABLE.items()}
    kept = {
        one.id: one.state.slug
        for one in coming
        # A hidden duellist's slug was never given up.
        if getattr(one.state, "hidden", None) or free[one.kind.name].take_back(one.state.slug)
    }
    return {one.id: kept.get(one.id) or free[one.kind.name].take(one.state.slug) for one in coming}


def _catch_up(coming: Sequence[History[Any]]) -> None:
    """What was removed had no rows, so it missed whatever happened around it meanwhile."""
    for club in of_kind(CLUB, coming).values():
        gone = set(_deleted({account for account, _ in club.state.roles}))
        club.add(clubs.RoleRevoked(*role) for role in sorted(club.state.roles) if role[0] in gone)
    returning = {history.id for history in coming}
    for duellist in of_kind(DUELLIST, coming).values():
        duellist.add(map(duellists.ClaimEnded, _deleted(set(duellist.state.claims))))
        hidden = duellist.state.hidden
        # A sheet that holds the neutral name may have made a newcomer of it.
        if hidden and Duellist.objects.filter(slug=hidden.slug).exists():
            duellist.add([replace(hidden, slug=Slugs(Duellist).take(hidden.slug))])
        wanted = duellist.state.moving_to
        if wanted and wanted not in returning and removed_among([wanted]):
            duellist.add([duellists.TransferAsked(None)])


def _deleted(accounts: set[str]) -> Iterator[str]:
    if accounts:
        kept = Account.objects.filter(pk__in=accounts).values_list("pk", flat=True)
        yield from sorted(accounts.difference(kept))
