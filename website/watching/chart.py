"""Score by turn, laid out for an SVG."""

from fractions import Fraction
from typing import Any

from rules_engine.core.figures import plain
from tournaments.duels.scoring.shown import DuelView

WIDTH, HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 480, 240, 44, 14, 12, 30


def score_chart(view: DuelView) -> dict[str, Any] | None:
    """With no turns on record, it goes by scoring play. None if nobody has scored."""
    by_turn = any(one.play.turn for one in view.told)
    steps: dict[str, dict[int, Fraction]] = {id: {} for id in view.played.scoreboard.entrants}
    at = 0
    for one in view.told:
        if by_turn:
            at = at if one.play.turn is None else one.play.turn
        elif one.outcome.credits:
            at += 1
        for who, points in one.outcome.credits:
            steps[who][at] = steps[who].get(at, 0) + points
    if not any(steps.values()):
        return None
    last = max(1, view.played.turn or 0, *(at for theirs in steps.values() for at in theirs))
    paths = {who: _running(theirs, last) for who, theirs in steps.items()}
    scores = [score for path in paths.values() for _, score in path]
    low, high = min(scores), max(max(scores), min(scores) + 1)

    def x(at: int) -> str:
        return f"{_LEFT + at * (WIDTH - _LEFT - _RIGHT) / last:.1f}"

    top, scaling = float(high), (HEIGHT - _TOP - _BOTTOM) / float(high - low)

    def y(score: Fraction, nudge: float = 0) -> str:
        return f"{_TOP + (top - float(score)) * scaling + nudge:.1f}"

    return {
        "unit": ("round" if view.in_rounds else "turn") if by_turn else "scoring play",
        "lines": [
            # Nudged apart, so that equal scores do not hide one another.
            (n % 8, view.names[who], " ".join(f"{x(at)},{y(s, n % 8 - 3)}" for at, s in path))
            for n, (who, path) in enumerate(paths.items())
        ],
        "levels": [(y(score), plain(score)) for score in sorted({low, Fraction(0), high})],
        "ticks": [(x(at), at) for at in range(0, last + 1, -(-last // 8))],
    }


def _running(steps: dict[int, Fraction], last: int) -> list[tuple[int, Fraction]]:
    path = [(0, Fraction(0))]
    for at in sorted(steps):
        score = path[-1][1]
        path += [(at, score), (at, score + steps[at])]
    return [*path, (last, path[-1][1])]
