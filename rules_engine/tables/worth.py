"""What one duel is worth to each entrant, and why."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import msgspec

from rules_engine.figures import plain
from rules_engine.results import Result
from rules_engine.rounds import round_key, round_title
from rules_engine.sheets import Status
from rules_engine.tables.rule import TableRule
from rules_engine.text import ordinal

_ZERO = Fraction(0)
_NOTHING = {Status.DQ: "disqualified", Status.DNS: "did not fight", Status.BYE: "a bye"}


class Earning(msgspec.Struct, frozen=True):
    result: Result
    points: Fraction
    basis: str


class Occasion(NamedTuple):
    """A duel's round and name."""

    round: str = ""
    name: str = ""


def earnings(
    rule: TableRule, duel: Sequence[Result], occasion: Occasion | None = None
) -> list[Earning]:
    earned = _for_finishing(rule, duel)
    if rule.per_rival or rule.participation:
        earned = [_with_extras(rule, earning, duel) for earning in earned]
    if occasion and (times := _multiplier(rule, occasion)) != 1:
        words = f", times {plain(times)}"
        earned = [Earning(e.result, e.points * times, e.basis + words) for e in earned]
    round = occasion.round if occasion else ""
    return [bye(rule, e.result, round) if _is_plain_bye(rule, e.result) else e for e in earned]


def bye(rule: TableRule, result: Result, round: str) -> Earning:
    basis = f"a bye in {round_title(round)}" if round else "a bye"
    return Earning(result, Fraction(rule.bye), basis)


def field_size(duel: Sequence[Result]) -> int:
    return sum(result.fought for result in duel)


def _multiplier(rule: TableRule, occasion: Occasion) -> Fraction | int:
    if not rule.multipliers:
        return 1
    listed = {round_key(one.round): Fraction(one.times) for one in rule.multipliers}
    return listed.get(round_key(occasion.round), listed.get(round_key(occasion.name), 1))


def _is_plain_bye(rule: TableRule, result: Result) -> bool:
    """A bye with a score of its own is worth that instead, where scores count."""
    return result.is_bye and (result.score is None or not rule.counts_scores)


def _for_finishing(rule: TableRule, duel: Sequence[Result]) -> list[Earning]:
    if rule.pays_places:
        sharing = Counter(result.place for result in duel)
        sized = [row.places for row in rule.by_field if row.at_least <= field_size(duel)]
        places = sized[-1] if sized else rule.places
        return [_by_place(rule, places, result, sharing[result.place]) for result in duel]
    if any(result.score is not None and not result.is_bye for result in duel):
        return [_by_score(result) for result in duel]
    return [_by_turnout(r, duel) if r.score is None else _by_score(r) for r in duel]


def _with_extras(rule: TableRule, earning: Earning, duel: Sequence[Result]) -> Earning:
    result, points, basis = earning.result, earning.points, earning.basis
    if result.status in _NOTHING:
        return earning
    if rule.per_rival and (outplaced := sum(map(result.outplaces, duel))):
        points += (more := Fraction(rule.per_rival) * outplaced)
        basis += f", {plain(more)} for {outplaced} outplaced"
    if rule.participation:
        points += Fraction(rule.participation)
        basis += f", {plain(rule.participation)} for taking part"
    return Earning(result, points, basis)


def _by_place(rule: TableRule, places: Sequence[Decimal], result: Result, sharing: int) -> Earning:
    if result.place is None:
        points, basis = _ZERO, _NOTHING.get(result.status, "no place")
    else:
        last = result.place + sharing - 1
        points = Fraction(sum(places[result.place - 1 : last])) / sharing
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
