"""Places, and when a duel is over."""

import math
from collections.abc import Callable, Container, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Annotated, Any, NamedTuple

from rules_engine.core import limits
from rules_engine.core.declaring import Longest, Slug, Text, as_input
from rules_engine.core.event import Value
from rules_engine.core.text import name_key
from rules_engine.duel.play import PHASES
from rules_engine.duel.scale import Order, Tiebreak, Winner
from rules_engine.duel.scoring.scoreboard import Scoreboard, ScoredEntrant


class Ending(StrEnum):
    LAST_RUNNING = "last_running"
    TARGET_SCORE = "target_score"
    TURN_LIMIT = "turn_limit"
    REFEREE = "referee"
    DECIDED = "decided"


# A request gives slugs, and a stored call has ids.
_Named = Annotated[tuple[Slug, ...], Longest(limits.DUEL_ENTRANTS)]


@as_input()
class Call(Value, frozen=True):
    """The referee's say in a result. `winners` is None to go by the scale, and empty for nobody."""

    winners: Annotated[
        _Named | None, "Slugs. Leave it out to go by the scale. Empty means that nobody wins."
    ] = None
    order: Annotated[_Named, "Slugs. Those still tied are placed in this order."] = ()
    reason: Text = ""

    @property
    def is_judgement(self) -> bool:
        return self.winners is not None or bool(self.order)


class Placing(NamedTuple):
    entrant: ScoredEntrant
    place: int
    score: Fraction
    place_points: Fraction


_NOTHING = Fraction(0)

# One duellist, or a team that is placed together.
Side = list[ScoredEntrant]


def ending_due(scoreboard: Scoreboard, clock: tuple[int, int], in_teams: bool) -> Ending | None:
    """An ending is offered, never imposed: a late tap or a dying shot may still be coming."""
    scale, sides = scoreboard.scale, _sides(scoreboard, in_teams)
    if scoreboard.scenario.ended(scoreboard):
        return Ending.DECIDED
    if scale.target_score is not None and any(
        sum(entrant.score for entrant in side) >= Fraction(scale.target_score) for side in sides
    ):
        return Ending.TARGET_SCORE
    if len(sides) > 1 and sum(any(entrant.running for entrant in side) for side in sides) <= 1:
        return Ending.LAST_RUNNING
    if scale.turn_limit and clock >= (scale.turn_limit, PHASES):
        return Ending.TURN_LIMIT
    return None


def placings(
    scoreboard: Scoreboard, in_teams: bool, call: Call | None, barred: Container[str] = ()
) -> list[Placing]:
    """Best first. With no `call` the duel is still on, and place points are not yet given."""
    sides = _sides(scoreboard, in_teams)
    bonus = _place_points(scoreboard, sides) if call else {}
    decided = call or Call()
    scores = {
        who: _as_stored(entrant.score + bonus[who] if who in bonus else entrant.score)
        for who, entrant in scoreboard.entrants.items()
    }
    out = {who for who, one in scoreboard.entrants.items() if one.removed or who in barred}
    named = _by_the_scale(scoreboard, scores, out) if decided.winners is None else decided.winners
    if named == () and not call:
        named = None

    def merit(side: Side) -> tuple[Any, ...]:
        score = reduce(add, (scores[entrant.duellist] for entrant in side))
        if any(entrant.duellist in (named or ()) for entrant in side):
            return (1,)
        # Where a scale can have no winner, nobody may move up into first place afterwards.
        last = scoreboard.scale.winner is not Winner.FIRST and all(e.duellist in out for e in side)
        breaks = (_TIEBREAKS[tiebreak](side) for tiebreak in scoreboard.scale.tiebreaks)
        return (
            -1 if last else 0,
            _AHEAD_OF_SCORE[scoreboard.scale.order](side),
            # Whole numbers compare and hash many times faster than fractions.
            score.numerator if score.denominator == 1 else score,
            *breaks,
            _preference(side, decided.order),
        )

    first = 2 if named == () else 1
    return [
        Placing(entrant, place, scores[entrant.duellist], bonus.get(entrant.duellist, _NOTHING))
        for place, level in _ranked(sides, merit, first)
        for entrant in level
    ]


def _as_stored(score: Fraction) -> Fraction:
    """It keeps six decimals, so the last places of a split kill must not decide a duel."""
    return score if score.denominator == 1 else round(score, limits.POINTS_DECIMALS)


def _by_the_scale(
    scoreboard: Scoreboard, scores: dict[str, Fraction], out: Container[str]
) -> tuple[str, ...] | None:
    """The winners, or `None` for whoever comes first in the scale's order."""
    rule, left = (
        scoreboard.scale.winner,
        [e for e in scoreboard.entrants.values() if e.duellist not in out],
    )
    if winner := next((who for who in scoreboard.winners if who not in out), None):
        return (winner,)
    alive = [entrant for entrant in left if not entrant.gone_at]
    if rule is Winner.LAST_DRIVER and left and len(alive) <= 1:
        return (max(left, key=lambda entrant: entrant.gone_at or math.inf).duellist,)
    scored = any(scores[entrant.duellist] > 0 for entrant in left)
    return None if rule is Winner.FIRST or (scored and rule is not Winner.NOBODY) else ()


def _sides(scoreboard: Scoreboard, in_teams: bool) -> list[Side]:
    sides: dict[tuple[str, str], Side] = {}
    for who, entrant in scoreboard.entrants.items():
        key = (name_key(entrant.team), "") if in_teams and entrant.team else ("", who)
        sides.setdefault(key, []).append(entrant)
    return list(sides.values())


def _ranked(
    sides: Sequence[Side], merit: Callable[[Side], Any], place: int = 1
) -> list[tuple[int, list[ScoredEntrant]]]:
    levels: dict[Any, list[ScoredEntrant]] = {}
    for side in sides:
        levels.setdefault(merit(side), []).extend(side)
    ranked = []
    for key in sorted(levels, reverse=True):
        ranked.append((place, levels[key]))
        place += len(levels[key])
    return ranked


def _place_points(scoreboard: Scoreboard, sides: Sequence[Side]) -> dict[str, Fraction]:
    points = scoreboard.scale.places
    return {
        entrant.duellist: Fraction(sum(points[place - 1 : place - 1 + len(level)])) / len(level)
        for place, level in _ranked(sides, _survival)
        if place <= len(points)
        for entrant in level
    }


def _survival(side: Side) -> tuple[int, int]:
    """Finishers in order, then those still running, then the rest from the last one out."""
    return max(
        (2, -e.finished_at) if e.finished_at else (int(e.running), e.out_at or 0) for e in side
    )


def _preference(side: Side, order: Sequence[str]) -> int:
    return -min(order.index(e.duellist) if e.duellist in order else len(order) for e in side)


_AHEAD_OF_SCORE: dict[Order, Callable[[Side], Any]] = {
    Order.SCORE: lambda side: 0,
    Order.SURVIVAL: _survival,
    Order.SURVIVORS_THEN_SCORE: lambda side: any(entrant.out_at is None for entrant in side),
}
_TIEBREAKS: dict[Tiebreak, Callable[[Side], Any]] = {
    Tiebreak.EARLIEST_KILL: lambda side: -min(e.first_kill_at or math.inf for e in side),
    Tiebreak.LAST_OUT: _survival,
    Tiebreak.MOST_KILLS: lambda side: sum(entrant.kills for entrant in side),
}
