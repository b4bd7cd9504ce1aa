"""The rules' tables, and the look-ups that need no state."""

from fractions import Fraction
from functools import cache
from importlib.resources import files
from math import ceil
from typing import Literal

from rules_engine.core.event import Value
from rules_engine.core.toml import read_toml

FASTEST, WORST_STATUS = 300, -6
PEDESTRIAN_DM = Fraction(1, 5)


class ControlRow(Value, frozen=True):
    needed: str
    crash: int


class Mishap(Value, frozen=True):
    """A skid, crash or fishtail. With no `fire` modifier, there is no aimed fire."""

    name: str
    up_to: int = 0
    inches: str = ""
    slows: int = 0
    per_tire: int = 0
    fire: int | None = None
    then: int = 0
    crashes: bool = False


class RuleTables(Value, frozen=True):
    movement: list[list[int]]
    control: list[ControlRow]
    crashes: list[Mishap]
    fishtails: list[Mishap]
    controlled_skids: list[Mishap]
    damage_hazards: list[int]
    halfway_speeds: list[tuple[int, int, int]]
    gentle_rams: dict[str, int]
    maneuvers: dict[str, int]
    off_road: dict[str, int]
    untrained: dict[str, int]
    modifiers: dict[str, int]
    braking: dict[str, tuple[int, int, int]]
    surfaces: dict[str, int]
    visibility: dict[str, int]
    hazards: dict[str, int]
    aims: dict[str, int]
    circumstances: dict[str, int]


@cache
def tables() -> RuleTables:
    return read_toml(files(__package__).joinpath("tables.toml").read_text("utf-8"), RuleTables, "")


def inches(speed: int, phase: int) -> Fraction:
    return speed // 50 + Fraction(tables().movement[speed % 50 // 5][phase - 1], 2)


def control_needed(speed: int, status: int) -> int | Literal["safe", "lost"]:
    if not speed:
        return "safe"
    cell = _control_row(speed).needed[7 - max(WORST_STATUS, min(7, status))]
    return "safe" if cell == "." else "lost" if cell == "X" else int(cell)


def crash_modifier(speed: int, difficulty: int, skill: int) -> int:
    return _control_row(speed).crash + difficulty - 3 - skill


def mishap(table: list[Mishap], total: int) -> Mishap:
    """The last line of a crash table has no upper end."""
    return next((line for line in table if total <= line.up_to), table[-1])


def recovery(hc: int, skill: int) -> int:
    return max(1, hc + skill)


def damage_hazard(damage: int) -> int:
    return sum(damage >= least for least in tables().damage_hazards)


def to_hit_needed(weapon: int, modifiers: int) -> int:
    return weapon - modifiers


def skill_needed(skill: int | None, modifiers: int, hc: int | None = None) -> int:
    """Give `hc` for a driving skill."""
    return 7 - (-4 if skill is None else skill) - modifiers - (0 if hc is None else hc - 2)


def least_that_hits(needed: int) -> int:
    """A natural 2 always misses."""
    return max(3, needed)


def ram_dice(speed: int) -> tuple[int, int]:
    """How many dice, and what is added to them."""
    return max(1, speed // 5 - 5) if speed else 0, tables().gentle_rams.get(str(speed), 0)


def dice_in_words(dice: int, plus: int) -> str:
    return f"{dice}d{plus:+}" if plus else f"{dice}d"


def damage_modifier(weight: int) -> Fraction:
    if weight <= 4_000:
        return Fraction(1 if weight <= 2_000 else 2, 3)
    return Fraction(ceil(weight / 4_000) - 1)


def temporary_speed(speed: int, own: Fraction, other: Fraction) -> int:
    share = 4 * own / (own + other)
    # Otherwise a halfway share goes away from a half.
    nearest = int(share + Fraction(1, 2)) if share > 2 else ceil(share - Fraction(1, 2))
    printed = (kept for *pair, kept in tables().halfway_speeds if pair == [own, other])
    quarters = next(printed, nearest)
    return up_to_five(Fraction(speed * quarters, 4))


def up_to_five(speed: Fraction) -> int:
    return 5 * ceil(speed / 5)


def _control_row(speed: int) -> ControlRow:
    return tables().control[(min(max(speed, 5), FASTEST) - 1) // 10]
