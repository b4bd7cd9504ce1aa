"""Fields that only some of a form's choices use.

A referee who fills one in under another choice has probably missed the choice, so it is refused.
"""

from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.situation import Situation

Given = Mapping[str, Any]


class Unused(NamedTuple):
    fields: tuple[str, ...]
    why: str


# For each action, the fields that are only for some of its kinds.
_BY_KIND: dict[str, dict[tuple[str, ...], tuple[str, ...]]] = {
    "maneuver": {("degrees",): ("bend", "swerve")},
    "hazard": {
        ("damage", "face"): ("flame cloud",),
        ("feet",): ("landing",),
        ("difficulty",): ("other",),
        ("adjacent",): ("mines", "spikes"),
    },
    "collide": {
        ("inches", "degrees", "struck"): ("t-bone",),
        ("other_side",): ("t-bone", "sideswipe"),
        ("side", "opposite"): ("sideswipe",),
    },
}
_AIMING = (
    "target",
    "range",
    "face",
    "firer_arc",
    "target_arc",
    "smoke",
    "modifier",
    "closing",
    "circumstances",
    "bystanders",
)


def refuse_unused(tag: str, given: Given, filled_in: Container[str], situation: Situation) -> None:
    for fields, why in _unused(tag, given, situation):
        for field in fields:
            if field in filled_in:
                raise Refused(why, field)


def only_drops(situation: Situation, mounts: tuple[int, ...]) -> bool:
    return bool(mounts) and all(situation.car.vehicle.mounts[n].weapon.drops for n in mounts)


def _unused(tag: str, given: Given, situation: Situation) -> Iterator[Unused]:
    for fields, kinds in _BY_KIND.get(tag, {}).items():
        if given["kind"] not in kinds:
            meant = " or ".join(f"“{kind.capitalize()}”" for kind in kinds)
            chosen = given["kind"].capitalize()
            yield Unused(fields, f"This is only for {meant}, and “{chosen}” is chosen.")
    if tag == "object" and given.get("thing"):
        yield Unused(("dp", "weight"), "This is only for “Something else”.")
    if tag == "speed" and given.get("to", 0) < situation.car.speed:
        yield Unused(("reverse",), "Braking does not change direction. It must stop first.")
    if tag == "fire" and only_drops(situation, given.get("mounts", ())):
        yield Unused(_AIMING, "The weapon that is chosen is dropped, and is not aimed.")
