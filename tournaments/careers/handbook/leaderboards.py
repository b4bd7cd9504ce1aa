"""Leaderboards. The pages, their downloads and the API share them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from duellists.careers.handbook import COLUMNS
from duellists.output.tables import FormattedFigure, Table
from rules_engine.careers.handbook import CareerRecord
from rules_engine.careers.leaders import STATISTICS, Number, ranked
from rules_engine.core.declaring import as_answer
from tournaments.careers.handbook.selection import HandbookLine

RATING = "rating"
TITLES = {RATING: "Rating"} | {key: one.title for key, one in STATISTICS.items()}
# The others describe a whole career, and mean little over a part of one.
SEASON_COLUMNS = [column for column in COLUMNS if column.key not in ("yr", "clone", "ace")]
# A ratio from one lucky night should not lead the site.
DUELS_TO_LEAD = 3
ON_A_CARD = 5


@as_answer("rank", "tied", "value", "line")
class Leader(NamedTuple):
    rank: int
    tied: bool
    line: HandbookLine
    value: str
    figure: str

    @property
    def duel_log(self) -> str:
        return self.line.duel_log(self.figure)


@as_answer("statistic", "fewest_duels", "top", "level_with_top")
@dataclass
class Leaderboard:
    statistic: str
    fewest_duels: int
    # A list or, from a stored leaderboard, only its length and slices.
    leaders: Any
    top: list[Leader]
    level_with_top: Annotated[int, "Others who share the last rank shown."]

    @property
    def title(self) -> str:
        return TITLES[self.statistic]


def usual_fewest(key: str) -> int:
    """Only ratios and ratings need a number of Duels."""
    return DUELS_TO_LEAD if key == RATING or STATISTICS[key].is_ratio else 0


def figure_of(key: str) -> str:
    return "duels" if key == RATING else STATISTICS[key].figure


def counted(key: str, record: CareerRecord) -> int:
    """The Duels that a leaderboard's fewest is compared with."""
    return record.duels if key == RATING else STATISTICS[key].counted(record)


def value_of(key: str, record: CareerRecord, rating: int | None) -> Number | None:
    """None for whoever is not on the leaderboard, however few Duels it asks for."""
    if key == RATING:
        return rating if record.duels else None
    return STATISTICS[key].of(record)


def printed(key: str, value: Number) -> str:
    return str(value) if key == RATING else STATISTICS[key].printed(value)


def _level_with_top(leaders: Sequence[Leader]) -> int:
    """How many miss the card only by the order of their names."""
    return sum(leader.rank <= ON_A_CARD for leader in leaders[ON_A_CARD:])


def ranking(lines: Sequence[HandbookLine], key: str, fewest: int) -> list[Leader]:
    values = {
        line: value_of(key, line.record, line.rating if key == RATING else None)
        for line in lines
        if counted(key, line.record) >= fewest
    }
    qualified = {line: value for line, value in values.items() if value is not None}
    figure = figure_of(key)
    leaders: list[Leader] = []
    for rank, tied, line in ranked(qualified):
        value = leaders[-1].value if rank <= len(leaders) else printed(key, qualified[line])
        leaders.append(Leader(rank, tied, line, value, figure))
    return leaders


def rank_lines(
    lines: Sequence[HandbookLine], statistic: str | None, fewest: int | None
) -> list[Leaderboard]:
    """The one leaderboard or, with no statistic, every leaderboard that has anyone on it."""
    found = []
    for key in [statistic] if statistic else TITLES:
        needed = usual_fewest(key) if fewest is None else fewest
        if (leaders := ranking(lines, key, needed)) or statistic:
            found.append(
                Leaderboard(key, needed, leaders, leaders[:ON_A_CARD], _level_with_top(leaders))
            )
    return found


def leaderboards_table(shown: Sequence[Leaderboard]) -> Table:
    keys = [column.key for column in SEASON_COLUMNS]
    return Table(
        "leaders",
        ["statistic", "rank", "duellist", "value", *keys, "club"],
        (
            [
                one.statistic,
                leader.rank,
                leader.line.duellist.name,
                FormattedFigure(leader.value),
                *(FormattedFigure(getattr(leader.line.listing, key)) for key in keys),
                leader.line.duellist.club.name,
            ]
            for one in shown
            for leader in one.leaders
        ),
    )
