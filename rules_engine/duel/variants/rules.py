"""The rules that a ruleset names. The engine asks these, and never which option is set."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rules_engine.core.errors import Refused
from rules_engine.duel import tables
from rules_engine.duel.variants import house
from rules_engine.duel.variants.ruleset import Ruleset
from rules_engine.duel.variants.systems import SYSTEMS, ClassicSystem
from rules_engine.vehicles.vehicle import Vehicle


def _sanctioned(vehicle: Vehicle) -> str:
    if vehicle.oversized:
        return "an oversized vehicle"
    return "a passenger" if any(crew.role == "passenger" for crew in vehicle.crew) else ""


# What about a vehicle, if anything, keeps it out.
_BARS: dict[str, Callable[[Vehicle], str]] = {"open": lambda _: "", "sanctioned": _sanctioned}


@dataclass(frozen=True)
class Rules:
    ruleset: Ruleset
    dice: ClassicSystem
    injury: house.Injury
    hazard: house.HazardTable
    maneuvers: house.Maneuvering
    reflex: int | None

    def crash_modifier(self, speed: int, difficulty: int, skill: int) -> int:
        return tables.crash_modifier(speed, difficulty, skill) + house.CRASHES[self.ruleset.crash]

    def admit(self, vehicle: Vehicle) -> None:
        if (self.dice.game == "book") != bool(vehicle.gamebook):
            need = "has no" if vehicle.gamebook else "needs"
            raise Refused(f"The {self.ruleset.dice} dice system {need} gamebook cars.", "design")
        if bar := _BARS[self.ruleset.entry](vehicle):
            raise Refused(f"This duel's ruleset does not allow {bar}.", "design")


@lru_cache(256)
def rules_of(ruleset: Ruleset) -> Rules:
    return Rules(
        ruleset,
        SYSTEMS[ruleset.dice](ruleset),
        house.INJURIES[ruleset.injury],
        house.HAZARDS[ruleset.hazard],
        house.MANEUVERS[ruleset.maneuvers],
        house.REFLEXES[ruleset.reflex],
    )
