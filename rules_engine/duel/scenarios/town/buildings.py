"""Buildings: breaches, the collapse, and rubble."""

from fractions import Fraction

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import collisions, crashes, damage
from rules_engine.duel.arena.actions import Special
from rules_engine.duel.arena.cars import Car, Thing
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.refusing import refuse_if
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.stored_figures import Count, Flag, Position, Record
from rules_engine.duel.outlook import ThingReport
from rules_engine.duel.play import PHASES
from rules_engine.duel.staging import Feature
from rules_engine.duel.tables import inches
from rules_engine.vehicles.vehicle import Face

BUILDING, COLLAPSE = "building", 5
RUBBLE_DRAG, _RUBBLE_DM, _QUARTERS_OF_RUBBLE = 15, Fraction(1, 2), 4


class BuildingState(Record):
    breaches = Count("breaches")
    # When its last breach was made, and by whom.
    doomed_tick = Count("doomed")
    culprit_seat = Count("blame")


class TownCarState(Record):
    # The building, among the arena's things.
    inside = Position("inside")
    rubble_quarters_left = Count("in_rubble")
    rubble_culprit_seat = Count("blame.rubble")
    showered_this_turn = Flag("turn.showered")


def stage(doomed: int, tick: int) -> int:
    """Which phase of its collapse this is. Past the fifth, it is rubble."""
    return tick - doomed if doomed else 0


def is_rubble(thing: Thing, arena: Arena) -> bool:
    return stage(BuildingState(thing).doomed_tick, arena.tick) > COLLAPSE


def report(feature: Feature, breaches: int, doomed: int, tick: int) -> tuple[ThingReport, str]:
    """With what is due, if anything. Where no clock was kept, a fall is all that is known."""
    now, name = stage(doomed, tick), feature.name
    if breaches < feature.breaches:
        state = f"{breaches} of {feature.breaches} breaches" if breaches else "Intact"
        return ThingReport(name, BUILDING, state), ""
    if not doomed or now > COLLAPSE:
        return ThingReport(name, BUILDING, "Rubble"), ""
    state = f"Collapsing, phase {now} of {COLLAPSE}" if now > 0 else "Starting to collapse"
    falls = f"{name} falls as this phase ends, and its breaches are blocked."
    due = falls if now == COLLAPSE else f"{name} is collapsing. Its breaches can still be passed."
    return ThingReport(name, BUILDING, state, alert=True), due


def breach(scene: Scene, thing: Thing, walls: int) -> None:
    """Once it is doomed, there is nothing more to score."""
    state, most = BuildingState(thing), thing.feature.breaches
    for _ in range(min(walls, most - state.breaches)):
        state.add(BuildingState.breaches, 1)
        scene.note(thing, f"Breach {state.breaches} of {most}.")
        scene.play("breach", scene.culprit, thing=thing.who)
    if state.breaches == most and not state.doomed_tick:
        state.doomed_tick = scene.arena.tick
        state.culprit_seat = scene.seat_of_culprit()
        scene.note(thing, f"It will fall in {COLLAPSE} phases.", flag="Collapse")
        scene.play("building_destroyed", scene.culprit, thing=thing.who)


def number_of(arena: Arena, thing: Thing) -> int:
    return [*arena.things].index(thing.who)


def pass_through(scene: Scene, action: Special) -> None:
    """In, or out again."""
    car, thing = scene.car(action.who), scene.thing(action.thing)
    now = stage(BuildingState(thing).doomed_tick, scene.arena.tick)
    bars = {
        "It has no breach to pass.": not BuildingState(thing).breaches,
        "In the last phase of a collapse, no breach can be passed.": now == COLLAPSE,
        "It is rubble.": now > COLLAPSE,
        "The vehicle is stopped.": not car.speed,
    }
    refuse_if(bars, "thing")
    cross_wall(scene, car, thing)


def cross_wall(scene: Scene, car: Car, thing: Thing) -> None:
    state, number = TownCarState(car), number_of(scene.arena, thing)
    if state.inside == number:
        state.inside = None
        scene.note(car, "It is out of the building.")
    else:
        state.inside = number
        scene.note(car, "It is inside the building.")


def drive_into_rubble(scene: Scene, action: Special) -> None:
    car = collisions.moving(scene, action.who)
    if not is_rubble(scene.thing(action.thing), scene.arena):
        raise Refused("That building has not fallen.", "thing")
    if car.vehicle.off_road_suspension:
        scene.note(car, "Its off-road suspension carries it over.")
        return
    speed, face = car.speed, collisions.leading(car)
    thrown = collisions.roll_ram(scene, car, speed)
    taken = collisions.ram_damage(thrown, _RUBBLE_DM, collisions.plated(car, face), False)
    collisions.impact(scene, car, face, taken, collisions.ram_hazard("head-on", speed, speed), 0)


def end_phase(scene: Scene) -> None:
    arena = scene.arena
    for car in (car for car in arena.present() if TownCarState(car).rubble_quarters_left):
        _struggle(scene, car)
    for thing in arena.things.values():
        if not 1 <= (now := stage(BuildingState(thing).doomed_tick, arena.tick)) <= COLLAPSE:
            continue
        if now == COLLAPSE:
            scene.note(thing, "It falls, and is rubble.")
        with scene.blaming(arena.seated(BuildingState(thing).culprit_seat)):
            number = number_of(arena, thing)
            for car in (c for c in arena.present() if TownCarState(c).inside == number):
                _shower(scene, car)
                if now == COLLAPSE:
                    _bury(scene, car)


def _shower(scene: Scene, car: Car) -> None:
    """One chance in each second, or part of one."""
    if not TownCarState(car).showered_this_turn:
        TownCarState(car).showered_this_turn = True
        if scene.check(car, "collapse", "Whether falling masonry hits it", at_most=1):
            _from_above(scene, car, "Falling masonry", 1)


def _bury(scene: Scene, car: Car) -> None:
    _from_above(scene, car, "The building", 3)
    TownCarState(car).inside = None
    TownCarState(car).rubble_quarters_left = _QUARTERS_OF_RUBBLE
    TownCarState(car).rubble_culprit_seat = scene.seat_of_culprit()
    _slow(scene, car, 50)


def _struggle(scene: Scene, car: Car) -> None:
    quarters = int(4 * inches(car.speed, scene.arena.phase))
    TownCarState(car).add(TownCarState.rubble_quarters_left, -quarters)
    if not TownCarState(car).rubble_quarters_left:
        scene.note(car, "It is clear of the rubble.")
    elif scene.arena.phase == PHASES and car.speed:
        with scene.blaming(scene.arena.seated(TownCarState(car).rubble_culprit_seat)):
            _slow(scene, car, max(0, RUBBLE_DRAG - car.vehicle.acceleration))


def _slow(scene: Scene, car: Car, by: int) -> None:
    crashes.slow(scene, car, by)
    if car.speed:
        scene.note(car, f"The rubble holds it to {car.speed} mph.")
    else:
        car.wrecked = True
        scene.note(car, "It is stuck in the rubble. Its crew can still fire, or get out.")


def _from_above(scene: Scene, car: Car, why: str, dice: int) -> None:
    amount = scene.amount(car, "damage", f"{why}, on its top", dice)
    damage.strike(scene, car, Face.TOP, amount, Blow())
