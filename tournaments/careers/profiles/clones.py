"""The clone prices that one duellist has lived under, read from the log."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from duellists.clubs.projection import CLUB
from duellists.models.roster import Duellist
from duellists.roster.membership import Memberships
from eventlog import store
from eventlog.streams import History
from rules_engine.careers.clones import ClonePrice, cost_at
from rules_engine.careers.membership import DayAndPosition
from rules_engine.people.clubs import CampaignSet, ClubState


class ClonePrices:
    def __init__(self, duellist: Duellist) -> None:
        self._duellist, self._memberships = duellist, Memberships([duellist])
        clubs = store.load_many(CLUB, {duellist.club_id, *dict(duellist.former_clubs)})
        self._prices = {id: list(_prices(club)) for id, club in clubs.items()}

    def cost(self, death: DayAndPosition) -> Decimal:
        return cost_at(death, self._prices[self._memberships.club_at(self._duellist, death)])


def _prices(club: History[ClubState]) -> Iterator[ClonePrice]:
    zone, cost = ZoneInfo(club.state.time_zone), None
    for entry in club.entries:
        event = entry.event
        if isinstance(event, CampaignSet) and (event.clone_cost != cost or event.clone_cost_from):
            cost = event.clone_cost
            set_on = datetime.fromisoformat(entry.recorded_at).astimezone(zone).date()
            yield ClonePrice(cost, set_on, entry.position, event.clone_cost_from)
