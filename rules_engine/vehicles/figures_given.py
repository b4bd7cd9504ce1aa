"""The figures that a rig or a gamebook car was entered by, so that it can be fielded again."""

from collections import Counter

import msgspec

from rules_engine.vehicles.by_figures import GamebookCar, Rig, RigTrailer, RigWeapon
from rules_engine.vehicles.vehicle import Vehicle
from rules_engine.vehicles.weapons import weapons

_AS_THEY_ARE = (
    "name",
    "kind",
    "weight",
    "top_speed",
    "plant_dp",
    "acceleration",
    "hc",
    "armor",
    "fifth_wheel",
    "metal",
    "fireproof",
    "ram_plate",
)


def figures_of(vehicle: Vehicle) -> Rig | GamebookCar | None:
    """A vehicle that was built from a design has none."""
    if book := vehicle.gamebook:
        armored = bool(vehicle.crew[0].body_armor)
        return GamebookCar(
            vehicle.name, book.defense, book.hit_points, book.scores, book.items, armored
        )
    return _rig(vehicle) if vehicle.oversized else None


def _rig(vehicle: Vehicle) -> Rig:
    driver, trailer = vehicle.crew[0], vehicle.trailer
    keys = {listed.weapon.name: key for key, listed in weapons().mounted.items()}
    towed = sum(tire.on_trailer for tire in vehicle.tires)
    cab = Counter(one.role for one in vehicle.crew if one.section == driver.section)
    behind = len(vehicle.crew) - cab.total()
    figures: dict[str, object] = {
        **{name: getattr(vehicle, name) for name in _AS_THEY_ARE},
        **{str(section): half.armor for section, half in vehicle.halves.items()},
        "tire_dp": vehicle.tires[0].dp,
        "tires": len(vehicle.tires) - towed,
        "gunners": cab["gunner"],
        "passengers": cab["passenger"],
        "computer": driver.computer,
        "body_armor": driver.body_armor,
        "limpets": len(driver.carried),
        "weapons": [
            RigWeapon(keys[m.weapon.name], m.facing, m.section, m.link) for m in vehicle.mounts
        ],
        "trailer": trailer
        and RigTrailer(trailer.weight, trailer.legs, trailer.flatbed, towed, behind),
    }
    return msgspec.convert(msgspec.to_builtins(figures), Rig)
