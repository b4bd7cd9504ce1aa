from typing import NamedTuple

from duellists.models.roster import Duellist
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

    Whoever has a result is in, even if never entered.
    """
    proceedings = showing.flow.proceedings
    stages = {stage.key: stage for stage in proceedings.programme.stages}
    queue = {who: place for place, who in enumerate(proceedings.waiting(), 1)}
    played = (r.duellist for duel in showing.flow.played.duels.values() for r in duel.results)
    entries = dict.fromkeys(played, ChampionshipEntry()) | proceedings.entries
    rows = [
        ListedEntrant(showing.duellists[who], entry, stages.get(entry.joins), queue.get(who))
        for who, entry in entries.items()
    ]
    return sorted(rows, key=lambda e: (e.entry.withdrawn, e.queue or 0, e.duellist.sort_name))


def entrant_called(showing: ShownProgramme, slug: str) -> ListedEntrant:
    for row in entrants(showing):
        if row.duellist.slug == slug:
            return row
    raise NotFound("That duellist is not in this championship.")


def name_book_of(club: str, championship: str | None) -> NameBook:
    state = store.load(CHAMPIONSHIP, championship).state if championship else None
    return NameBook(club, championship, state.proceedings.entries if state else ())
