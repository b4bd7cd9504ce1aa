"""The clubs that duellists have left, read from the log."""

from collections.abc import Iterable

from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.streams import History
from rules_engine.careers.membership import DayAndPosition, Departure, club_at
from rules_engine.people.duellists import DuellistState, Transferred


class Memberships:
    def __init__(self, duellists: Iterable[Duellist]) -> None:
        histories = store.load_many(DUELLIST, {one.id for one in duellists if one.former_clubs})
        self._departures = {id: _departures(history) for id, history in histories.items()}

    def club_at(self, duellist: Duellist, moment: DayAndPosition) -> str:
        return club_at(moment, self._departures.get(duellist.id, []), duellist.club_id)


def _departures(history: History[DuellistState]) -> list[Departure]:
    transfers = [entry for entry in history.entries if isinstance(entry.event, Transferred)]
    return [
        Departure(club, day, transfer.position)
        for (club, day), transfer in zip(history.state.former_clubs, transfers, strict=True)
    ]
