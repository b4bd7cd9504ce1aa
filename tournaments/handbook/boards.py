"""Leaderboards. The pages, their downloads and the API share them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from duellists.careers.handbook import COLUMNS
from duellists.leaders.summary import TALLIES
from duellists.ratings.summary import RATINGS
from duellists.web.tables import Figure, Table
from rules_engine.leaders import STATISTICS, Number, ranked
from tournaments.handbook.selection import Line

RATING = "rating"
TITLES = {RATING: "Rating"} | {key: one.title for key, one in STATISTICS.items()}
# The others describe a whole career, and mean little over a part of one.
SEASON_COLUMNS = [column for column in COLUMNS if column.key not in ("yr", "clone", "ace")]
# A ratio from one lucky night should not lead the site.
DUELS_TO_LEAD = 3
_ON_A_CARD = 5


class Leader(NamedTuple):
    rank: int
    tied: bool
    line: Line
    value: str
    figure: str

    @property
    def duel_log(self) -> str:
        return self.line.duel_log(self.figure)


@dataclass
class Board:
    statistic: str
    fewest_duels: int
    leaders: list[Leader]

    @property
    def title(self) -> str:
        return TITLES[self.statistic]

    @property
    def top(self) -> list[Leader]:
        return self.leaders[:_ON_A_CARD]

    @property
    def level_with_top(self) -> int:
        """How many miss the card only by the order of their names."""
        return sum(leader.rank <= _ON_A_CARD for leader in self.leaders[_ON_A_CARD:])


def board(lines: Sequence[Line], key: str, fewest: int | None = None) -> Board:
    """Unless `fewest` says otherwise, only ratios and ratings need a number of Duels."""
    statistic = STATISTICS.get(key)
    if fewest is None:
        fewest = DUELS_TO_LEAD if statistic is None or statistic.is_ratio else 0
    values: dict[Line, Number | None]
    if statistic:
        values = {line: statistic.of(line.record, fewest) for line in lines}
    else:
        values = {line: line.rating for line in lines if line.record.duels >= max(fewest, 1)}
    qualified = {line: value for line, value in values.items() if value is not None}
    printed, figure = (statistic.printed, statistic.figure) if statistic else (str, "duels")
    leaders = [
        Leader(rank, tied, line, printed(qualified[line]), figure)
        for rank, tied, line in ranked(qualified)
    ]
    return Board(key, fewest, leaders)


def boards(lines: Sequence[Line], fewest: int | None = None) -> list[Board]:
    """Every board that has anyone on it."""
    return [found for key in TITLES if (found := board(lines, key, fewest)).leaders]


def is_behind(statistic: str | None = None) -> bool:
    """With no statistic, for a page that shows them all."""
    return TALLIES.is_behind() or (statistic in (None, RATING) and RATINGS.is_behind())


def boards_table(shown: Sequence[Board]) -> Table:
    keys = [column.key for column in SEASON_COLUMNS]
    return Table(
        "leaders",
        ["statistic", "rank", "duellist", "value", *keys, "club"],
        (
            [
                *(one.statistic, leader.rank, leader.line.duellist.name, Figure(leader.value)),
                *(Figure(getattr(leader.line.listing, key)) for key in keys),
                leader.line.duellist.club.name,
            ]
            for one in shown
            for leader in one.leaders
        ),
    )
