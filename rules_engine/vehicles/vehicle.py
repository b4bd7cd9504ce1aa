"""A vehicle and its crew as they enter a duel, which keeps them by value."""

from enum import StrEnum
from typing import Literal

from rules_engine.core.declaring import as_answer
from rules_engine.core.event import Value
from rules_engine.vehicles.weapons import Weapon


class VehicleKind(StrEnum):
    CAR = "car"
    CYCLE = "cycle"
    TRIKE = "trike"
    TRACTOR = "tractor"
    BUS = "bus"
    RV = "rv"


class Face(StrEnum):
    FRONT = "front"
    BACK = "back"
    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    UNDER = "under"


# A half of a trailer, bus or RV. Any other vehicle, and a tractor, is one section with no name.
Section = Literal["", "fore", "aft"]
HALVES: tuple[Section, Section] = ("fore", "aft")
# Stored figures count these, so they keep their order.
SECTIONS: tuple[Section, ...] = ("", *HALVES)


class Mount(Value, frozen=True):
    """A turret faces `TOP`. Mounts that share a `link` above 0 can fire as one action."""

    weapon: Weapon
    facing: Face
    link: int = 0
    # From a single-weapon computer.
    computer: int = 0
    section: Section = ""


class Tire(Value, frozen=True):
    """`corner` is like `front left`, or `front` where there is one wheel. A pair shares one."""

    corner: str
    dp: int
    guard: int = 0
    solid: bool = False
    on_trailer: bool = False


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
    # Any others, by name.
    skills: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
    section: Section = ""


class Half(Value, frozen=True):
    """It has five faces of armor: its end, its sides, its top and its underbody."""

    armor: dict[Face, int]
    interior: tuple[str, ...] = ("cargo",)


class Trailer(Value, frozen=True):
    """`legs` is their DP."""

    weight: int
    legs: int = 0
    flatbed: bool = False


class Item(Value, frozen=True):
    """In a gamebook car. While all its boxes are marked, it takes `defense` off the Defense Class.

    With a `to_hit` it is a weapon, which does `dice` and `plus`. `bonus` is a computer's.
    """

    name: str
    boxes: int = 1
    defense: int = 0
    to_hit: int | None = None
    dice: int = 0
    plus: int = 0
    bonus: int = 0


@as_answer()
class Scores(Value, frozen=True):
    """A gamebook character. A point of Wealth is $1,000."""

    driving: int
    gunnery: int
    mechanic: int
    prestige: int
    wealth: int


class GamebookFigures(Value, frozen=True):
    defense: int
    hit_points: int
    scores: Scores
    items: tuple[Item, ...] = ()


class Fitted(Value, frozen=True):
    """An accessory, or else a part that belongs to that one of the crew or of the mounts."""

    name: str
    crew: int | None = None
    mount: int | None = None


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
    kind: VehicleKind = VehicleKind.CAR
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
    halves: dict[Section, Half] = {}  # noqa: RUF012
    trailer: Trailer | None = None
    # Its DP.
    fifth_wheel: int = 0
    # A gamebook car has these figures in place of nearly all the others.
    gamebook: GamebookFigures | None = None
    # The parts that have no field of their own.
    equipment: tuple[Fitted, ...] = ()

    @property
    def oversized(self) -> bool:
        return self.kind in (VehicleKind.TRACTOR, VehicleKind.BUS, VehicleKind.RV)

    @property
    def faces(self) -> dict[tuple[Section, Face], int]:
        """Each face's armor."""
        sections: dict[Section, dict[Face, int]] = {"": self.armor}
        sections |= {section: half.armor for section, half in self.halves.items()}
        return {
            (section, face): points
            for section, armor in sections.items()
            for face, points in armor.items()
        }
