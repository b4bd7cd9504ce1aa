"""The accessories, each with its figures, its words and its rule."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from math import ceil

from msgspec.structs import replace

from rules_engine.vehicles.design import Design
from rules_engine.vehicles.equipment import Accessory, Price, by_name
from rules_engine.vehicles.vehicle import Face, Vehicle, VehicleKind

_AIRFLOW_SPEED = 60


class RamPlate(Accessory):
    def price_on(self, design: Design) -> Price:
        points = design.armor.get(Face.FRONT, 0)
        cost, weight = design.armor_point
        return Price(points * cost * Decimal("1.5"), points * weight * Decimal("0.5"))

    def problems(self, design: Design) -> Iterator[str]:
        if design.kind is not VehicleKind.CAR:
            yield f"A {design.kind} cannot take a ram plate."
        elif Face.FRONT not in design.armor:
            yield "A ram plate needs front armor."

    def rams_with(self, face: Face, armored: bool) -> bool:
        return face is Face.FRONT and armored


class RollCage(Accessory):
    def crash_damage_inside(self, amount: int, rolling: bool) -> int:
        return 0 if rolling else ceil(amount / 2)


class Spoiler(Accessory):
    def hc_bonus(self, vehicle: Vehicle, speed: int) -> int:
        return 1 if speed > _AIRFLOW_SPEED else 0


class Airdam(Accessory):
    """Alone, it works as a spoiler. With one, it eases maneuvers instead."""

    def hc_bonus(self, vehicle: Vehicle, speed: int) -> int:
        return 1 if speed > _AIRFLOW_SPEED and not vehicle.spoiler else 0

    def maneuver_modifier(self, vehicle: Vehicle, speed: int) -> int:
        return -1 if speed >= _AIRFLOW_SPEED and vehicle.spoiler else 0


RAM_PLATE = RamPlate(
    "ram plate",
    Price(),
    stored_as="ram_plate",
    face=Face.FRONT,
    phrase="(?:an? )?(?:front )?ramplate (?:front )?",
    drawing="M78 22L92 6l13 9 12-10 13 10 13-10 12 10 13-9 14 16z",
)

ACCESSORIES: dict[str, Accessory] = by_name(
    RAM_PLATE,
    # An extinguisher's figure is the highest roll that puts a fire out.
    Accessory(
        "fire extinguisher",
        Price(cost=300, weight=150, spaces=1),
        words=("extinguisher", "fe", "fire ext"),
        stored_as="extinguisher",
        figure=3,
        label="Extinguisher 1-3",
    ),
    Accessory(
        "improved fire extinguisher",
        Price(cost=500, weight=200, spaces=1),
        words=("imp fire extinguisher", "improved extinguisher", "ife"),
        stored_as="extinguisher",
        figure=4,
        label="Extinguisher 1-4",
    ),
    Accessory("long-distance radio", Price(cost=600), words=("ld radio", "ldr"), stored_as=""),
    Accessory("smart link", Price(cost=500), stored_as=""),
    RollCage(
        "roll cage",
        Price(cost=900, spaces=1, armor_weight=30),
        cycle_price=Price(cost=300, spaces=1, armor_weight=10),
        stored_as="roll_cage",
    ),
    Spoiler("spoiler", Price(armor_cost=25, armor_weight=10), stored_as="spoiler"),
    Airdam("airdam", Price(armor_cost=25, armor_weight=10), words=("air dam",), stored_as="airdam"),
)


def accessories_on(vehicle: Vehicle) -> list[Accessory]:
    """Each kind once."""
    return [accessory for accessory in ACCESSORIES.values() if accessory.is_on(vehicle)]


def accessories_in(design: Design) -> list[Accessory]:
    """Each as often as it is bought."""
    listed = [ACCESSORIES[name] for name in design.accessories]
    return [*listed, RAM_PLATE] if design.ram_plate else listed


def with_accessories(design: Design, names: Iterable[str]) -> Design:
    """Stored designs have a field for the ram plate, and list all the others."""
    names = sorted(names)
    listed = tuple(name for name in names if name != RAM_PLATE.name)
    return replace(design, accessories=listed, ram_plate=RAM_PLATE.name in names)
