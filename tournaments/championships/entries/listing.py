from typing import NamedTuple

from duellists.models.roster import Duellist
from duellists.roster.finding import ids_behind
from duellists.roster.name_book import NameBook
from eventlog import store
from eventlog.errors import NotFound
from rules_engine.championship.programmes.proceedings import ChampionshipEntry
from rules_engine.championship.programmes.programme import PlannedRound
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.results.projections.championships import CHAMPIONSHIP


class ListedEntrant(NamedTuple):
    duellist: Duellist
    entry: ChampionshipEntry
    joins: PlannedRound | None
    # Its place on the waiting list.
    queue: int | None


def entrants(showing: ShownProgramme) -> list[ListedEntrant]:
    """By name, then the waiting list in its order, then those who have left.

    Whoever has a result is in, even if never entered. Merged profiles are listed once, unless
    both have a live entry, which an organizer must see to withdraw.
    """
    rows, entries = _profiles(showing), showing.flow.proceedings.entries

    def is_live(row: ListedEntrant) -> bool:
        return row.duellist.id in entries and not row.entry.withdrawn

    chosen: dict[str, ListedEntrant] = {}
    for row in sorted(rows, key=lambda row: (not is_live(row), row.duellist.id not in entries)):
        chosen.setdefault(row.duellist.slug, row)
    return [row for row in rows if is_live(row) or chosen[row.duellist.slug] is row]


def _profiles(showing: ShownProgramme) -> list[ListedEntrant]:
    proceedings = showing.flow.proceedings
    stages = {stage.key: stage for stage in proceedings.programme.stages}
    queue = {who: place for place, who in enumerate(proceedings.waiting(), 1)}
    played = (r.duellist for duel in showing.flow.played.duels.values() for r in duel.results)
    entries = dict.fromkeys(played, ChampionshipEntry()) | proceedings.entries
    rows = [
        ListedEntrant(showing.duellists[who], entry, stages.get(entry.joins), queue.get(who))
        for who, entry in entries.items()
    ]
    rows.sort(key=lambda row: bool(row.duellist.merged_into))
    return sorted(rows, key=lambda e: (e.entry.withdrawn, e.queue or 0, e.duellist.sort_name))


def entrant_called(showing: ShownProgramme, slug: str) -> ListedEntrant:
    """A merged profile's id or own slug picks it out from beside its survivor."""
    for row in _profiles(showing):
        if row.duellist.merged_into and slug in (row.duellist.id, row.duellist.own_slug):
            return row
    profiles = ids_behind(slug)
    for row in entrants(showing):
        if row.duellist.id in profiles:
            return row
    raise NotFound("That duellist is not in this championship.")


def name_book_of(club: str, championship: str | None) -> NameBook:
    state = store.load(CHAMPIONSHIP, championship).state if championship else None
    return NameBook(club, championship, state.proceedings.entries if state else ())
