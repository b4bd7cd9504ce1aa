"""Boards that span the site are ranked by a worker. Narrower ones are ranked on reading."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import msgspec
from django.db.models import Q, QuerySet

from duellists.careers.leaders import TALLIES
from duellists.careers.ratings import RATINGS
from duellists.models.careers import ResultLine
from duellists.models.leaders import Tally
from duellists.output.lazy_list import LazyList
from eventlog import showing
from eventlog.database import batched
from eventlog.summaries import SITE, Summary
from rules_engine.core.divisions import division_order
from tournaments.careers.handbook import leaderboards
from tournaments.careers.handbook.leaderboards import Leader, Leaderboard
from tournaments.careers.handbook.models import BoardPart, Rung
from tournaments.careers.handbook.selection import HandbookLine, Selection, lines_of

_IN_A_PART = 100
# In place of a statistic: everyone with a result, by name.
_EVERYONE = ""


@dataclass
class _Qualified:
    """A stored leaderboard without those who have too few Duels. `kept` numbers its rungs."""

    key: str
    fewest: int
    kept: Sequence[int]

    def places(self, rung: Rung) -> range:
        """Those, from 0, that the rung fills with everyone who is level with it."""
        first = rung.rank - 1
        return range(bisect_left(self.kept, first), bisect_left(self.kept, first + rung.level))

    def leaders(self, rungs: Sequence[Rung], lines: Mapping[str, HandbookLine]) -> list[Leader]:
        """On a leaderboard that is behind, someone may have been merged, or have no result left."""
        figure = leaderboards.figure_of(self.key)
        return [
            Leader(places.start + 1, len(places) > 1, lines[rung.duellist], rung.value, figure)
            for rung, places in zip(rungs, map(self.places, rungs), strict=True)
            if rung.duellist in lines
        ]


def leaderboards_of(
    selection: Selection, statistic: str | None, fewest: int | None
) -> list[Leaderboard]:
    """The one leaderboard or, with no statistic, every leaderboard that has anyone on it."""
    if selection.club or selection.championship:
        return leaderboards.rank_lines(lines_of(selection), statistic, fewest)
    everyone = _qualified(
        selection, [statistic] if statistic else list(leaderboards.TITLES), fewest
    )
    cards = {one.key: one.kept[: leaderboards.ON_A_CARD] for one in everyone if not statistic}
    tops = _rungs(selection, cards)
    lines = _lines(selection, [rung for top in tops.values() for rung in top])

    def leaderboard(one: _Qualified) -> Leaderboard:
        def between(start: int, stop: int) -> list[Leader]:
            rungs = _rungs(selection, {one.key: one.kept[start:stop]})[one.key]
            return one.leaders(rungs, _lines(selection, rungs))

        top, leaders = tops.get(one.key, []), LazyList(len(one.kept), between)
        level_with_top = one.places(top[-1]).stop - len(top) if top else 0
        return Leaderboard(one.key, one.fewest, leaders, one.leaders(top, lines), level_with_top)

    return [leaderboard(one) for one in everyone if statistic or one.kept]


def everyone_in(selection: Selection) -> LazyList[HandbookLine]:
    def between(start: int, stop: int) -> list[HandbookLine]:
        rungs = _rungs(selection, {_EVERYONE: range(start, stop)})[_EVERYONE]
        return list(_lines(selection, rungs).values())

    return LazyList(len(_qualified(selection, [_EVERYONE], 0)[0].kept), between)


def years() -> list[int]:
    """Those with a Duel, newest first."""
    heads = BoardPart.objects.filter(part=0, year__gt=0, division="", statistic="duels")
    return list(heads.order_by("-year").values_list("year", flat=True))


def divisions() -> list[str]:
    heads = BoardPart.objects.filter(part=0, year=0, statistic=_EVERYONE).exclude(division="")
    found = list(heads.values_list("division", flat=True))
    if screen := showing.screen():
        # No line is found by a division whose name is blanked on it.
        lines = ResultLine.objects
        found = [d for d in found if not screen.may_change(d) or lines.filter(division=d).exists()]
    return sorted(found, key=division_order)


def _parts(selection: Selection) -> QuerySet[BoardPart]:
    return BoardPart.objects.filter(year=selection.year or 0, division=selection.division)


def _qualified(selection: Selection, keys: Sequence[str], fewest: int | None) -> list[_Qualified]:
    heads = _parts(selection).filter(part=0, statistic__in=keys).defer("rungs_json")
    counts, found = {head.statistic: head.counted for head in heads}, []
    for key in keys:
        needed = leaderboards.usual_fewest(key) if fewest is None else fewest
        numbers = range(len(counted := counts.get(key, [])))
        kept = list(compress(numbers, map(needed.__le__, counted))) if needed else numbers
        found.append(_Qualified(key, needed, kept))
    return found


def _rungs(selection: Selection, wanted: Mapping[str, Sequence[int]]) -> dict[str, list[Rung]]:
    """Some rungs of each leaderboard, by number, in one query."""
    holding = Q(pk__in=[])
    for key, numbers in wanted.items():
        holding |= Q(statistic=key, part__in={number // _IN_A_PART for number in numbers})
    rows = _parts(selection).filter(holding).defer("counted_json")
    parts = {(row.statistic, row.part): row.rungs for row in rows}
    return {
        key: [parts[key, number // _IN_A_PART][number % _IN_A_PART] for number in numbers]
        for key, numbers in wanted.items()
    }


def _lines(selection: Selection, rungs: Sequence[Rung]) -> dict[str, HandbookLine]:
    found = lines_of(selection, {rung.duellist for rung in rungs}) if rungs else []
    return {line.duellist.id: line for line in found}


def _selections() -> Iterator[Selection]:
    pairs = set(Tally.objects.values_list("year", "division").distinct())
    pairs |= {one for year, division in pairs for one in ((year, ""), (None, division), (None, ""))}
    return (Selection(year, division=division) for year, division in sorted(pairs, key=str))


def _ranked(keys: Sequence[str]) -> Iterator[BoardPart]:
    for selection in _selections():
        lines = lines_of(selection)
        by_name = [Rung(line.duellist.id) for line in lines]
        yield from _in_parts(selection, _EVERYONE, by_name, [line.record.duels for line in lines])
        for key in leaderboards.TITLES:
            leaders = leaderboards.ranking(lines, key, 0)
            level = Counter(one.rank for one in leaders)
            rungs = [
                Rung(one.line.duellist.id, one.rank, level[one.rank], one.value) for one in leaders
            ]
            counted = [leaderboards.counted(key, one.line) for one in leaders]
            yield from _in_parts(selection, key, rungs, counted)


def _in_parts(
    selection: Selection, key: str, rungs: Sequence[Rung], counted: Sequence[int]
) -> Iterator[BoardPart]:
    for number, part in enumerate(batched(rungs, _IN_A_PART)):
        yield BoardPart(
            scope=SITE,
            year=selection.year or 0,
            division=selection.division,
            statistic=key,
            part=number,
            rungs_json=msgspec.json.encode(part).decode(),
            counted_json="" if number else msgspec.json.encode(counted).decode(),
        )


def _keys() -> list[str]:
    return [SITE] if Tally.objects.exists() else []


LEADERBOARDS = Summary(
    "boards", BoardPart, "scope", _ranked, _keys, background=True, reads=(TALLIES, RATINGS)
)
