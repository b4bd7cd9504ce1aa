"""Buildings: breaches, the collapse, and rubble.

A building's `doomed` is the tick of its last breach. A vehicle's `inside` counts things from 1.
"""

from fractions import Fraction

from rules_engine.arena import collisions, crashes, damage
from rules_engine.arena.actions import Special
from rules_engine.arena.cars import Car, Thing
from rules_engine.arena.damage import Blow
from rules_engine.arena.scene import Scene, refuse_if
from rules_engine.arena.state import Arena
from rules_engine.arena.tables import inches
from rules_engine.errors import Refused
from rules_engine.plays.play import PHASES
from rules_engine.scenarios.scenario import Report
from rules_engine.scenarios.staging import Feature
from rules_engine.vehicles.vehicle import Face

BUILDING, COLLAPSE = "building", 5
RUBBLE_DRAG, _RUBBLE_DM, _QUARTERS_OF_RUBBLE = 15, Fraction(1, 2), 4


def stage(doomed: int, tick: int) -> int:
    """Which phase of its collapse this is. Past the fifth, it is rubble."""
    return tick - doomed if doomed else 0


def is_rubble(thing: Thing, arena: Arena) -> bool:
    return stage(thing["doomed"], arena.tick) > COLLAPSE


def report(feature: Feature, breaches: int, doomed: int, tick: int) -> tuple[Report, str]:
    """With what is due, if anything. Where no clock was kept, a fall is all that is known."""
    now, name = stage(doomed, tick), feature.name
    if breaches < feature.breaches:
        state = f"{breaches} of {feature.breaches} breaches" if breaches else "Intact"
        return Report(name, BUILDING, state), ""
    if not doomed or now > COLLAPSE:
        return Report(name, BUILDING, "Rubble"), ""
    state = f"Collapsing, phase {now} of {COLLAPSE}" if now > 0 else "Starting to collapse"
    falls = f"{name} falls as this phase ends, and its breaches are blocked."
    due = falls if now == COLLAPSE else f"{name} is collapsing. Its breaches can still be passed."
    return Report(name, BUILDING, state, alert=True), due


def breach(scene: Scene, thing: Thing, walls: int) -> None:
    """Once it is doomed, there is nothing more to score."""
    for _ in range(min(walls, thing.feature.breaches - thing["breaches"])):
        scene.add(thing, "breaches", 1)
        scene.note(thing, f"Breach {thing['breaches']} of {thing.feature.breaches}.")
        scene.play("breach", scene.culprit, thing=thing.who)
    if thing["breaches"] == thing.feature.breaches and not thing["doomed"]:
        scene.set(thing, "doomed", scene.arena.tick)
        scene.set(thing, "blame", scene.seat_of_culprit())
        scene.note(thing, f"It will fall in {COLLAPSE} phases.", flag="Collapse")
        scene.play("building_destroyed", scene.culprit, thing=thing.who)


def number_of(arena: Arena, thing: Thing) -> int:
    return [*arena.things].index(thing.who) + 1


def pass_through(scene: Scene, action: Special) -> None:
    """In, or out again."""
    car, thing = scene.car(action.who), scene.thing(action.thing)
    now = stage(thing["doomed"], scene.arena.tick)
    bars = {
        "It has no breach to pass.": not thing["breaches"],
        "In the last phase of a collapse, no breach can be passed.": now == COLLAPSE,
        "It is rubble.": now > COLLAPSE,
        "The vehicle is stopped.": not car["speed"],
    }
    refuse_if(bars, "thing")
    cross_wall(scene, car, thing)


def cross_wall(scene: Scene, car: Car, thing: Thing) -> None:
    number = number_of(scene.arena, thing)
    scene.set(car, "inside", 0 if car["inside"] == number else number)
    scene.note(car, "It is inside the building." if car["inside"] else "It is out of the building.")


def drive_into_rubble(scene: Scene, action: Special) -> None:
    car = collisions.moving(scene, action.who)
    if not is_rubble(scene.thing(action.thing), scene.arena):
        raise Refused("That building has not fallen.", "thing")
    if car.vehicle.off_road_suspension:
        scene.note(car, "Its off-road suspension carries it over.")
        return
    speed, face = car["speed"], collisions.leading(car)
    thrown = collisions.roll_ram(scene, car, speed)
    taken = collisions.ram_damage(thrown, _RUBBLE_DM, collisions.plated(car, face), False)
    collisions.impact(scene, car, face, taken, collisions.ram_hazard("head-on", speed, speed), 0)


def end_phase(scene: Scene) -> None:
    arena = scene.arena
    for car in (car for car in arena.present() if car["in_rubble"]):
        _struggle(scene, car)
    for thing in arena.things.values():
        if not 1 <= (now := stage(thing["doomed"], arena.tick)) <= COLLAPSE:
            continue
        if now == COLLAPSE:
            scene.note(thing, "It falls, and is rubble.")
        with scene.blaming(arena.seated(thing["blame"])):
            for car in (c for c in arena.present() if c["inside"] == number_of(arena, thing)):
                _shower(scene, car)
                if now == COLLAPSE:
                    _bury(scene, car)


def _shower(scene: Scene, car: Car) -> None:
    """One chance in each second, or part of one."""
    if not car["turn.showered"]:
        scene.set(car, "turn.showered", 1)
        if scene.check(car, "collapse", "Whether falling masonry hits it", at_most=1):
            _from_above(scene, car, "Falling masonry", 1)


def _bury(scene: Scene, car: Car) -> None:
    _from_above(scene, car, "The building", 3)
    scene.set(car, "inside", 0)
    scene.set(car, "in_rubble", _QUARTERS_OF_RUBBLE)
    scene.set(car, "blame.rubble", scene.seat_of_culprit())
    _slow(scene, car, 50)


def _struggle(scene: Scene, car: Car) -> None:
    scene.add(car, "in_rubble", -int(4 * inches(car["speed"], scene.arena.phase)))
    if not car["in_rubble"]:
        scene.note(car, "It is clear of the rubble.")
    elif scene.arena.phase == PHASES and car["speed"]:
        with scene.blaming(scene.arena.seated(car["blame.rubble"])):
            _slow(scene, car, max(0, RUBBLE_DRAG - car.vehicle.acceleration))


def _slow(scene: Scene, car: Car, by: int) -> None:
    crashes.slow(scene, car, by)
    if car["speed"]:
        scene.note(car, f"The rubble holds it to {car['speed']} mph.")
    else:
        scene.set(car, "wrecked", 1)
        scene.note(car, "It is stuck in the rubble. Its crew can still fire, or get out.")


def _from_above(scene: Scene, car: Car, why: str, dice: int) -> None:
    amount = scene.amount(car, "damage", f"{why}, on its top", dice)
    damage.strike(scene, car, Face.TOP, amount, Blow())
