"""The end of a phase, the end of a turn, and the start of the next."""

from collections import Counter

from rules_engine import limits
from rules_engine.arena import actions, combat, crashes, fires, limpets, pushing
from rules_engine.arena.cars import Car
from rules_engine.arena.scene import Scene
from rules_engine.arena.state import Arena
from rules_engine.errors import Refused
from rules_engine.plays.play import PHASES


def require_running(arena: Arena) -> None:
    if not arena.present():
        raise Refused("No vehicle is in the arena.")
    if arena.turn == limits.TALLY:
        raise Refused(f"A duel can have {limits.TALLY:,} turns.")


def next_phase(scene: Scene, action: actions.NextPhase) -> None:
    require_running(arena := scene.arena)
    for car in arena.present():
        pushing.end_phase(scene, car)
    _land_damage(scene)
    limpets.go_off(scene)
    scene.scenario.end_phase(scene)
    for car in arena.present() if arena.phase == PHASES else ():
        _end_turn(scene, car)
    for car in arena.present():
        forget(scene, car, "phase.")
    scene.credit()
    arena.turn, arena.phase = arena.turn + arena.phase // PHASES, arena.phase % PHASES + 1
    if arena.phase == 1:
        scene.scenario.begin_turn(scene)
    for car, _ in arena.movers():
        crashes.move(scene, car)


def _land_damage(scene: Scene) -> None:
    taken: Counter[str] = Counter()
    due, things = scene.arena.damage_due(), scene.arena.things
    for hit in (hit for hit in due if hit.target in things):
        with scene.blaming(hit.by, hit.method, hit.entry):
            scene.scenario.strike(scene, things[hit.target], hit.damage, hit)
    hits = [hit for hit in due if hit.target not in things]
    volleys: dict[object, list[int]] = {}
    for n, hit in enumerate(hits):
        if combat.shakes(scene.arena.cars[hit.target], hit):
            joined = scene.rules.hazard.volleys and hit.by
            volleys.setdefault((hit.by, hit.target) if joined else n, []).append(n)
        taken[hit.target] += hit.damage * (hit.aim != "pedestrian")
    # Hits land in the order fired, which decides credit. A volley's hazard follows its last.
    ending = {volley[-1]: [hits[n] for n in volley] for volley in volleys.values()}
    for n, hit in enumerate(hits):
        combat.land(scene, hit)
        if n in ending:
            combat.volley_hazard(scene, ending[n])
    for who, total in taken.items():
        if total >= 10:
            left = "an obstacle" if total >= 20 else "debris"
            scene.note(scene.arena.cars[who], f"With {total} damage this phase, it leaves {left}.")


def _end_turn(scene: Scene, car: Car) -> None:
    _fire_automatics(scene, car)
    fires.end_turn(scene, car)
    moved = bool(car["speed"] or car["began_at"] or car["turn.speed_changed"])
    if drag := pushing.drag(scene, car):
        crashes.slow(scene, car, drag)
        scene.note(car, f"Bulldozing slows it to {car['speed']} mph.")
    coasting = car.immobile
    if car["speed"] and (drag := max(30 * car.crippled, 20 * car.tumbling, 5 * coasting)):
        crashes.slow(scene, car, drag)
        scene.note(car, f"It slows to {car['speed']} mph.")
    scene.add(car, "hc_lost", car["turn.hc_lost"])
    off_road = scene.arena.conditions.off_road
    recovered = car["status"] + scene.rules.dice.recovery(car.hc(off_road), car.driving_skill)
    scene.set(car, "status", min(recovered, car.best_status(off_road)))
    for figure in sorted(figure for figure in car.figures if figure.startswith("sustained.")):
        if not car[figure.replace("sustained", "turn.fired")]:
            scene.set(car, figure, 0)
    scene.add(car, "painted", -1)
    scene.set(car, "moved", moved)
    scene.set(car, "began_at", car["speed"])
    forget(scene, car, "turn.")


def _fire_automatics(scene: Scene, car: Car) -> None:
    """One that had a target has been fired already, as an action."""
    for n, weapon in car.automatics_due():
        combat.spend(scene, car, n)
        scene.set(car, f"sustained.{n}", 0)
        what = f"drops {weapon.drops}" if weapon.drops else "fires, at nothing"
        scene.note(car, f"On automatic, the {weapon.name} {what}.")


def forget(scene: Scene, car: Car, prefix: str) -> None:
    for figure in sorted(figure for figure in car.figures if figure.startswith(prefix)):
        scene.set(car, figure, 0)
