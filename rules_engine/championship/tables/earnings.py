"""What one duel is worth to each entrant, and why."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.figures import exactly, plain
from rules_engine.core.rounds import round_key, round_title
from rules_engine.core.text import ordinal
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status

_ZERO = Fraction(0)
_NOTHING = {Status.DQ: "disqualified", Status.DNS: "did not fight", Status.BYE: "a bye"}


class Earning(msgspec.Struct, frozen=True, gc=False):
    result: Result
    points: Fraction
    basis: str
    # Where the lowest wins, nothing is the best score, so a line without one is no result at all.
    is_result: bool = True


class Occasion(NamedTuple):
    """A duel's round and name."""

    round: str = ""
    name: str = ""


def earnings(
    rule: TableRule, duel: Sequence[Result], occasion: Occasion | None = None
) -> list[Earning]:
    earned = _for_lowest(rule, duel) if rule.lowest_wins else _for_finishing(rule, duel)
    if rule.per_rival or rule.participation:
        earned = [_with_extras(rule, earning, duel) for earning in earned]
    if occasion and (times := _multiplier(rule, occasion)) != 1:
        words = f", times {plain(times)}"
        earned = [replace(e, points=e.points * times, basis=e.basis + words) for e in earned]
    round = occasion.round if occasion else ""
    return [bye(rule, e.result, round) if _is_plain_bye(rule, e.result) else e for e in earned]


def bye(rule: TableRule, result: Result, round: str) -> Earning:
    basis = f"a bye in {round_title(round)}" if round else "a bye"
    return Earning(result, Fraction(rule.bye), basis, bool(rule.bye) or not rule.lowest_wins)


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
        places = _places_for(rule, duel)
        return [_by_place(rule, places, result, sharing[result.place]) for result in duel]
    if _has_scores(duel):
        return [_by_score(result) for result in duel]
    return [_by_turnout(r, duel) if r.score is None else _by_score(r) for r in duel]


def _for_lowest(rule: TableRule, duel: Sequence[Result]) -> list[Earning]:
    # A charge written beside a DNS or DQ does not make the others' places worthless.
    by_scores = rule.counts_scores and _has_scores([r for r in duel if r.place] or duel)
    places = _places_for(rule, duel)
    # Finishing beyond the list must cost no less than its last place.
    places += places[-1:] * (len(duel) + max((result.place or 0 for result in duel), default=0))
    sharing = Counter(result.place for result in duel)

    def earning(result: Result) -> Earning:
        score = result.score if rule.counts_scores else None
        if result.place and (score is not None or not by_scores):
            if places:
                return _by_place(rule, places, result, sharing[result.place])
            if score is None:
                return Earning(result, Fraction(result.place), f"{ordinal(result.place)} place")
        if score is None:
            why = _NOTHING.get(result.status, "no score" if by_scores else "no place")
            return Earning(result, _ZERO, why, is_result=False)
        if places and not result.is_bye:
            return Earning(result, Fraction(places[-1]) + score, f"last, and {_scored(score)}")
        return Earning(result, score, _scored(score))

    return [earning(result) for result in duel]


def _places_for(rule: TableRule, duel: Sequence[Result]) -> tuple[Decimal, ...]:
    sized = [row.places for row in rule.by_field if row.at_least <= field_size(duel)]
    return tuple(sized[-1] if sized else rule.places)


def _has_scores(duel: Sequence[Result]) -> bool:
    return any(result.score is not None and not result.is_bye for result in duel)


def _with_extras(rule: TableRule, earning: Earning, duel: Sequence[Result]) -> Earning:
    result, points, basis = earning.result, earning.points, earning.basis
    if result.status in _NOTHING or not earning.is_result:
        return earning
    if rule.per_rival and (outplaced := sum(map(result.outplaces, duel))):
        points += (more := Fraction(rule.per_rival) * outplaced)
        basis += f", {plain(more)} for {outplaced} outplaced"
    if rule.participation:
        points += Fraction(rule.participation)
        basis += f", {plain(rule.participation)} for taking part"
    return Earning(result, points, basis)


@lru_cache(4_096)
def _worth(places: tuple[Decimal, ...], place: int, sharing: int) -> tuple[Fraction, str]:
    """Places repeat, and making a fraction is slow."""
    last = place + sharing - 1
    points = Fraction(sum(places[place - 1 : last])) / sharing
    if sharing > 1:
        return points, f"a share of {ordinal(place)} to {ordinal(last)} place"
    return points, f"{ordinal(place)} place"


def _by_place(
    rule: TableRule, places: tuple[Decimal, ...], result: Result, sharing: int
) -> Earning:
    if result.place is None:
        points, basis = _ZERO, _NOTHING.get(result.status, "no place")
    else:
        points, basis = _worth(places, result.place, sharing)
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
    return Earning(result, exactly(1 + outplaced), f"1 for fighting, {outplaced} outplaced")


def _scored(score: Fraction) -> str:
    return f"a score of {plain(score)}"
