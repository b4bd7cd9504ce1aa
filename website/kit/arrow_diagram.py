"""Lays arrows out on a square grid, for `scenarios/_diagram.html`. North is up."""

from collections.abc import Sequence
from math import ceil, floor, hypot
from typing import NamedTuple

from rules_engine.duel.outlook import Arrow

_SIZE, _FEWEST_SQUARES, _HEAD = 240, 6, 11
_Point = tuple[float, float]


class DrawnArrow(NamedTuple):
    """`line` and `head` are SVG points. One of no length has only its label."""

    label: str
    line: str = ""
    head: str = ""


class Diagram(NamedTuple):
    """`grid` is an SVG path."""

    size: int
    squares: int
    grid: str
    legs: list[DrawnArrow]


def diagram(arrows: Sequence[Arrow]) -> Diagram | None:
    if not arrows:
        return None
    east, north = zip(*(end for one in arrows for end in (one.start, one.end)), strict=True)
    spans = [(floor(min(axis)), ceil(max(axis))) for axis in (east, north)]
    squares = max(_FEWEST_SQUARES, *(high - low + 2 for low, high in spans))
    west, south = (low - (squares - high + low) // 2 for low, high in spans)
    step = _SIZE / squares

    def placed(point: _Point) -> _Point:
        return (point[0] - west) * step, _SIZE - (point[1] - south) * step

    rules = (f"{n * step:.1f}" for n in range(squares + 1))
    grid = "".join(f"M{at} 0V{_SIZE}M0 {at}H{_SIZE}" for at in rules)
    legs = [_leg(one.label, placed(one.start), placed(one.end)) for one in arrows]
    return Diagram(_SIZE, squares, grid, legs)


def _leg(label: str, start: _Point, end: _Point) -> DrawnArrow:
    if not (length := hypot(end[0] - start[0], end[1] - start[1])):
        return DrawnArrow(label)
    dx, dy = ((to - at) * min(1, _HEAD / length) for at, to in zip(start, end, strict=True))
    x, y = end[0] - dx, end[1] - dy
    barbs = (x - dy / 2, y + dx / 2), (x + dy / 2, y - dx / 2)
    return DrawnArrow(label, _points(start, (x, y)), _points(end, *barbs))


def _points(*points: _Point) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
