"""Every record of equipment, whatever its kind."""

from rules_engine.vehicles.accessories import ACCESSORIES
from rules_engine.vehicles.equipment import Equipment
from rules_engine.vehicles.fittings import FITTINGS
from rules_engine.vehicles.gear import GEAR, SPARE_CLIP
from rules_engine.vehicles.vehicle import Fitted


def all_equipment() -> list[Equipment]:
    return [*ACCESSORIES.values(), *GEAR.values(), SPARE_CLIP, *FITTINGS.values()]


def sheet_name(fitted: Fitted) -> str:
    return next(part.sheet_name for part in all_equipment() if part.name == fitted.name)
