"""The weapons tables."""

from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Literal

from rules_engine.core.event import Value
from rules_engine.core.toml import read_toml


class Weapon(Value, frozen=True):
    """It does `dice` dice and `plus`. One that `drops` something is not aimed."""

    name: str
    to_hit: int | None = None
    dice: int = 0
    plus: int = 0
    dp: int = 0
    shots: int | None = None
    # In inches.
    burst: int = 0
    reach: int | None = None
    area: bool = False
    laser: bool = False
    flame: bool = False
    explodes: bool = False
    thrown: bool = False
    sticks: bool = False
    # The fire modifier, and the turns after the hit for which it lasts.
    fire: int = 0
    burns: int = 0
    drops: str = ""
    on_vehicles: Literal["full", "half", "tires"] = "full"

    @property
    def reloads(self) -> bool:
        """Whether it can take a magazine or a spare clip."""
        return (self.shots or 0) > 1


class WeaponPrice(Value, frozen=True):
    cost: Decimal
    weight: Decimal = Decimal(0)
    spaces: Decimal = Decimal(0)
    shot_cost: Decimal = Decimal(0)
    shot_weight: Decimal = Decimal(0)
    bulk: int = 0


class Listed(Value, frozen=True):
    weapon: Weapon
    price: WeaponPrice
    # Ways in which it is written, besides its key and its name.
    words: tuple[str, ...] = ()


class Weapons(Value, frozen=True):
    mounted: dict[str, Listed]
    hand: dict[str, Listed]


@cache
def weapons() -> Weapons:
    return read_toml(files(__package__).joinpath("weapons.toml").read_text("utf-8"), Weapons, "")
