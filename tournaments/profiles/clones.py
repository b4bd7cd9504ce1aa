"""The clone prices that one duellist has lived under, read from the log."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from duellists.clubs.projection import CLUB
from duellists.roster.models import Duellist
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.streams import History
from rules_engine.careers.clones import Departure, Moment, Price, club_at, cost_at
from rules_engine.clubs import CampaignSet, ClubState
from rules_engine.duellists import Transferred


class ClonePrices:
    def __init__(self, duellist: Duellist) -> None:
        self._club = duellist.club_id
        self._departures = list(_departures(duellist)) if duellist.former_clubs else []
        clubs = store.load_many(CLUB, {self._club, *(left.club for left in self._departures)})
        self._prices = {id: list(_prices(club)) for id, club in clubs.items()}

    def cost(self, death: Moment) -> Decimal:
        return cost_at(death, self._prices[club_at(death, self._departures, self._club)])


def _departures(duellist: Duellist) -> Iterator[Departure]:
    entries = store.load(DUELLIST, duellist.id).entries
    positions = [entry.position for entry in entries if isinstance(entry.event, Transferred)]
    for (club, day), position in zip(duellist.former_clubs, positions, strict=True):
        yield Departure(club, day, position)


def _prices(club: History[ClubState]) -> Iterator[Price]:
    zone, cost = ZoneInfo(club.state.time_zone), None
    for entry in club.entries:
        event = entry.event
        if isinstance(event, CampaignSet) and (event.clone_cost != cost or event.clone_cost_from):
            cost = event.clone_cost
            set_on = datetime.fromisoformat(entry.recorded_at).astimezone(zone).date()
            yield Price(cost, set_on, entry.position, event.clone_cost_from)
