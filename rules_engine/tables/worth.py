"""What one duel is worth to each entrant, and why."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import msgspec

from rules_engine.figures import plain
from rules_engine.results import Result
from rules_engine.sheets import Status
from rules_engine.tables.rule import TableRule
from rules_engine.text import ordinal

_ZERO = Fraction(0)
_NOTHING = {Status.DQ: "disqualified", Status.DNS: "did not fight"}


class Earning(msgspec.Struct, frozen=True):
    result: Result
    points: Fraction
    basis: str


def earnings(rule: TableRule, duel: Sequence[Result]) -> list[Earning]:
    if rule.places:
        sharing = Counter(result.place for result in duel)
        return [_by_place(rule, result, sharing[result.place]) for result in duel]
    if any(result.score is not None for result in duel):
        return [_by_score(result) for result in duel]
    return [_by_turnout(result, duel) for result in duel]


def _by_place(rule: TableRule, result: Result, sharing: int) -> Earning:
    if result.place is None:
        points, basis = _ZERO, _NOTHING.get(result.status, "no place")
    else:
        last = result.place + sharing - 1
        points = Fraction(sum(rule.places[result.place - 1 : last])) / sharing
        basis = f"{ordinal(result.place)} place"
        if sharing > 1:
            basis = f"a share of {ordinal(result.place)} to {ordinal(last)} place"
    if rule.add_score and result.score:
        return Earning(result, points + result.score, f"{basis}, and {_scored(result.score)}")
    return Earning(result, points, basis)


def _by_score(result: Result) -> Earning:
    if result.score is None or (not result.score and result.status in _NOTHING):
        return Earning(result, _ZERO, _NOTHING.get(result.status, "no score"))
    return Earning(result, result.score, _scored(result.score))


def _by_turnout(result: Result, duel: Sequence[Result]) -> Earning:
    if result.status in _NOTHING:
        return Earning(result, _ZERO, _NOTHING[result.status])
    outplaced = sum(map(result.outplaces, duel))
    return Earning(result, Fraction(1 + outplaced), f"1 for fighting, {outplaced} outplaced")


def _scored(score: Fraction) -> str:
    return f"a score of {plain(score)}"
