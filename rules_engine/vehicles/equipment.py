"""What the record of an accessory, a piece of gear or a fitting can say, and the hooks for rules.

The records themselves are in `accessories`, `gear` and `fittings`.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules_engine.vehicles.design import Design
from rules_engine.vehicles.vehicle import Crew, Face, Mount, Vehicle, VehicleKind
from rules_engine.vehicles.weapons import Weapon

# The field of `Vehicle` that lists parts by name.
BY_NAME = "equipment"

E = TypeVar("E", bound="Equipment")
Holder = TypeVar("Holder", Vehicle, Crew, Mount)


class Price(NamedTuple):
    """In dollars and pounds."""

    cost: Decimal | int = 0
    weight: Decimal | int = 0
    spaces: Decimal | int = 0
    # It also costs, and weighs, as much as so many points of the body's plastic armor.
    armor_cost: int = 0
    armor_weight: int = 0


@dataclass(frozen=True)
class Equipment:
    """Designs store `name` and print it, so it never changes."""

    name: str
    price: Price
    _: KW_ONLY
    # Other ways in which it is written. Use lower case and no hyphens. A plural needs no entry.
    words: tuple[str, ...] = ()
    # Where a duel keeps it: by name, nowhere if empty, or else as `figure` in this field of
    # the vehicle, the crew member or the mount.
    stored_as: str = BY_NAME
    # A field that only says whether the part is there is a bool, and takes the default.
    figure: int = True
    # What the record sheet calls it, if not by its name.
    label: str = ""

    @property
    def sheet_name(self) -> str:
        return self.label or self.name

    def price_on(self, design: Design) -> Price:
        return self.price

    def stored_in(self, holder: Holder) -> Holder:
        """Of two parts that share a field, the better one counts."""
        if self.stored_as in (BY_NAME, ""):
            return holder
        best = max(getattr(holder, self.stored_as), self.figure)
        return replace(holder, **{self.stored_as: best})


@dataclass(frozen=True, kw_only=True)
class Accessory(Equipment):
    """It belongs to the whole vehicle. A part with a rule overrides the hooks that it needs."""

    cycle_price: Price | None = None
    # It is part of this face's armor. It is billed with the armor, and written after that
    # face's points, as in `F30 (ram plate)`.
    face: Face | None = None
    # A pattern to read it by, in place of its name with a count. A design then has one at most.
    # Each word in it is followed by a space, and a name is one word: `ramplate `.
    phrase: str = ""
    # An SVG path on the record sheet's diagram, where the hull spans x 46-214 and y 18-320.
    drawing: str = ""

    def price_on(self, design: Design) -> Price:
        if self.cycle_price and design.kind is VehicleKind.CYCLE:
            return self.cycle_price
        return self.price

    def problems(self, design: Design) -> Iterable[str]:
        """The construction rules that it breaks."""
        return ()

    def is_on(self, vehicle: Vehicle) -> bool:
        if self.stored_as == BY_NAME:
            return any(fitted.name == self.name for fitted in vehicle.equipment)
        return bool(self.stored_as) and getattr(vehicle, self.stored_as) == self.figure

    # A duel calls each of these once for each kind of accessory that a vehicle has.

    def hc_bonus(self, vehicle: Vehicle, speed: int) -> int:
        return 0

    def maneuver_modifier(self, vehicle: Vehicle, speed: int) -> int:
        """Added to a maneuver's difficulty."""
        return 0

    def crash_damage_inside(self, amount: int, rolling: bool) -> int:
        """What reaches the plant, crew and cargo, of damage that no weapon did."""
        return amount

    def rams_with(self, face: Face, armored: bool) -> bool:
        """Whether that face deals double damage in a collision, and takes half."""
        return False


@dataclass(frozen=True, kw_only=True)
class Gear(Equipment):
    """It belongs to one of the crew."""

    # A person has at most one piece in a slot.
    slot: str = ""
    # It is part of a driver's or gunner's position, so it counts in the vehicle's own figures.
    built_in: bool = False


@dataclass(frozen=True, kw_only=True)
class Fitting(Equipment):
    """It belongs to one mounted weapon."""

    # Full loads of ammunition that it holds. They are added to its price.
    loads: int = 0

    def suits(self, weapon: Weapon) -> bool:
        """Whether the reader may give it to this weapon, when a design names none."""
        return True

    def problems(self, weapon: Weapon) -> Iterable[str]:
        """The construction rules that it breaks."""
        return ()


def by_name(*records: E) -> dict[str, E]:
    return {record.name: record for record in records}
