"""The end of a phase, the end of a turn, and the start of the next."""

from collections import Counter

from rules_engine import limits
from rules_engine.arena import actions, combat, crashes, fires
from rules_engine.arena.cars import Car
from rules_engine.arena.scene import Scene
from rules_engine.arena.tables import recovery
from rules_engine.errors import Refused
from rules_engine.plays.play import PHASES


def next_phase(scene: Scene, action: actions.NextPhase) -> None:
    arena = scene.arena
    if not arena.present():
        raise Refused("No vehicle is in the arena.")
    if arena.turn == limits.TALLY:
        raise Refused(f"A duel can have {limits.TALLY:,} turns.")
    _land_damage(scene)
    for car in arena.present() if arena.phase == PHASES else ():
        _end_turn(scene, car)
    for car in arena.present():
        _forget(scene, car, "phase.")
    scene.credit()
    arena.turn, arena.phase = arena.turn + arena.phase // PHASES, arena.phase % PHASES + 1
    for car, _ in arena.movers():
        crashes.move(scene, car)


def _land_damage(scene: Scene) -> None:
    taken: Counter[str] = Counter()
    for hit in scene.arena.damage_due():
        combat.land(scene, hit)
        taken[hit.target] += hit.damage * (hit.aim != "pedestrian")
    for who, total in taken.items():
        if total >= 10:
            left = "an obstacle" if total >= 20 else "debris"
            scene.note(scene.arena.cars[who], f"With {total} damage this phase, it leaves {left}.")


def _end_turn(scene: Scene, car: Car) -> None:
    _fire_automatics(scene, car)
    fires.end_turn(scene, car)
    moved = bool(car["speed"] or car["began_at"] or car["turn.speed_changed"])
    coasting = car.immobile
    if car["speed"] and (drag := max(30 * car.crippled, 20 * car.tumbling, 5 * coasting)):
        crashes.slow(scene, car, drag)
        scene.note(car, f"It slows to {car['speed']} mph.")
    scene.add(car, "hc_lost", car["turn.hc_lost"])
    off_road = scene.arena.conditions.off_road
    recovered = car["status"] + recovery(car.hc(off_road), car.driving_skill)
    scene.set(car, "status", min(recovered, car.best_status(off_road)))
    for figure in sorted(figure for figure in car.figures if figure.startswith("sustained.")):
        if not car[figure.replace("sustained", "turn.fired")]:
            scene.set(car, figure, 0)
    scene.add(car, "painted", -1)
    scene.set(car, "moved", moved)
    scene.set(car, "began_at", car["speed"])
    _forget(scene, car, "turn.")


def _fire_automatics(scene: Scene, car: Car) -> None:
    """One that had a target has been fired already, as an action."""
    for n, weapon in car.automatics_due():
        combat.spend(scene, car, n)
        scene.set(car, f"sustained.{n}", 0)
        what = f"drops {weapon.drops}" if weapon.drops else "fires, at nothing"
        scene.note(car, f"On automatic, the {weapon.name} {what}.")


def _forget(scene: Scene, car: Car, prefix: str) -> None:
    for figure in sorted(figure for figure in car.figures if figure.startswith(prefix)):
        scene.set(car, figure, 0)
