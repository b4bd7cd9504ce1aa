"""How a page lists the vehicles, so that a scenario's crowd of them does not bury the duellists."""

from collections.abc import Sequence

from rules_engine.duel.arena.car_state import whole
from website.arena.answers import FightCar

_FEW = 2


def grouped(vehicles: Sequence[FightCar]) -> dict[str, Sequence[FightCar]]:
    """Of the `crowd`, one record sheet stands for all that are as new."""
    extras = [car for car in vehicles if car["extra"]]
    if len(extras) <= _FEW:
        return {"listed": vehicles, "crowd": [], "crowd_sheets": []}
    seen = [car for car in extras if car["vehicle"]]
    new = [car for car in seen if not _is_worn(car)]
    return {
        "listed": [car for car in vehicles if not car["extra"]],
        "crowd": sorted(extras, key=lambda car: car["left"]),
        "crowd_sheets": [car for car in seen if _is_worn(car)] + new[:1],
    }


def _is_worn(car: FightCar) -> bool:
    """Of one that the viewer sees inside."""
    full = whole(car["vehicle"]) if car["vehicle"] else {}
    left = car["figures"] or {}
    return any(left.get(name, 0) < most for name, most in full.items())
