"""A duel in a file that may be a stored one under another name or date.

The same friends often finish in the same order, so that alone is no evidence.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from rules_engine.core.rounds import round_key
from rules_engine.core.text import name_key
from rules_engine.duel.stream import identity, on_other_days
from tournaments.imports.matching import autoformat
from tournaments.imports.matching.summaries import DuelInFile, DuelOnRecord


class Sign(NamedTuple):
    """Two duels show a sign if they have a key in common."""

    word: str
    reason: str
    of_stored: Callable[[DuelOnRecord], Iterable[Hashable]]
    of_filed: Callable[[DuelInFile], Iterable[Hashable]]


class SimilarDuel(NamedTuple):
    filed: DuelInFile
    stored: DuelOnRecord
    sign: Sign


def lookalikes(
    filed: Sequence[DuelInFile], absent: Sequence[DuelOnRecord], matched: int
) -> list[SimilarDuel]:
    """`absent` are the stored duels with no match in the file. `matched` counts the rest."""
    found: list[SimilarDuel] = []
    for sign in (*_SIGNS, _REPEATED):
        pairs = list(_pairs(filed, absent, sign))
        repeated = matched + len(found) + len(pairs)
        if sign is _REPEATED and repeated <= max(1, len(absent) - len(pairs)):
            # The file does not repeat most of the season, so it may well be the next night's.
            break
        found += pairs
        paired = {side for pair in pairs for side in (pair.filed, pair.stored)}
        filed = [one for one in filed if one not in paired]
        absent = [one for one in absent if one not in paired]
    return found


def _pairs(
    filed: Sequence[DuelInFile], absent: Sequence[DuelOnRecord], sign: Sign
) -> Iterator[SimilarDuel]:
    waiting: dict[Hashable, deque[DuelOnRecord]] = {}
    for stored in absent if filed else ():
        for key in sign.of_stored(stored):
            waiting.setdefault(key, deque()).append(stored)
    taken: set[DuelOnRecord] = set()
    for one in filed if waiting else ():
        for queue in filter(None, map(waiting.get, sign.of_filed(one))):
            while queue and queue[0] in taken:
                queue.popleft()
            if queue and not (sign is _RESPELT and on_other_days(one.heading, queue[0].heading)):
                taken.add(queue[0])
                yield SimilarDuel(one, queue[0], sign)
                break


def _results_that_day(duel: DuelInFile | DuelOnRecord) -> Iterator[Hashable]:
    every = duel.results if isinstance(duel, DuelOnRecord) else [duel.results]
    if day := duel.heading.played_on:
        yield from ((day, results) for results in every)


def _entrants_that_day(duel: DuelInFile | DuelOnRecord) -> Iterator[Hashable]:
    """The rounds of a one-day event may seat the same people, so the round counts too."""
    if day := duel.heading.played_on:
        yield day, round_key(duel.heading.round), duel.entrants


def _results_that_round(duel: DuelInFile | DuelOnRecord) -> Iterator[Hashable]:
    """A round is played once, so its date may have been mended."""
    every = duel.results if isinstance(duel, DuelOnRecord) else [duel.results]
    if duel.heading.round:
        yield from ((identity(duel.heading), results) for results in every)


def _by_date(stored: DuelOnRecord) -> Iterator[Hashable]:
    yield stored.heading.played_on, stored.entrants, name_key(stored.heading.name)
    yield stored.heading.played_on, stored.entrants


def _by_swapped_date(filed: DuelInFile) -> Iterator[Hashable]:
    day = filed.heading.played_on
    if day and day.day <= 12 and day.day != day.month:
        swapped = date(day.year, day.day, day.month)
        name = () if filed.duel.unnamed else (name_key(filed.heading.name),)
        yield swapped, filed.entrants, *name


def _by_meaning(stored: DuelOnRecord) -> Iterator[Hashable]:
    name, round = stored.heading.name, stored.heading.round
    yield "name", autoformat.meaning(name), round_key(round), stored.entrants
    yield "round", autoformat.meaning(round), name_key(name), stored.entrants


def _by_origins(filed: DuelInFile) -> Iterator[Hashable]:
    name, round = filed.heading.name, filed.heading.round
    # A name that we made from the date was never in a spreadsheet's hands.
    for meant in () if filed.duel.unnamed else autoformat.origins(name):
        yield "name", meant, round_key(round), filed.entrants
    for meant in () if round.isdecimal() else autoformat.origins(round):
        yield "round", meant, name_key(name), filed.entrants


def _telling_results(filed: DuelInFile) -> Iterator[Hashable]:
    """Shots do not repeat by chance. A duel with no name or date has only its results to go by."""
    anonymous = filed.duel.unnamed and not filed.heading.played_on
    if anonymous or sum(bool(line.shots) for line in filed.duel.lines) > 1:
        yield filed.results


def _all_results(stored: DuelOnRecord) -> Iterable[Hashable]:
    return stored.results


_RESPELT = Sign(
    "respelt",
    "the same entrants, and a name that a spreadsheet may have rewritten",
    _by_meaning,
    _by_origins,
)
_SIGNS = (
    Sign("renamed", "the same date and results", _results_that_day, _results_that_day),
    _RESPELT,
    Sign("day", "the same date and entrants", _entrants_that_day, _entrants_that_day),
    Sign("swapped", "the same entrants, with day and month swapped", _by_date, _by_swapped_date),
    Sign("redated", "the same round and results", _results_that_round, _results_that_round),
    Sign("results", "the same results", _all_results, _telling_results),
)
_REPEATED = Sign("results", "the same results", _all_results, lambda filed: [filed.results])
