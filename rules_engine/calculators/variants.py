"""The calculators of rules that the classic game lacks."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from rules_engine.core.errors import Refused
from rules_engine.core.questions import Given
from rules_engine.duel.arena.actions import Speed
from rules_engine.duel.arena.collisions import TOO_SLOW, require_push
from rules_engine.duel.variants import t_bones
from rules_engine.duel.variants.house import MANEUVERS, HouseManeuver
from rules_engine.duel.variants.ruleset import ManeuverRule, Reading

_Modifier = (
    Annotated[int, Meta(ge=1, le=999)]
    | Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,2}(/[1-9][0-9]?)?$")]
)


class ManeuverGiven(Given):
    type: str
    difficulty: Annotated[int, Meta(ge=0, le=99)]
    direction: str = ""


class ManeuversGiven(Given):
    maneuvers: Annotated[list[ManeuverGiven], Meta(max_length=6)]
    rule: ManeuverRule = "single"


class Maneuvers(Struct):
    difficulties: list[int]


class TBoneGiven(Given):
    speed1: Speed
    dm1: _Modifier
    speed2: Speed
    dm2: _Modifier
    struck: t_bones.Struck
    inches: Decimal = Decimal(0)
    degrees: Annotated[int, Meta(ge=0, le=180)] = 0
    reading: Reading = "example"


class TBone(Struct):
    speed1: int
    hazard1: int
    speed2: int
    hazard2: int
    spin_in_six: int
    moved: bool
    bulldozed: bool


def maneuvers(given: ManeuversGiven) -> Maneuvers:
    """The difficulty of each of one phase's maneuvers."""
    rule = MANEUVERS[given.rule]
    moves = [HouseManeuver(one.type, one.difficulty, one.direction) for one in given.maneuvers]
    if len(moves) > 1 and not rule.several:
        raise Refused("That rule allows one maneuver a phase.", "maneuvers")
    return Maneuvers([rule.difficulty(moves[: n + 1]) for n in range(len(moves))])


def t_bone(given: TBoneGiven) -> TBone:
    """A realistic T-bone. `speed2` is for the case that a chance of a spin comes to nothing."""
    if not given.speed1:
        raise Refused(TOO_SLOW, "speed1")
    require_push(given.inches)
    speeds, dms = (given.speed1, given.speed2), (Fraction(given.dm1), Fraction(given.dm2))
    t_bones.require_possible(given.speed1, dms, given.struck, given.inches, given.degrees)
    return TBone(
        *t_bones.t_bone(speeds, dms, given.struck, given.inches, given.degrees, given.reading)
    )
