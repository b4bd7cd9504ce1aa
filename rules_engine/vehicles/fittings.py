"""What can be fitted to one mounted weapon."""

from collections.abc import Iterator

from rules_engine.vehicles.design import Gun
from rules_engine.vehicles.equipment import Fitting, Price, by_name
from rules_engine.vehicles.weapons import Weapon


class Magazine(Fitting):
    def suits(self, weapon: Weapon) -> bool:
        return weapon.reloads

    def problems(self, weapon: Weapon) -> Iterator[str]:
        if not weapon.reloads:
            yield f"A {weapon.name} takes no magazine."


class WeaponComputer(Fitting):
    """Its figure is its bonus to hit."""

    def suits(self, weapon: Weapon) -> bool:
        return weapon.to_hit is not None


FITTINGS: dict[str, Fitting] = by_name(
    Magazine(
        "extra magazine",
        Price(cost=50, weight=15, spaces=1),
        words=("magazine", "extra mag", "mag"),
        stored_as="",
        loads=1,
    ),
    WeaponComputer(
        "single-weapon computer",
        Price(cost=500),
        words=("swc",),
        stored_as="computer",
        figure=1,
    ),
    WeaponComputer(
        "hi-res single-weapon computer",
        Price(cost=2500),
        words=("hi res swc", "hrswc"),
        stored_as="computer",
        figure=2,
    ),
)


def fittings_of(gun: Gun) -> list[Fitting]:
    return [FITTINGS[name] for name in gun.fittings]
