"""A vehicle and its crew as they enter a duel, which keeps them by value."""

from enum import StrEnum

from rules_engine.event import Value
from rules_engine.vehicles.weapons import Weapon


class Kind(StrEnum):
    CAR = "car"
    CYCLE = "cycle"
    TRIKE = "trike"


class Face(StrEnum):
    FRONT = "front"
    BACK = "back"
    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    UNDER = "under"


class Mount(Value, frozen=True):
    """A turret faces `TOP`. Mounts that share a `link` above 0 can fire as one action."""

    weapon: Weapon
    facing: Face
    link: int = 0
    # From a single-weapon computer.
    computer: int = 0


class Tire(Value, frozen=True):
    """`corner` is like `front left`, or `front` where there is one wheel. A pair shares one."""

    corner: str
    dp: int
    guard: int = 0
    solid: bool = False


class Carried(Value, frozen=True):
    weapon: Weapon
    spare_clips: int = 0


class Crew(Value, frozen=True):
    """A skill is its bonus, or `None` if untrained. `driving` is Cyclist on a cycle or trike."""

    role: str = "driver"
    driving: int | None = 0
    gunner: int | None = 0
    handgunner: int | None = None
    computer: int = 0
    # 3 for body armor, and 6 for improved.
    body_armor: int = 0
    carried: tuple[Carried, ...] = ()


class Vehicle(Value, frozen=True):
    """The first of the crew is the duellist, and drives."""

    name: str
    weight: int
    acceleration: int
    top_speed: int
    hc: int
    plant_dp: int
    armor: dict[Face, int]
    tires: tuple[Tire, ...]
    crew: tuple[Crew, ...] = (Crew(),)
    mounts: tuple[Mount, ...] = ()
    kind: Kind = Kind.CAR
    # What its size does to a shot at its side, and at its front or back.
    side_modifier: int = 0
    end_modifier: int = -1
    metal: bool = False
    fireproof: bool = False
    reflective: bool = False
    ram_plate: bool = False
    roll_cage: bool = False
    # It puts a fire out on this or less.
    extinguisher: int = 0
    off_road_suspension: bool = False
    spoiler: bool = False
    airdam: bool = False
    # From front to back. A vehicle with no unused space has no cargo.
    interior: tuple[str, ...] = ("plant", "crew", "cargo")
