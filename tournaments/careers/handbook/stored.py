"""Reading leaderboards. Those that span the site are stored, and narrower ones are ranked here."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from duellists.careers.ladders import Ladder, ladders_among, rungs_of
from duellists.models.careers import ResultLine
from duellists.output.lazy_list import LazyList
from eventlog import showing
from rules_engine.careers.ladders import Outline, Rung
from rules_engine.core.divisions import division_order
from tournaments.careers.handbook import leaderboards
from tournaments.careers.handbook.leaderboards import Leader, Leaderboard
from tournaments.careers.handbook.models import BoardPart
from tournaments.careers.handbook.ranking import EVERYONE
from tournaments.careers.handbook.selection import HandbookLine, Selection, lines_of


@dataclass
class _Qualified:
    """A stored leaderboard without those who have too few Duels. `kept` numbers its rungs."""

    key: str
    fewest: int
    ladder: Ladder
    kept: Sequence[int]

    def rungs(self, start: int, stop: int) -> list[Rung]:
        return rungs_of(BoardPart, {self.ladder: self.kept[start:stop]})[self.ladder]

    def places(self, place: int) -> range:
        """Those, from 0, that are filled by everyone who is level with this one."""
        level = self.ladder.outline.level_with(self.kept[place])
        return range(bisect_left(self.kept, level.start), bisect_left(self.kept, level.stop))

    def leaders(
        self, start: int, rungs: Sequence[Rung], lines: Mapping[str, HandbookLine]
    ) -> list[Leader]:
        """On a leaderboard that is behind, someone may have been merged, or have no result left."""
        figure, found = leaderboards.figure_of(self.key), []
        places, value = range(0), ""
        for place, rung in enumerate(rungs, start):
            if place not in places:
                places, value = self.places(place), leaderboards.printed(self.key, rung.value)
            if line := lines.get(rung.duellist):
                found.append(Leader(places.start + 1, len(places) > 1, line, value, figure))
        return found


def leaderboards_of(
    selection: Selection, statistic: str | None, fewest: int | None
) -> list[Leaderboard]:
    """The one leaderboard or, with no statistic, every leaderboard that has anyone on it."""
    if selection.club or selection.championship:
        return leaderboards.rank_lines(lines_of(selection), statistic, fewest)
    everyone = _qualified(
        selection, [statistic] if statistic else list(leaderboards.TITLES), fewest
    )
    cards = {one.ladder: one.kept[: leaderboards.ON_A_CARD] for one in everyone if not statistic}
    tops = rungs_of(BoardPart, cards)
    lines = _lines(selection, [rung for top in tops.values() for rung in top])

    def leaderboard(one: _Qualified) -> Leaderboard:
        def between(start: int, stop: int) -> list[Leader]:
            rungs = one.rungs(start, stop)
            return one.leaders(start, rungs, _lines(selection, rungs))

        top, leaders = tops.get(one.ladder, []), LazyList(len(one.kept), between)
        level_with_top = one.places(len(top) - 1).stop - len(top) if top else 0
        return Leaderboard(one.key, one.fewest, leaders, one.leaders(0, top, lines), level_with_top)

    return [leaderboard(one) for one in everyone if statistic or one.kept]


def everyone_in(selection: Selection) -> LazyList[HandbookLine]:
    [everyone] = _qualified(selection, [EVERYONE], 0)

    def between(start: int, stop: int) -> list[HandbookLine]:
        return list(_lines(selection, everyone.rungs(start, stop)).values())

    return LazyList(len(everyone.kept), between)


def years() -> list[int]:
    """Those with a Duel, newest first."""
    heads = BoardPart.objects.filter(is_outline=True, year__gt=0, division="", statistic="duels")
    return list(heads.order_by("-year").values_list("year", flat=True))


def divisions() -> list[str]:
    heads = BoardPart.objects.filter(is_outline=True, year=0, statistic=EVERYONE).exclude(
        division=""
    )
    found = list(heads.values_list("division", flat=True))
    if screen := showing.screen():
        # No line is found by a division whose name is blanked on it.
        lines = ResultLine.objects
        found = [d for d in found if not screen.may_change(d) or lines.filter(division=d).exists()]
    return sorted(found, key=division_order)


def _qualified(selection: Selection, keys: Sequence[str], fewest: int | None) -> list[_Qualified]:
    rows = BoardPart.objects.filter(
        year=selection.year or 0, division=selection.division, statistic__in=keys
    )
    stored, found = {key: ladder for (_, _, key), ladder in ladders_among(rows).items()}, []
    for key in keys:
        needed = leaderboards.usual_fewest(key) if fewest is None else fewest
        ladder = stored.get(key, Ladder("", Outline()))
        numbers, counted = range(len(ladder.outline)), ladder.outline.counted
        kept = list(compress(numbers, map(needed.__le__, counted))) if needed else numbers
        found.append(_Qualified(key, needed, ladder, kept))
    return found


def _lines(selection: Selection, rungs: Sequence[Rung]) -> dict[str, HandbookLine]:
    found = lines_of(selection, {rung.duellist for rung in rungs}) if rungs else []
    return {line.duellist.id: line for line in found}
