"""What the referee reads for each figure that can be set by hand."""

from typing import Any

from rules_engine.duel.arena import damage, special_weapons
from rules_engine.duel.arena.car_state import (
    CrewState,
    HandWeaponState,
    ItemState,
    LegsState,
    MountState,
    PartState,
    PhaseState,
    TireState,
    TurnState,
)
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.stored_figures import Figure, Slot
from rules_engine.duel.arena.words import crew_name, hand_name, item_name, mount_name, tire_name

_FIGURES: dict[Figure[Any], str] = {
    Car.speed: "Speed",
    Car.handling_status: "Handling status",
    Car.hc_lost: "Handling class lost",
    Car.in_reverse: "In reverse",
    Car.burning: "On fire",
    Car.spinning: "Spinning",
    Car.rolling: "Rolling",
    Car.wrecked: "Wrecked",
    Car.next_crash: "Crash to come",
    Car.paint_turns: "Turns of paint left",
    Car.driver: "At the wheel",
    Car.unhitched: "Trailer dropped",
    LegsState.down: "Legs down",
    Car.crash_owed: "The referee owes a crash result",
    Car.levels_lost: "Levels taken from the driver",
    TurnState.aim_penalty: "Penalty to aim this turn (99 forbids it)",
    TurnState.has_changed_speed: "Has changed speed this turn",
    PhaseState.maneuvers_made: "Has maneuvered this phase",
    PhaseState.has_fired: "Has fired this phase",
    Car.mobility_credited: "Mobility kill already credited",
    Car.firepower_credited: "Firepower kill already credited",
}
_OF_MOUNTS: dict[Figure[Any], str] = {
    MountState.dp: "DP",
    MountState.ammo: "shots",
    MountState.automatic: "on automatic",
    MountState.fired_this_turn: "has fired this turn",
}
_OF_CREW: dict[Figure[Any], str] = {
    CrewState.dp: "DP",
    CrewState.afoot: "on foot",
    CrewState.death_credited: "death already credited",
    CrewState.acted_this_turn: "has fired this turn",
}
_OF_HAND_WEAPONS: dict[Figure[Any], str] = {
    HandWeaponState.ammo: "shots",
    HandWeaponState.spare_clips: "spare clips",
}


def figure_name(car: Car, slot: Slot) -> str:
    figure = slot.figure
    numbers = [key for key in slot.place if isinstance(key, int)]
    if figure in _FIGURES:
        return _FIGURES[figure]
    if figure in _OF_MOUNTS:
        return f"{mount_name(car, *numbers)}: {_OF_MOUNTS[figure]}"
    if figure in _OF_CREW:
        return f"{crew_name(car, *numbers)}: {_OF_CREW[figure]}"
    if figure in _OF_HAND_WEAPONS:
        return f"{hand_name(car, *numbers)}: {_OF_HAND_WEAPONS[figure]}"
    if figure is ItemState.dp:
        return f"{item_name(car, *numbers)}: boxes left"
    if figure is TireState.dp:
        return tire_name(car, *numbers)
    if timer := special_weapons.timers(car).get(slot):
        return timer
    part = figure.owner(car, *slot.place)
    assert isinstance(part, PartState), "Every other figure that can be set is named above."
    return damage.label(car, part)
