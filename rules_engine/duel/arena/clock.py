"""The end of a phase, the end of a turn, and the start of the next."""

from collections import Counter

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions, combat, crashes, fires, pushing, special_weapons
from rules_engine.duel.arena.car_state import WeaponState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.declaring import ActionKind, never
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.play import PHASES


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
    special_weapons.end_phase(scene)
    scene.scenario.end_phase(scene)
    ends_turn = arena.phase == PHASES
    if ends_turn:
        for car in arena.present():
            _end_turn(scene, car)
    for car in arena.present():
        car.phase.forget()
    scene.credit()
    if ends_turn:
        arena.turn, arena.phase = arena.turn + 1, 1
        scene.scenario.begin_turn(scene)
    else:
        arena.phase += 1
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
        taken[hit.target] += 0 if hit.aim == "pedestrian" else hit.damage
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
    moved = bool(car.speed or car.turn_start_speed or car.turn.has_changed_speed)
    if drag := pushing.drag(scene, car):
        crashes.slow(scene, car, drag)
        scene.note(car, f"Bulldozing slows it to {car.speed} mph.")
    if car.speed and (drag := _slowing(car)):
        crashes.slow(scene, car, drag)
        scene.note(car, f"It slows to {car.speed} mph.")
    car.add(Car.hc_lost, car.turn.hc_lost)
    off_road = scene.arena.conditions.off_road
    recovered = car.handling_status + scene.rules.dice.recovery(car.hc(off_road), car.driving_skill)
    car.handling_status = min(recovered, car.best_status(off_road))
    lapsed = (one for one in car.weapons() if one.sustained_turns and not one.fired_this_turn)
    for weapon in sorted(lapsed, key=lambda one: WeaponState.sustained_turns.name(*one.place)):
        weapon.sustained_turns = 0
    car.add(Car.paint_turns, -1)
    car.moved_last_turn = moved
    car.turn_start_speed = car.speed
    car.turn.forget()


def _slowing(car: Car) -> int:
    """The mph that it loses each turn, whatever its driver wants."""
    if car.crippled:
        return 30
    if car.tumbling:
        return 20
    return 5 if car.immobile else 0


def _fire_automatics(scene: Scene, car: Car) -> None:
    """One that had a target has been fired already, as an action."""
    for n, weapon in car.automatics_due():
        combat.spend(car.mount(n))
        car.mount(n).sustained_turns = 0
        what = f"drops {weapon.drops}" if weapon.drops else "fires, at nothing"
        scene.note(car, f"On automatic, the {weapon.name} {what}.")


# The console's clock has its own button for it.
NEXT_PHASE = ActionKind(
    actions.NextPhase,
    rule=next_phase,
    says="The phase ends.",
    label="Next phase",
    offered=never,
    public=True,
)
