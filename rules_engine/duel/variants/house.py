"""House rules for hazards, crashes, maneuvers and injuries, by the names that rulesets use."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from rules_engine.core.event import Value
from rules_engine.duel import tables


class HazardTable(NamedTuple):
    """With `volleys`, one opponent's fire in a phase is added up, and flame counts for half."""

    table: Callable[[int], int]
    volleys: bool = True

    def difficulty(self, damage: int, flame: bool = False) -> int:
        return self.table(damage) // (2 if flame and self.volleys else 1)


HAZARDS = {
    "classic": HazardTable(tables.damage_hazard, volleys=False),
    "burke": HazardTable(lambda damage: ceil(damage / 10) + (1 if damage > 5 else 0)),
    "per_five": HazardTable(lambda damage: ceil(damage / 5)),
}

# What is added to the classic crash roll, which takes 3 off the difficulty.
CRASHES = {"classic": 0, "full": 3}


class HouseManeuver(Value, frozen=True):
    """A maneuver, with its own difficulty."""

    type: str
    difficulty: int
    direction: str = ""


def _continuous(moves: Sequence[HouseManeuver]) -> int:
    steady = len(moves) > 1 and len(set(moves)) == 1 and moves[0].difficulty <= 3
    return 0 if steady else moves[-1].difficulty


class Maneuvering(NamedTuple):
    """`difficulty` is that of the last of a phase's maneuvers."""

    difficulty: Callable[[Sequence[HouseManeuver]], int] = lambda moves: moves[-1].difficulty
    several: bool = True


MANEUVERS = {
    "single": Maneuvering(several=False),
    "free": Maneuvering(),
    "multiplied": Maneuvering(lambda moves: moves[-1].difficulty * len(moves)),
    "escalating": Maneuvering(lambda moves: moves[-1].difficulty + len(moves) - 1),
    "continuous": Maneuvering(_continuous),
}


class Injury(NamedTuple):
    """With `levels`, a driver's level falls, and the wound's hazard and the loss of HC go."""

    levels: bool = False
    spares_crashes: bool = False

    @property
    def untrained(self) -> int:
        return -2 if self.levels else 0


INJURIES = {
    "core": Injury(),
    "levels": Injury(levels=True),
    "levels_but_crashes": Injury(levels=True, spares_crashes=True),
}

# What the reflex die counts as, if it is not rolled.
REFLEXES = {"rolled": None, "fixed": 4}
