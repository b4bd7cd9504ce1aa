"""A design: what a vehicle is built of. Parts are named by their keys in the tables."""

from decimal import Decimal

from rules_engine.core.event import Value
from rules_engine.vehicles.parts import Body, parts
from rules_engine.vehicles.vehicle import Face, VehicleKind

UNNAMED = "Unnamed"
# In the order in which designs list them.
FACES = (Face.FRONT, Face.RIGHT, Face.LEFT, Face.BACK, Face.TOP, Face.UNDER)
CORNERS = {
    VehicleKind.CAR: ("front left", "front right", "back left", "back right"),
    VehicleKind.TRIKE: ("front", "back left", "back right"),
    VehicleKind.CYCLE: ("front", "back"),
}


class Tires(Value, frozen=True):
    count: int
    kind: str = "standard"
    treatments: tuple[str, ...] = ()


class CrewPosition(Value, frozen=True):
    """`gear` has the position's computer too. A spare clip is for the weapon listed before it."""

    role: str
    empty: bool = False
    gear: tuple[str, ...] = ()


class Gun(Value, frozen=True):
    """One in the turret faces `TOP`."""

    weapon: str
    facing: Face
    fittings: tuple[str, ...] = ()


class Unknown(Value, frozen=True):
    """A part that the tables lack, with its owner's figures. An engine has `power` and `dp`."""

    written: str
    cost: Decimal | None = None
    weight: Decimal | None = None
    spaces: Decimal | None = None
    power: int = 0
    dp: int = 0

    @property
    def figured(self) -> bool:
        return None not in (self.cost, self.weight, self.spaces)


class Printed(Value, frozen=True):
    """What the design says of itself. Nothing is worked out from these: they are often wrong."""

    weight: Decimal | None = None
    cost: Decimal | None = None
    acceleration: Decimal | None = None
    top_speed: Decimal | None = None
    hc: Decimal | None = None


class Design(Value, frozen=True):
    """Tires go from front to back. A link lists positions in `guns`, and a spare one none."""

    model: str
    body: str
    tires: tuple[Tires, ...]
    plant: str = ""
    chassis: str = "standard"
    suspension: str = "light"
    seats: tuple[CrewPosition, ...] = (CrewPosition("driver"),)
    guns: tuple[Gun, ...] = ()
    links: tuple[tuple[int, ...], ...] = ()
    # The spaces that it holds.
    turret: int = 0
    accessories: tuple[str, ...] = ()
    armor: dict[Face, int] = {}  # noqa: RUF012 (msgspec copies it)
    armor_kind: str = "plastic"
    ram_plate: bool = False
    # Points at each corner.
    front_guards: int = 0
    back_guards: int = 0
    unknown: tuple[Unknown, ...] = ()
    printed: Printed = Printed()

    @property
    def frame(self) -> Body:
        return parts().bodies[self.body]

    @property
    def kind(self) -> VehicleKind:
        return self.frame.kind

    @property
    def wheels(self) -> int:
        return sum(tires.count for tires in self.tires)

    @property
    def faces(self) -> tuple[Face, ...]:
        return (Face.FRONT, Face.BACK) if self.kind is VehicleKind.CYCLE else FACES

    @property
    def armor_point(self) -> tuple[Decimal, Decimal]:
        """The cost and the weight of a point of its armor."""
        cost, weight = self.frame.armor
        factors = parts().armors[self.armor_kind]
        return cost * factors.cost, weight * factors.weight

    def guard_at(self, corner: str) -> int:
        return self.front_guards if corner.startswith("front") else self.back_guards
