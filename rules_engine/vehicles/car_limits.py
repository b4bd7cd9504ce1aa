"""What an event allows, beyond the construction rules and its division."""

from typing import Annotated

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.declaring import Label, Name, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.vehicles.weapons import weapons


@as_input()
class CarLimits(Value, frozen=True):
    """`crew` counts drivers and gunners. `banned` has keys of the weapons tables."""

    crew: Annotated[
        int | None,
        "The most aboard.",
        Label("Most crew", "Drivers and gunners. If empty, any number."),
    ] = None
    passengers: Annotated[bool, Label("Passengers may ride")] = True
    cars_only: Annotated[bool, Label("No cycles or trikes")] = False
    gear_counts: Annotated[
        bool, "Toward the budget.", Label("The crew's gear counts in the budget")
    ] = True
    banned: Annotated[tuple[Name, ...], "Such as FT."] = ()

    def in_words(self) -> list[str]:
        banned = ", ".join(weapon_names().get(key, key) for key in self.banned)
        said = {
            f"A crew of at most {self.crew}.": self.crew,
            "No passengers.": not self.passengers,
            "No cycles or trikes.": self.cars_only,
            "The crew's gear is outside the budget.": not self.gear_counts,
            f"Banned: {banned}.": self.banned,
        }
        return [words for words, applies in said.items() if applies]


NO_LIMITS = CarLimits()


def weapon_names() -> dict[str, str]:
    return {key: one.weapon.name for key, one in (weapons().mounted | weapons().hand).items()}


def clean_car_limits(given: CarLimits) -> CarLimits:
    if given.crew is not None and not 1 <= given.crew <= limits.DESIGN_COUNT:
        raise Refused(f"A crew is 1 to {limits.DESIGN_COUNT}.", "crew")
    known = weapon_names()
    if not set(given.banned) <= known.keys():
        raise Refused(f"The weapons that can be banned are: {', '.join(known)}.", "banned")
    return replace(given, banned=tuple(key for key in known if key in given.banned))
