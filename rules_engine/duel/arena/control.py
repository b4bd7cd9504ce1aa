"""Handling status, control rolls, and what the crash tables say will follow."""

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.car_state import CRASH_RESULTS, PhaseState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.tables import WORST_STATUS, Mishap, mishap, tables
from rules_engine.vehicles.accessories import accessories_on

# As a penalty to aimed fire, this forbids it.
NO_FIRE = 99


def surface_of(scene: Scene, given: str) -> str:
    if (surface := given or scene.arena.conditions.surface) not in tables().surfaces:
        raise Refused(f"The surfaces are: {', '.join(tables().surfaces)}.", "surface")
    return surface


def hazard(
    scene: Scene, car: Car, difficulty: int, why: str, surface: str = "", speed: int | None = None
) -> None:
    if difficulty:
        difficulty += tables().surfaces[surface_of(scene, surface)]
        _strain(scene, car, difficulty, why, car.speed if speed is None else speed, False)


def damage_hazard(
    scene: Scene, car: Car, damage: int, why: str, flame: bool = False, surface: str = ""
) -> None:
    hazard(scene, car, scene.rules.hazard.difficulty(damage, flame), why, surface)


def driver_hit(scene: Scene, car: Car) -> None:
    """From outside only the swerve shows, and not its cause."""
    if scene.rules.injury.levels and car.driven:
        return
    told = len(scene.notes)
    hazard(scene, car, 2, "the driver being hit")
    scene.notes[told] = replace(scene.notes[told], secret=True)


def maneuver(scene: Scene, car: Car, difficulty: int, why: str, surface: str = "") -> None:
    vehicle, speed = car.vehicle, car.speed
    difficulty += tables().surfaces[surface_of(scene, surface)]
    if scene.arena.conditions.off_road:
        difficulty += 1
    if car.in_reverse:
        difficulty += 1
    if car.driver:
        # A stand-in is at the wheel.
        difficulty += 2
    difficulty += sum(one.maneuver_modifier(vehicle, speed) for one in accessories_on(vehicle))
    if difficulty > 0:
        _strain(scene, car, difficulty, why, speed, True)


def lose_corner(scene: Scene, car: Car) -> None:
    car.handling_status = WORST_STATUS
    hazard(scene, car, 6, "the last tire at a corner")


def keeps_control(scene: Scene, car: Car, why: str, speed: int, status: int) -> bool:
    check = scene.rules.dice.control(speed, status, car.driving_skill, car.spinning)
    if isinstance(check, str):
        return check == "safe"
    why = f"Control after {why}, at {speed} mph and handling status {status}"
    return scene.attempt(car, "control", why, check).passed


def crash(scene: Scene, car: Car, modifier: int) -> None:
    """Crash Table 1. It takes effect at the next move, and of two results the worse does."""
    if _left_to_referee(scene, car):
        return
    total, _ = scene.throw(car, "crash", "Crash Table 1", 2, modifier)
    result = mishap(tables().crashes, total)
    scene.note(car, f"Crash Table 1 gives {total}: a {result.name}, at its next move.")
    befall(scene, car, result)


def befall(scene: Scene, car: Car, result: Mishap) -> None:
    spoil_aim(scene, car, result)
    if CRASH_RESULTS.index(result) > CRASH_RESULTS.index(car.next_crash):
        car.next_crash = result
        car.blame.crash = scene.seat_of_culprit()


def _left_to_referee(scene: Scene, car: Car) -> bool:
    """Oversized vehicles have a crash table of their own, which our sources lack."""
    if car.vehicle.oversized:
        car.crash_owed = True
        car.blame.crash = scene.seat_of_culprit()
        text = "It loses control. The referee sets the result by hand, from the rigs' crash table."
        scene.note(car, text, flag="Referee's call")
    return car.vehicle.oversized


def spoil_aim(scene: Scene, car: Car, result: Mishap) -> None:
    penalty = NO_FIRE if result.fire is None else -result.fire
    car.turn.aim_penalty = max(car.turn.aim_penalty, penalty)


def unsettle(scene: Scene, car: Car, difficulty: int, why: str) -> int:
    """Lower the handling status, with no roll. Returns the new one."""
    status = max(WORST_STATUS, car.handling_status - difficulty)
    car.handling_status = status
    car.phase.add(PhaseState.difficulty, difficulty)
    scene.note(car, f"{why[0].upper()}{why[1:]}: D{difficulty}, to handling status {status}.")
    return status


def _strain(scene: Scene, car: Car, difficulty: int, why: str, speed: int, own: bool) -> None:
    status = unsettle(scene, car, difficulty, why)
    if car.tumbling or keeps_control(scene, car, why, speed, status):
        return
    modifier = scene.rules.crash_modifier(speed, difficulty, car.crash_skill)
    modifier += car.phase.crash_modifier
    if scene.arena.conditions.off_road:
        modifier -= 3
    if own:
        crash(scene, car, modifier)
    else:
        _fishtail(scene, car, modifier)


def _fishtail(scene: Scene, car: Car, modifier: int) -> None:
    if _left_to_referee(scene, car):
        return
    total, _ = scene.throw(car, "crash", "Crash Table 2", 2, modifier)
    result = mishap(tables().fishtails, total)
    side = scene.pick(car, "Which way it fishtails", {"left": "left", "right": "right"})
    scene.note(
        car, f'Crash Table 2 gives {total}: a {result.name} of {result.inches}" to the {side}.'
    )
    spoil_aim(scene, car, result)
    if result.crashes:
        crash(scene, car, modifier)
