"""The construction tables: bodies, plants, tires, armor and the like."""

from decimal import Decimal
from functools import cache
from importlib.resources import files

from rules_engine.core.event import Value
from rules_engine.core.toml import read_toml
from rules_engine.vehicles.vehicle import VehicleKind


class Body(Value, frozen=True):
    kind: VehicleKind
    cost: int
    weight: int
    load: int
    spaces: int
    cargo: int
    armor: tuple[int, int]
    turret: int
    size: tuple[int, int]
    hc: int = 0
    # Heavier than this, it loses 1 HC.
    clumsy_above: int | None = None
    # It needs six wheels under an extra-heavy chassis.
    truck: bool = False


class Part(Value, frozen=True):
    cost: Decimal = Decimal(0)
    weight: Decimal = Decimal(0)
    spaces: Decimal = Decimal(0)
    dp: int = 0
    power: int = 0
    for_cycles: bool = False


class Factors(Value, frozen=True):
    cost: Decimal = Decimal(1)
    weight: Decimal = Decimal(1)
    load: Decimal = Decimal(1)
    dp: Decimal = Decimal(1)
    more_weight: int = 0
    more_dp: int = 0
    hc: int = 0


class Parts(Value, frozen=True):
    bodies: dict[str, Body]
    plants: dict[str, Part]
    chassis: dict[str, Factors]
    suspensions: dict[str, dict[VehicleKind, Factors]]
    tires: dict[str, Part]
    treatments: dict[str, Factors]
    armors: dict[str, Factors]
    turrets: dict[int, Part]
    seats: dict[str, Part]
    sundries: dict[str, Part]


@cache
def parts() -> Parts:
    return read_toml(files(__package__).joinpath("parts.toml").read_text("utf-8"), Parts, "")
