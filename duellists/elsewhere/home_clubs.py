"""Which results a duellist's own club recorded. All others are results elsewhere."""

from collections.abc import Sequence

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.streams import History
from rules_engine.people.duellists import DuellistRegistered, DuellistState, Transferred
from rules_engine.people.identity import DuellistMerged


class HomeClubs:
    """A club is home until the duellist transfers out, or its profile is merged into another.

    The log's order decides, since either club could give a duel or a transfer any date.
    """

    def __init__(self, lines: Sequence[ResultLine], aliases: Aliases) -> None:
        self._aliases = aliases
        survivors = {aliases.survivor(line.duellist_id) for line in lines}
        self._profiles = Duellist.objects.in_bulk(aliases.behind(survivors))
        moved = [id for id, row in self._profiles.items() if row.former_clubs or row.merged_into]
        # The position in the log at which each survivor last left each club.
        self._left: dict[tuple[str, str], int] = {}
        for id, history in store.load_many(DUELLIST, moved).items():
            for club, position in _departures(history).items():
                key = aliases.survivor(id), club
                self._left[key] = max(position, self._left.get(key, 0))

    def is_home(self, line: ResultLine) -> bool:
        survivor = self._aliases.survivor(line.duellist_id)
        if line.club == self._profiles[survivor].club_id:
            return True
        return line.opened < self._left.get((survivor, line.club), 0)


def _departures(history: History[DuellistState]) -> dict[str, int]:
    club, left = "", {}
    for entry in history.entries:
        if isinstance(entry.event, Transferred | DuellistMerged):
            left[club] = entry.position
        if isinstance(entry.event, DuellistRegistered | Transferred):
            club = entry.event.club
    return left
