"""What a vehicle may still do. Each is found by trying it, so that no rule is written twice."""

from collections.abc import Iterator
from decimal import Decimal

from rules_engine.arena.actions import Action, ChangeSpeed, Fire, Maneuver
from rules_engine.arena.cars import Car
from rules_engine.arena.dice import Dice, Owed
from rules_engine.arena.resolving import resolve
from rules_engine.arena.state import Arena
from rules_engine.errors import Refused


def openings(arena: Arena, car: Car) -> dict[str, bool]:
    """By the action's tag."""
    who, speed = car.who, car["speed"]
    alone = Arena({who: car}, arena.turn, arena.phase, arena.conditions)
    return {
        "speed": _allowed(alone, ChangeSpeed(who, abs(speed - 5), bool(car["reverse"]))),
        "maneuver": _allowed(alone, Maneuver(who, "pivot" if speed == 5 else "drift")),
        "fire": any(_allowed(alone, shot) for shot in _shots(car)),
    }


def _shots(car: Car) -> Iterator[Fire]:
    for crew, member in enumerate(car.vehicle.crew):
        for n in range(len(car.vehicle.mounts)):
            yield Fire(car.who, (n,), crew=crew, aim="ground", range=Decimal(0))
        for n in range(len(member.carried)):
            yield Fire(car.who, hand=n, crew=crew, aim="ground", range=Decimal(0))


def _allowed(arena: Arena, action: Action) -> bool:
    try:
        resolve(arena, action, Dice(), 0)
    except Owed:
        return True
    except Refused:
        return False
    return True
