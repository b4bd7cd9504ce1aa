"""The realistic T-bone's figures. The first vehicle strikes the second's side."""

from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.duel.variants.ruleset import Reading

Struck = Literal["centre", "front", "rear"]


class TBoneOutcome(NamedTuple):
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
) -> TBoneOutcome:
    """The second was pushed `inches` if struck in the centre, and otherwise turned `degrees`."""
    after = _speed_after(speeds[0], dms)
    loss, speed = speeds[0] - after, speeds[1]
    first = after, ceil(loss / 10)
    if not (after and (inches if struck == "centre" else degrees)):
        return TBoneOutcome(*first, speed, 2, moved=False)
    if struck == "centre" and loss < 10:
        return TBoneOutcome(*first, 0, 0, bulldozed=True)
    spin = _spin_in_six(degrees, reading) if struck == "rear" and speed else 0
    slowed = max(0, speed - (loss if struck == "front" else _down_to_five(Fraction(loss, 2))))
    kept = speed if spin == 6 else slowed
    hazard = 3 * ceil(inches * 4) if struck == "centre" else rotation_hazard(degrees)
    return TBoneOutcome(*first, kept, hazard if kept else 0, spin)


def require_measure(struck: Struck, inches: Decimal | None, degrees: int | None) -> None:
    """Each part of the side has one measure. `None` is one that was left blank."""
    if struck == "centre" and degrees:
        why = "Degrees are for the front or rear. Choose one, or give inches for the centre."
        raise Refused(why, "degrees")
    if struck != "centre" and inches:
        why = f"Inches are for the centre. Choose that, or give degrees for the {struck}."
        raise Refused(why, "inches")
    field, measured = ("inches", inches) if struck == "centre" else ("degrees", degrees)
    if measured is None:
        raise Refused("Measure this, and give 0 if the target did not move.", field)


def require_possible(
    speed: int, dms: tuple[Fraction, Fraction], struck: Struck, inches: Decimal, degrees: int
) -> None:
    """Refuses any figure that `t_bone` would take as "not moved". `speed` is the striker's."""
    require_measure(struck, inches, degrees)
    if (inches or degrees) and not _speed_after(speed, dms):
        why = "At these weights the striker is stopped dead, and cannot move the target. Give 0."
        raise Refused(why, "inches" if inches else "degrees")


def rotation_hazard(degrees: int) -> int:
    return 2 * ceil(degrees / 15)


def _speed_after(speed: int, dms: tuple[Fraction, Fraction]) -> int:
    return _down_to_five(speed * dms[0] / sum(dms))


def _spin_in_six(degrees: int, reading: Reading) -> int:
    if degrees >= (60 if reading == "example" else 61):
        return 6
    return 3 if degrees > 45 else int(degrees > 30)


def _down_to_five(speed: Fraction) -> int:
    return 5 * (speed // 5)
