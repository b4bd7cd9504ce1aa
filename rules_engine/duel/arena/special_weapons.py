"""The weapons that have an action of their own. Each is one module."""

from rules_engine.duel.arena import limpets
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.arena.stored_figures import Slot

SPECIAL_WEAPONS = (limpets.LIMPET_MINE,)


def end_phase(scene: Scene) -> None:
    for weapon in SPECIAL_WEAPONS:
        weapon.end_phase(scene)


def timers(car: Car) -> dict[Slot, str]:
    """Each with its name, whether or not it is running."""
    return {slot: name for weapon in SPECIAL_WEAPONS for slot, name in weapon.timers(car).items()}


def running_timers(car: Car) -> list[Slot]:
    """In the order that they were set."""
    slots = {slot.name: slot for slot in timers(car)}
    return [slots[name] for name, value in car.figures.items() if value and name in slots]


def reminders(situation: Situation) -> list[str]:
    return [line for weapon in SPECIAL_WEAPONS for line in weapon.reminders(situation)]
