"""Who leads in each of the Handbook's statistics, and who holds its records."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeVar

from rules_engine.careers.handbook import CareerRecord, career, is_duel
from rules_engine.core.figures import plain, ratio
from rules_engine.duel.results import Result

T = TypeVar("T")
Number = Fraction | int


class Statistic(NamedTuple):
    """`figure` is the Handbook column behind it, and `counted` the Duels that it is taken over."""

    key: str
    title: str
    figure: str
    value: Callable[[CareerRecord], Number | None]
    counted: Callable[[CareerRecord], int] = lambda record: record.duels
    is_ratio: bool = False

    def of(self, record: CareerRecord, fewest_duels: int = 0) -> Number | None:
        """None for whoever does not qualify. Nobody leads in a count with none."""
        value = self.value(record) if self.counted(record) >= fewest_duels else None
        return value if self.is_ratio else value or None

    def printed(self, value: Number) -> str:
        return ratio(Fraction(value)) if self.is_ratio else plain(value)


STATISTICS = {
    one.key: one
    for one in (
        Statistic("wins", "Wins", "wins", lambda r: Fraction(r.half_wins, 2)),
        Statistic("wp", "Winning percentage", "wp", lambda r: r.wp, is_ratio=True),
        Statistic("tha", "To-hit average", "tha", lambda r: r.tha, lambda r: r.tha_duels, True),
        Statistic(
            "cka", "Combatant kill average", "cka", lambda r: r.cka, lambda r: r.cka_duels, True
        ),
        Statistic("sp", "Survival percentage", "sp", lambda r: r.sp, lambda r: r.sp_duels, True),
        Statistic("kills", "Vehicle kills", "ace", lambda r: r.vehicle_kills),
        Statistic("people", "People killed", "cka", lambda r: r.combatants_killed),
        Statistic("hits", "Hits", "tha", lambda r: r.hits),
        Statistic("duels", "Duels fought", "duels", lambda r: r.duels),
    )
}


class Category(NamedTuple):
    """A page of the record book. A ratio needs `fewest_duels` to count there."""

    title: str
    statistics: tuple[str, ...]
    fewest_duels: int = 0


_OVER_TIME = ("wins", "kills", "people", "duels", "wp", "tha", "cka")
BOOK = {
    "duel": Category("In one Duel", ("kills", "people", "hits")),
    "streak": Category("In a row", ("wins",)),
    "season": Category("In one season", _OVER_TIME, 5),
    "career": Category("In a career", _OVER_TIME, 10),
}


class Span(NamedTuple):
    """What a record was set over: a duel, a run of them, a year, or with neither a career."""

    duellist: str
    year: int | None = None
    duel: str | None = None
    last_duel: str | None = None


class PersonalBest(NamedTuple):
    value: Number
    # Each time that it was reached.
    spans: list[Span]


def ranked(values: Mapping[T, Number]) -> list[tuple[int, bool, T]]:
    """Highest first, each with its rank and whether that is shared."""
    # Comparing or hashing fractions is slow, and a large leaderboard has few distinct values.
    levels: dict[tuple[int, int], list[T]] = {}
    for who, value in values.items():
        levels.setdefault(value.as_integer_ratio(), []).append(who)
    ranks: list[tuple[int, bool, T]] = []
    for level in sorted(levels.values(), key=lambda level: values[level[0]], reverse=True):
        rank = len(ranks) + 1
        ranks += [(rank, len(level) > 1, who) for who in level]
    return ranks


def personal_bests(who: str, results: Sequence[Result]) -> dict[tuple[str, str], PersonalBest]:
    """By category and statistic, from results in the order played. Nobody's best is nothing."""
    bests: dict[tuple[str, str], PersonalBest] = {}
    for name, span, within in _spans(who, results):
        record, category = career(within), BOOK[name]
        for key in category.statistics:
            statistic = STATISTICS[key]
            value = statistic.of(record, category.fewest_duels if statistic.is_ratio else 0)
            if not value:
                continue
            best = bests.get((name, key))
            if best is None or value > best.value:
                bests[name, key] = PersonalBest(value, [span])
            # After a merge, one duellist can have two results in a duel.
            elif value == best.value and span != best.spans[-1]:
                best.spans.append(span)
    return bests


def _spans(who: str, results: Sequence[Result]) -> Iterator[tuple[str, Span, Sequence[Result]]]:
    yield "career", Span(who), results
    years: dict[int, list[Result]] = {}
    for result in results:
        if result.played_on:
            years.setdefault(result.played_on.year, []).append(result)
    for year, season in years.items():
        yield "season", Span(who, year), season
    fought = [result for result in results if is_duel(result)]
    for result in fought:
        yield "duel", Span(who, duel=result.duel), [result]
    # A shared first place is not a whole win, so it ends a streak.
    for won, group in groupby(fought, lambda result: result.half_wins == 2):
        if won and len(run := list(group)) > 1:
            yield "streak", Span(who, duel=run[0].duel, last_duel=run[-1].duel), run
