"""The realistic T-bone's figures. The first vehicle strikes the second's side."""

from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from rules_engine.variants.ruleset import Reading

Struck = Literal["centre", "front", "rear"]


class TBone(NamedTuple):
    """`speed2` is for the case that a chance of a spin comes to nothing."""

    speed1: int
    hazard1: int
    speed2: int
    hazard2: int
    spin_in_six: int = 0
    moved: bool = True
    bulldozed: bool = False


def t_bone(
    speeds: tuple[int, int],
    dms: tuple[Fraction, Fraction],
    struck: Struck,
    inches: Decimal,
    degrees: int,
    reading: Reading = "example",
) -> TBone:
    """The second was pushed `inches` if struck in the centre, and otherwise turned `degrees`."""
    after = _down_to_five(speeds[0] * dms[0] / sum(dms))
    loss, speed = speeds[0] - after, speeds[1]
    first = after, ceil(loss / 10)
    if not (after and (inches if struck == "centre" else degrees)):
        return TBone(*first, speed, 2, moved=False)
    if struck == "centre" and loss < 10:
        return TBone(*first, 0, 0, bulldozed=True)
    spin = _spin_in_six(degrees, reading) if struck == "rear" and speed else 0
    slowed = max(0, speed - (loss if struck == "front" else _down_to_five(Fraction(loss, 2))))
    kept = speed if spin == 6 else slowed
    hazard = 3 * ceil(inches * 4) if struck == "centre" else rotation_hazard(degrees)
    return TBone(*first, kept, hazard if kept else 0, spin)


def rotation_hazard(degrees: int) -> int:
    return 2 * ceil(degrees / 15)


def _spin_in_six(degrees: int, reading: Reading) -> int:
    if degrees >= (60 if reading == "example" else 61):
        return 6
    return 3 if degrees > 45 else int(degrees > 30)


def _down_to_five(speed: Fraction) -> int:
    return 5 * (speed // 5)
