"""How a page lists the vehicles, so that a scenario's crowd of them does not bury the duellists."""

from typing import Any

_FEW = 2


def grouped(vehicles: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """Of the `crowd`, one record sheet stands for all that are as new."""
    extras = [car for car in vehicles if car["extra"]]
    if len(extras) <= _FEW:
        return {"listed": vehicles, "crowd": [], "crowd_sheets": []}
    seen = [car for car in extras if car["vehicle"]]
    new = [car for car in seen if not car["worn"]]
    return {
        "listed": [car for car in vehicles if not car["extra"]],
        "crowd": sorted(extras, key=lambda car: car["left"]),
        "crowd_sheets": [car for car in seen if car["worn"]] + new[:1],
    }
