"""Where the ball goes when a car hits it. Headings are degrees clockwise from north."""

from math import atan2, ceil, cos, degrees, floor, hypot, radians, sin
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules_engine.core.questions import Given
from rules_engine.duel.outlook import Arrow

Measure = Literal["squares", "ruler"]
_Point = tuple[float, float]


class Velocity(Given):
    speed: Annotated[float, Meta(ge=0, le=600)]
    heading: Annotated[int, Meta(ge=0, le=360)] = 0


class BallGiven(Given):
    car: Velocity
    ball: Velocity
    measure: Measure = "squares"


class Deflection(Struct):
    speed: int
    heading: int
    arrows: tuple[Arrow, ...]


def ball(given: BallGiven) -> Deflection:
    """The ball's speed and heading after a car hits it. `arrows` draw the sum, in squares."""
    car, own = (_vector(one, given.measure) for one in (given.car, given.ball))
    end = _tidy(car[0] + own[0]), _tidy(car[1] + own[1])
    speed = 10 * floor(_tidy(_length(end, given.measure)) + 0.5)
    heading = round(degrees(atan2(*end))) % 360 if speed else 0
    arrows = (
        Arrow(f"Car, {given.car.speed:g} mph", (0, 0), car),
        Arrow(f"Ball, {given.ball.speed:g} mph", car, end),
        Arrow(f"Afterwards, {speed} mph", (0, 0), end),
    )
    return Deflection(speed, heading, arrows)


def _vector(velocity: Velocity, measure: Measure) -> _Point:
    way = sin(radians(velocity.heading)), cos(radians(velocity.heading))
    stretch = ceil(velocity.speed / 10) / _length(way, measure)
    return _tidy(way[0] * stretch), _tidy(way[1] * stretch)


def _length(vector: _Point, measure: Measure) -> float:
    """Counted in squares, a diagonal step is one."""
    return hypot(*vector) if measure == "ruler" else max(map(abs, vector))


def _tidy(squares: float) -> float:
    """So that the last bits of a sine decide nothing."""
    return round(squares, 6) + 0.0
