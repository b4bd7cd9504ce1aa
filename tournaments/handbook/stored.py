"""Boards that span the site are ranked by a worker. Narrower ones are ranked on reading."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec
from django.db.models import QuerySet

from duellists.leaders.models import Tally
from duellists.leaders.summary import TALLIES
from duellists.ratings.summary import RATINGS
from eventlog.database import batched
from eventlog.summaries import SITE, Summary
from rules_engine.divisions import division_order
from tournaments.handbook import boards
from tournaments.handbook.boards import Board, Leader
from tournaments.handbook.models import BoardPart, Rung
from tournaments.handbook.selection import Line, Selection, lines_of

T = TypeVar("T")

_IN_A_PART = 100
# In place of a statistic: everyone with a result, by name.
_EVERYONE = ""


@dataclass
class Slices(Generic[T]):
    """As much of a list as a paginator needs."""

    length: int
    between: Callable[[int, int], list[T]]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice) -> list[T]:
        return self.between(*span.indices(self.length)[:2])


def boards_of(selection: Selection, statistic: str | None, fewest: int | None) -> list[Board]:
    """The one board or, with no statistic, every board that has anyone on it."""
    narrow = selection.club or selection.championship or (selection.year and selection.division)
    if narrow or fewest is not None:
        return boards.boards(lines_of(selection), statistic, fewest)
    keys = [statistic] if statistic else list(boards.TITLES)
    heads = {one.statistic: one for one in _parts(selection).filter(part=0, statistic__in=keys)}
    tops = {key: head.rungs[: boards.ON_A_CARD] for key, head in heads.items() if not statistic}
    lines = _lines(selection, [rung for top in tops.values() for rung in top])

    def board(key: str) -> Board:
        def between(start: int, stop: int) -> list[Leader]:
            rungs = _rungs(selection, key, start, stop)
            return _leaders(key, rungs, _lines(selection, rungs))

        head = heads.get(key) or BoardPart(length=0, level_with_top=0)
        top, everyone = _leaders(key, tops.get(key, []), lines), Slices(head.length, between)
        return Board(key, boards.usual_fewest(key), everyone, top, head.level_with_top)

    return [board(key) for key in keys if statistic or key in heads]


def everyone_in(selection: Selection) -> Slices[Line]:
    def between(start: int, stop: int) -> list[Line]:
        return list(_lines(selection, _rungs(selection, _EVERYONE, start, stop)).values())

    head = _parts(selection).filter(part=0, statistic=_EVERYONE)
    return Slices(head.values_list("length", flat=True).first() or 0, between)


def years() -> list[int]:
    """Those with a Duel, newest first."""
    heads = BoardPart.objects.filter(part=0, year__gt=0, statistic="duels")
    return list(heads.order_by("-year").values_list("year", flat=True))


def divisions() -> list[str]:
    heads = BoardPart.objects.filter(part=0, year=0, statistic=_EVERYONE).exclude(division="")
    return sorted(heads.values_list("division", flat=True), key=division_order)


def _parts(selection: Selection) -> QuerySet[BoardPart]:
    return BoardPart.objects.filter(year=selection.year or 0, division=selection.division)


def _rungs(selection: Selection, key: str, start: int, stop: int) -> list[Rung]:
    wanted = range(start // _IN_A_PART, (stop - 1) // _IN_A_PART + 1)
    parts = _parts(selection).filter(statistic=key, part__in=wanted).order_by("part")
    return [rung for part in parts for rung in part.rungs][start % _IN_A_PART :][: stop - start]


def _lines(selection: Selection, rungs: Sequence[Rung]) -> dict[str, Line]:
    found = lines_of(selection, {rung.duellist for rung in rungs}) if rungs else []
    return {line.duellist.id: line for line in found}


def _leaders(key: str, rungs: Sequence[Rung], lines: dict[str, Line]) -> list[Leader]:
    """While a board is behind, someone on it may have been merged, or have no result left."""
    return [
        Leader(rung.rank, rung.tied, lines[rung.duellist], rung.value, boards.figure_of(key))
        for rung in rungs
        if rung.duellist in lines
    ]


def _ranked(keys: Sequence[str]) -> Iterator[BoardPart]:
    dated = Tally.objects.exclude(year=None).values_list("year", flat=True).distinct()
    classed = Tally.objects.exclude(division="").values_list("division", flat=True).distinct()
    for selection in (
        Selection(),
        *map(Selection, dated),
        *(Selection(division=d) for d in classed),
    ):
        lines = lines_of(selection)
        yield from _in_parts(selection, _EVERYONE, [Rung(line.duellist.id) for line in lines])
        for key in boards.TITLES:
            leaders = boards.ranking(lines, key, boards.usual_fewest(key))
            rungs = [Rung(one.line.duellist.id, one.rank, one.tied, one.value) for one in leaders]
            yield from _in_parts(selection, key, rungs, boards.level_with_top(leaders))


def _in_parts(
    selection: Selection, key: str, rungs: Sequence[Rung], level: int = 0
) -> Iterator[BoardPart]:
    for number, part in enumerate(batched(rungs, _IN_A_PART)):
        yield BoardPart(
            scope=SITE,
            year=selection.year or 0,
            division=selection.division,
            statistic=key,
            part=number,
            rungs_json=msgspec.json.encode(part).decode(),
            length=len(rungs),
            level_with_top=level,
        )


def _keys() -> list[str]:
    return [SITE] if Tally.objects.exists() else []


BOARDS = Summary(
    "boards", BoardPart, "scope", _ranked, _keys, background=True, reads=(TALLIES, RATINGS)
)
