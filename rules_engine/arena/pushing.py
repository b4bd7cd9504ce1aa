"""What follows a realistic T-bone: the hazard of being pushed, and bulldozing in later turns."""

from math import ceil

from rules_engine.arena import actions, control, damage
from rules_engine.arena.cars import Car
from rules_engine.arena.damage import Blow
from rules_engine.arena.scene import Scene
from rules_engine.arena.tables import inches
from rules_engine.errors import Refused
from rules_engine.vehicles.vehicle import SECTIONS, Face

# Armor wears once for each 2".
_QUARTERS_A_DIE = 8


def push(scene: Scene, car: Car, difficulty: int, speed: int) -> None:
    """The hazard waits for the end of the phase, and is checked at the speed before the impact."""
    scene.add(car, "phase.pushed", difficulty)
    scene.set(car, "phase.pushed_at", max(speed, car["phase.pushed_at"]))
    scene.set(car, "blame.push", scene.seat_of_culprit())


def bulldoze(scene: Scene, car: Car, other: Car, loss: int, action: actions.Collide) -> None:
    figures = {"seat": other.seat, "loss": loss, "quarters": ceil(action.inches * 4)}
    figures |= {"left": action.other_side == "left", "section": SECTIONS.index(action.section)}
    for what, value in figures.items():
        scene.set(car, f"bulldoze.{what}", value)
    scene.set(car, "turn.dragged", 1)
    scene.set(car, "phase.bulldozed", 1)
    scene.note(other, "It stops dead, and is bulldozed.")


def drag(scene: Scene, car: Car) -> int:
    """The speed that bulldozing costs, once in each later turn: with braking, or at its end."""
    if car["turn.dragged"] or not _bulldozed(scene, car):
        return 0
    scene.set(car, "turn.dragged", 1)
    return car["bulldoze.loss"]


def end_phase(scene: Scene, car: Car) -> None:
    # One that has since been brought to a stop takes no hazard.
    if car["speed"] and (pushed := car["phase.pushed"]):
        with scene.blaming(scene.arena.seated(car["blame.push"])):
            control.hazard(scene, car, pushed, "being pushed", speed=car["phase.pushed_at"])
    if not (other := _bulldozed(scene, car)):
        scene.set(car, "bulldoze.seat", 0)
        return
    if not car["phase.bulldozed"]:
        scene.add(car, "bulldoze.quarters", int(4 * inches(car["speed"], scene.arena.phase)))
    own = Face.BACK if car["reverse"] else Face.FRONT
    side = Face.LEFT if car["bulldoze.left"] else Face.RIGHT
    while car["bulldoze.quarters"] >= _QUARTERS_A_DIE:
        scene.add(car, "bulldoze.quarters", -_QUARTERS_A_DIE)
        thrown = scene.amount(car, "ram", 'Bulldozing for 2"', 1)
        with scene.blaming(other.who, "ram"):
            damage.strike(scene, car, own, int(thrown * other.dm), Blow())
        with scene.blaming(car.who, "ram"):
            blow = Blow(section=SECTIONS[car["bulldoze.section"]])
            damage.strike(scene, other, side, int(thrown * car.dm), blow)


def break_off(scene: Scene, action: actions.BreakOff) -> None:
    if not _bulldozed(scene, car := scene.car(action.who)):
        raise Refused("It is bulldozing nothing.", "who")
    scene.set(car, "bulldoze.seat", 0)


def _bulldozed(scene: Scene, car: Car) -> Car | None:
    """It ends when the bulldozer stops, or the other drives off."""
    other = scene.arena.cars.get(scene.arena.seated(car["bulldoze.seat"]))
    return other if other and other.in_arena and car["speed"] and not other["speed"] else None
