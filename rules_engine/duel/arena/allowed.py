"""What a vehicle may still do. Each is found by trying it, so that no rule is written twice."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Action, ChangeSpeed, Fire, Maneuver
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.registry import kinds_in_play
from rules_engine.duel.arena.resolving import resolve
from rules_engine.duel.arena.scene import ArenaHooks
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.dice import Dice, Owed
from rules_engine.duel.staging import Staging


def openings(arena: Arena, car: Car) -> dict[str, bool]:
    """By the action's tag."""
    who, speed = car.who, car.speed
    alone = replace(arena, cars={who: car}, incoming=[], staging=None, things={})
    no_scenario = ArenaHooks(Staging())
    found = {
        "speed": allowed(alone, no_scenario, ChangeSpeed(who, abs(speed - 5), car.in_reverse)),
        "maneuver": allowed(alone, no_scenario, Maneuver(who, "pivot" if speed == 5 else "drift")),
        "fire": any(allowed(alone, no_scenario, shot) for shot in _shots(car)),
        "attack": car.conscious(0) and not (car.disarmed or car.crew(0).acted_this_turn),
    }
    return {tag: found[tag] for tag in found if tag in kinds_in_play(arena.rules)}


def _shots(car: Car) -> Iterator[Fire]:
    for crew, member in enumerate(car.vehicle.crew):
        for n in range(len(car.vehicle.mounts)):
            yield Fire(car.who, (n,), crew=crew, aim="building", range=Decimal(0))
        for n in range(len(member.carried)):
            yield Fire(car.who, hand=n, crew=crew, aim="building", range=Decimal(0))


def allowed(arena: Arena, scenario: ArenaHooks, action: Action) -> bool:
    try:
        resolve(arena, scenario, action, Dice(), 0)
    except Owed:
        return True
    except Refused:
        return False
    return True
