"""What the console asks for each action. A field is named as the action's own is."""

from collections.abc import Mapping
from typing import Any

from website.arena.fields import CombinedChoice
from website.arena.prompts import by_hand, combat, driving, gamebook, people
from website.arena.prompts.base import Prompt

OF_THE_ARENA = {
    "next_phase": Prompt("Next phase", lambda spot: {}),
    "conditions": driving.CONDITIONS,
    "blast": combat.BLAST,
}
OF_A_VEHICLE = {
    "start": driving.START,
    "speed": driving.SPEED,
    "maneuver": driving.MANEUVER,
    "fire": combat.FIRE,
    "attack": gamebook.ATTACK,
    "repair": gamebook.REPAIR,
    "hazard": driving.HAZARD,
    "collide": driving.COLLIDE,
    "break_off": driving.BREAK_OFF,
    "object": driving.OBJECT,
    "run_down": driving.RUN_DOWN,
    "hitch": driving.HITCH,
    "automatic": combat.AUTOMATIC,
    "reload": combat.RELOAD,
    "limpet": combat.LIMPET,
    "skill": people.SKILL,
    "bail_out": people.BAIL_OUT,
    "take_wheel": people.TAKE_WHEEL,
    "board": people.BOARD,
    "leave": driving.LEAVE,
    "state": by_hand.STATE,
}


def fields_of(cleaned: Mapping[str, Any]) -> dict[str, Any]:
    """An action's fields from a form's. One left blank keeps the action's default."""
    given: dict[str, Any] = {}
    for name, value in cleaned.items():
        table, _, key = name.partition(".")
        into = given.setdefault(table, {}) if key else given
        if value is not None:
            into |= value if isinstance(value, CombinedChoice) else {key or name: value}
    return given
