"""Which club a duellist belonged to when something happened.

Dates alone cannot say what came first, since a duel may be undated or dated in a game year. So
everything here also has its position in the log.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple


class DayAndPosition(NamedTuple):
    day: date | None
    position: int


class Departure(NamedTuple):
    club: str
    day: date
    position: int

    def follows(self, moment: DayAndPosition) -> bool:
        return (moment.day or self.day, moment.position) < (self.day, self.position)


def club_at(moment: DayAndPosition, departures: Sequence[Departure], present_club: str) -> str:
    return next((left.club for left in departures if left.follows(moment)), present_club)
