"""Tie-breaks. Each takes the results of those still level, and offers measures to try in turn."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import permutations

from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key, ordinal
from rules_engine.duel.results import Result

Level = Mapping[str, Sequence[Result]]
# What was compared, and each contender's figure. Higher is better.
Measure = tuple[str, Mapping[str, Fraction | int]]

_COUNTBACK = re.compile(r"countback(?:-?:-?([1-9][0-9]{0,3}))?")


def _countback(level: Level, depth: int | None) -> Iterator[Measure]:
    finishes = {who: [result.place for result in results] for who, results in level.items()}
    for place in sorted(filter(None, set().union(*finishes.values()))):
        if depth is None or place <= depth:
            times = {who: taken.count(place) for who, taken in finishes.items()}
            yield f"countback on {ordinal(place)} places", times


def _wins(level: Level) -> Iterator[Measure]:
    yield "wins", {who: sum(r.half_wins for r in results) for who, results in level.items()}


def _kills(level: Level) -> Iterator[Measure]:
    return _totals(level, "kills", lambda result: result.kills)


def _score(level: Level) -> Iterator[Measure]:
    return _totals(level, "score", lambda result: result.score)


def _lowest_score(level: Level) -> Iterator[Measure]:
    """A missing score must not lower a total."""
    for name, totals in _score(level):
        kept = {who: sum(r.score is not None for r in results) for who, results in level.items()}
        yield "the number of scores", kept
        yield name, {who: -total for who, total in totals.items()}


def _totals(
    level: Level, name: str, fact: Callable[[Result], Fraction | int | None]
) -> Iterator[Measure]:
    known = {
        who: [figure for result in results if (figure := fact(result)) is not None]
        for who, results in level.items()
    }
    # Not counted is not zero, so one contender with no figure voids the comparison.
    if all(known.values()):
        yield name, {who: sum(figures) for who, figures in known.items()}


def _head_to_head(level: Level) -> Iterator[Measure]:
    """Times ahead of the others who are level, less times behind. Each must have met one."""
    meetings: dict[str, list[tuple[str, Result]]] = {}
    for who, results in level.items():
        for result in results:
            if result.fought:
                meetings.setdefault(result.duel, []).append((who, result))
    lead: dict[str, int] = {}
    for met in meetings.values():
        for (who, ours), (rival, theirs) in permutations(met, 2):
            if who != rival:
                lead.setdefault(who, 0)
                if ours.outplaces(theirs):
                    lead[who] += 1
                if theirs.outplaces(ours):
                    lead[who] -= 1
    if len(lead) == len(level):
        yield "head-to-head", lead


_SIMPLE = {"wins": _wins, "kills": _kills, "head-to-head": _head_to_head, "score": _score}
NAMES = ("countback", *_SIMPLE)


def measures(tiebreak: str, level: Level, lowest_wins: bool) -> Iterator[Measure]:
    if tiebreak == "score" and lowest_wins:
        return _lowest_score(level)
    if tiebreak in _SIMPLE:
        return _SIMPLE[tiebreak](level)
    return _countback(level, split(tiebreak)[1])


def split(tiebreak: str) -> tuple[str, int | None]:
    """A clean tie-break's name and, for `countback:6`, its depth."""
    name, _, depth = tiebreak.partition(":")
    return name, int(depth) if depth else None


def clean(raw: str) -> str:
    name = re.sub("[ _]", "-", name_key(raw))
    if name in _SIMPLE:
        return name
    if found := _COUNTBACK.fullmatch(name):
        return f"countback:{found[1]}" if found[1] else "countback"
    choices = ", ".join(("countback:N", *NAMES))
    raise Refused(f"“{raw[:40]}” is not a tie-break. Choose from {choices}.", "tiebreaks")


def in_words(tiebreak: str, lowest_wins: bool = False) -> str:
    if tiebreak == "score" and lowest_wins:
        return "the lower score"
    name, depth = split(tiebreak)
    return f"{name} to {ordinal(depth)} place" if depth else name
