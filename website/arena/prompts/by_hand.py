"""Setting figures by hand."""

from typing import Any

from django import forms

from rules_engine.duel.arena import words
from rules_engine.duel.arena.by_hand import statable
from rules_engine.duel.arena.car_state import (
    CRASH_RESULTS,
    ArmorState,
    BodyArmorState,
    CrewState,
    FifthWheelState,
    HandWeaponState,
    HitPointsState,
    ItemState,
    LegsState,
    MountState,
    PhaseState,
    PlantState,
    TireState,
    TurnState,
    WheelguardState,
)
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.figure_names import figure_name
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.arena.special_weapons import running_timers
from rules_engine.duel.arena.stored_figures import Figure, Flag, Slot
from website.arena.fields import menu, number
from website.arena.prompts.base import Groups

_SHELVES: dict[str, tuple[Figure[Any], ...]] = {
    "Armor and tires": (ArmorState.dp, TireState.dp, WheelguardState.dp),
    "Trailer": (FifthWheelState.dp, LegsState.dp, Car.unhitched, LegsState.down),
    "Weapons and plant": (
        PlantState.dp,
        MountState.dp,
        MountState.ammo,
        MountState.automatic,
        HandWeaponState.ammo,
        HandWeaponState.spare_clips,
    ),
    "Crew": (CrewState.dp, BodyArmorState.dp, CrewState.afoot, Car.driver),
    "Turn and credit": (
        TurnState.has_changed_speed,
        TurnState.aim_penalty,
        PhaseState.maneuvers_made,
        PhaseState.has_fired,
        MountState.fired_this_turn,
        CrewState.acted_this_turn,
        CrewState.death_credited,
        Car.mobility_credited,
        Car.firepower_credited,
    ),
    "": (HitPointsState.dp, ItemState.dp),
}


def state(situation: Situation) -> Groups:
    """Each is blank until it is typed in, so that a form left open cannot put old figures back."""
    groups: Groups = {name: {} for name in ("Driving and fire", *_SHELVES)}
    for slot, span in statable(situation.car).items():
        groups[_shelf(situation.car, slot)][f"figures.{slot.name}"] = _figure(
            situation.car, slot, span
        )
    groups[""]["by"] = menu("Credit any kill to", situation.anyone(), "Nobody")
    groups[""]["note"] = forms.CharField(label="Why", required=False)
    return groups


def _shelf(car: Car, slot: Slot) -> str:
    if slot.figure is Car.next_crash and car.crash_owed:
        return ""
    if slot in running_timers(car):
        return "Weapons and plant"
    return next((s for s, held in _SHELVES.items() if slot.figure in held), "Driving and fire")


def _figure(car: Car, slot: Slot, span: range) -> forms.Field:
    figure, now = slot.figure, car.stored(slot.name)
    label, named = figure_name(car, slot), None
    label = label[0].upper() + label[1:]
    if slot in running_timers(car):
        return menu(label, [("0", "disarmed", 0)], "Now: ticking")
    if figure is Car.next_crash:
        named = [crash.name if crash else "none" for crash in CRASH_RESULTS]
    elif figure is Car.driver:
        named = [words.crew_name(car, n) for n in span]
    elif isinstance(figure, Flag) or figure is PhaseState.maneuvers_made:
        # Some rules allow several maneuvers in a phase, and any number of them is a yes.
        named, now = ["no", "yes"], min(now, 1)
    if named:
        options = [(str(n), name, n) for n, name in enumerate(named)]
        return menu(label, options, f"Now: {named[now]}")
    widget = forms.NumberInput({"placeholder": f"Now {now}"})
    return number(label, span[0], span[-1], widget=widget, step_size=span.step)
