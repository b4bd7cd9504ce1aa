"""Collisions. The dice are rolled once, and each side takes them times the other's modifier."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions, combat, control, crashes, damage, pushing, rigs
from rules_engine.duel.arena.car_state import UNHURT
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.declaring import ActionKind, Input, Telling
from rules_engine.duel.arena.refusing import require_inches
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import Option, Situation
from rules_engine.duel.tables import (
    FASTEST,
    PEDESTRIAN_DM,
    damage_modifier,
    inches,
    ram_dice,
    tables,
    temporary_speed,
    up_to_five,
)
from rules_engine.duel.variants import t_bones
from rules_engine.vehicles.accessories import accessories_on
from rules_engine.vehicles.vehicle import Face, Section

TOO_SLOW = "At those speeds, the first vehicle cannot strike the second."


def collide(scene: Scene, action: actions.Collide) -> None:
    one, other = scene.car(action.who), scene.car(action.other, "other")
    if one is other:
        raise Refused("A vehicle cannot collide with itself.", "other")
    speeds, sides = (one.speed, other.speed), (Face(action.side), Face(action.other_side))
    faces = faces_met(action.kind, (leading(one), leading(other)), sides)
    speed = collision_speed(action.kind, *speeds, action.opposite)
    if not strikes(action.kind, *speeds):
        raise Refused(TOO_SLOW, "kind")
    require_push(action.inches)
    if action.kind == "t-bone" and scene.rules.ruleset.t_bone == "realistic":
        dms = one.dm, other.dm
        t_bones.require_possible(speeds[0], dms, action.struck, action.inches, action.degrees)
    rigs.require_section(other, action.section)
    if other.dropped(action.section):
        raise Refused("A dropped trailer is struck as a fixed object.", "section")
    scene.note(one, f"A {action.kind} collision, at {speed} mph.")
    thrown = roll_ram(scene, one, speed)
    scene.play("ram", one.who, other.who)
    one_plated, other_plated = plated(one, faces[0]), plated(other, faces[1])
    taken = [
        ram_damage(thrown, other.dm, one_plated, other_plated),
        ram_damage(thrown, one.dm, other_plated, one_plated),
    ]
    rule = _T_BONES[scene.rules.ruleset.t_bone] if action.kind == "t-bone" else _by_the_table
    rule(scene, action, faces, taken)


def require_push(pushed: Decimal) -> None:
    require_inches(pushed, "inches")
    if pushed > (farthest := inches(FASTEST, 1)):
        raise Refused(f'No vehicle moves more than {farthest}" in a phase.', "inches")


def _by_the_table(
    scene: Scene, action: actions.Collide, faces: Sequence[Face], taken: Sequence[int]
) -> None:
    one, other = scene.car(action.who), scene.car(action.other)
    speeds = one.speed, other.speed
    speed = collision_speed(action.kind, *speeds, action.opposite)
    after = speeds_after(action.kind, *speeds, one.dm, other.dm)
    for n, (car, rival) in enumerate(((one, other), (other, one))):
        difficulty = ram_hazard(action.kind, speed, after[n] - speeds[n])
        with scene.blaming(rival.who, "ram"):
            impact(
                scene, car, faces[n], taken[n], difficulty, after[n], action.section if n else ""
            )


def _realistic(
    scene: Scene, action: actions.Collide, faces: Sequence[Face], taken: Sequence[int]
) -> None:
    one, other = scene.car(action.who), scene.car(action.other)
    speeds = one.speed, other.speed
    measured = action.struck, action.inches, action.degrees
    found = t_bones.t_bone(speeds, (one.dm, other.dm), *measured, scene.rules.ruleset.spin)
    with scene.blaming(other.who, "ram"):
        impact(scene, one, faces[0], taken[0], found.hazard1, found.speed1)
    with scene.blaming(one.who, "ram"):
        damage.strike(scene, other, faces[1], taken[1], Blow(section=action.section))
        if _spins(scene, other, found.spin_in_six):
            control.hazard(scene, other, t_bones.rotation_hazard(action.degrees), "being turned")
            scene.note(other, "It keeps its speed, and spins out at its next move.")
            control.befall(scene, other, next(c for c in tables().crashes if c.name == "spinout"))
            return
        if not found.moved:
            control.unsettle(scene, other, found.hazard2, "the collision")
        elif action.struck == "centre":
            pushing.push(scene, other, found.hazard2, speeds[1])
        else:
            control.hazard(scene, other, found.hazard2, "being turned")
        crashes.jolt(scene, other, speeds[1] - found.speed2, "The collision")
        if found.bulldozed:
            pushing.bulldoze(scene, one, other, speeds[0] - found.speed1, action)


def _spins(scene: Scene, car: Car, in_six: int) -> bool:
    if in_six in (0, 6):
        return bool(in_six)
    return scene.check(car, "spin", "Whether it spins out", at_most=in_six)


_T_BONES = {"classic": _by_the_table, "realistic": _realistic}


def hit_object(scene: Scene, action: actions.HitObject) -> None:
    car = moving(scene, action.who)
    if thing := scene.thing(action.thing) if action.thing else None:
        action = replace(action, dp=scene.scenario.resistance(thing), weight=thing.feature.weight)
    kind = "sideswipe" if action.side else "head-on"
    speed = collision_speed(kind, car.speed, 0)
    face = Face(action.side) if action.side else leading(car)
    dealt = int(roll_ram(scene, car, speed) * car.dm)
    taken = min(dealt, action.dp)
    if plated(car, face):
        dealt, taken = 2 * dealt, taken // 2
    broke = dealt >= action.dp
    scene.note(
        car, f"The object takes {min(dealt, action.dp)}, and {'breaks' if broke else 'holds'}."
    )
    if thing:
        with scene.blaming(car.who, "ram"):
            scene.scenario.strike(scene, thing, dealt, None)
    after = temporary_speed(car.speed, car.dm, damage_modifier(action.weight)) if broke else 0
    after = car.speed if action.side else after
    impact(scene, car, face, taken, ram_hazard(kind, speed, after - car.speed), after)


def run_down(scene: Scene, action: actions.RunDown) -> None:
    car, person = moving(scene, action.who), action.person
    walker = combat.pedestrian(scene, person, "person") if person else None
    speed, face = car.speed, leading(car)
    thrown = roll_ram(scene, car, speed)
    plate = plated(car, face)
    dealt = ram_damage(thrown, car.dm, False, plate)
    scene.note(car, f"The pedestrian takes {dealt}.")
    if walker and person:
        with scene.blaming(car.who, "ram"):
            damage.person(scene, walker, person.crew, dealt, armored=False)
    elif dealt >= UNHURT:
        scene.play("pedestrian_kill", car.who, method="ram")
    after = temporary_speed(speed, car.dm, PEDESTRIAN_DM)
    taken = ram_damage(thrown, PEDESTRIAN_DM, plate, False)
    impact(scene, car, face, taken, tables().hazards["pedestrian"], after)


def bail_out(scene: Scene, action: actions.BailOut) -> None:
    """Abandoning a vehicle gives its kill to whoever last damaged it, if they still live."""
    car, crew = scene.car(action.who), action.crew
    if crew not in car.aboard or not car.conscious(crew):
        raise Refused("Only someone conscious and aboard can get out.", "crew")
    if car.remote:
        raise Refused("Nobody is aboard.", "crew")
    drove = car.driven and crew == car.driver
    last = scene.arena.cars.get(scene.arena.seated(car.blame.last_damage))
    with scene.blaming(last.who if last and not last.crew(0).death_credited else ""):
        car.crew(crew).afoot = True
        scene.note(car, f"The {car.vehicle.crew[crew].role} gets out, and is now a pedestrian.")
        if drove:
            damage.lose_driver(scene, car)
    if (speed := car.speed - 10) > 0:
        fall = scene.amount(car, "ram", f"The fall, at {speed} mph", *ram_dice(speed))
        damage.person(scene, car, crew, fall, armored=False)
    if rider := car.extra and scene.arena.cars.get(scene.duellist_of(car.who)):
        rider.riding_seat = 0
        car.rider_seat = 0


def strikes(kind: str, one: int, other: int) -> bool:
    """Whether the first vehicle can strike the second, at those speeds."""
    return one > (other if kind == "rear-end" else 0)


def roll_ram(scene: Scene, car: Car, speed: int) -> int:
    return scene.amount(car, "ram", f"Ram damage at {speed} mph", *ram_dice(speed))


def ram_damage(thrown: int, other_dm: Fraction, plated: bool, other_plated: bool) -> int:
    """What one side takes."""
    damage = int(thrown * other_dm)
    if other_plated:
        damage *= 2
    return damage // 2 if plated else damage


def ram_hazard(kind: str, speed: int, change: int) -> int:
    """From the collision speed in a sideswipe, and otherwise from the change of speed."""
    return max(1, ceil((speed if kind == "sideswipe" else abs(change)) / 10))


def collision_speed(kind: str, one: int, other: int, opposite: bool = False) -> int:
    if kind == "sideswipe":
        return up_to_five(Fraction(one + other if opposite else abs(one - other), 4))
    return {"head-on": one + other, "rear-end": one - other, "t-bone": one}[kind]


def speeds_after(
    kind: str, one: int, other: int, dm: Fraction, other_dm: Fraction
) -> tuple[int, int]:
    first, second = temporary_speed(one, dm, other_dm), temporary_speed(other, other_dm, dm)
    together = min(FASTEST, first + second)
    return {
        "head-on": (max(0, first - second), max(0, second - first)),
        "rear-end": (together, together),
        "t-bone": (first, other),
        "sideswipe": (one, other),
    }[kind]


def impact(
    scene: Scene,
    car: Car,
    face: Face,
    amount: int,
    difficulty: int,
    after: int,
    section: Section = "",
) -> None:
    """Control is checked at the speed before the impact."""
    damage.strike(scene, car, face, amount, Blow(section=section))
    control.hazard(scene, car, difficulty, "the collision")
    if after and not car.speed:
        # One that was standing goes the way that it was pushed.
        car.in_reverse = face is Face.FRONT
    crashes.jolt(scene, car, car.speed - after, "The collision")


def faces_met(kind: str, ends: tuple[Face, Face], sides: tuple[Face, Face]) -> tuple[Face, Face]:
    """The rammer's, then the target's. `ends` are those that lead, and `sides` the nearer ones."""
    trailing = Face.BACK if ends[1] is Face.FRONT else Face.FRONT
    return {
        "head-on": ends,
        "rear-end": (ends[0], trailing),
        "t-bone": (ends[0], sides[1]),
        "sideswipe": sides,
    }[kind]


def leading(car: Car) -> Face:
    return Face.BACK if car.in_reverse and car.speed else Face.FRONT


def plated(car: Car, face: Face) -> bool:
    # The front of a bus or RV is that of its front half.
    points = car.armor(face).dp or (0 if car.vehicle.trailer else car.armor(face, "fore").dp)
    return any(one.rams_with(face, armored=points > 0) for one in accessories_on(car.vehicle))


def moving(scene: Scene, who: str) -> Car:
    if not (car := scene.car(who)).speed:
        raise Refused("A vehicle that is stopped strikes nothing.", "who")
    return car


def _tell_object(action: actions.HitObject, telling: Telling) -> str:
    who = telling.names[action.who]
    if not action.thing:
        return f"{who} hits a fixed object."
    return f"{who} {'sideswipes' if action.side else 'rams'} {telling.mention(action.thing)}."


def _in_the_way(situation: Situation) -> list[Option]:
    return [*situation.pedestrians(), ("none", "A bystander", None)]


COLLIDE = ActionKind(
    actions.Collide,
    rule=collide,
    says="{who} strikes {other}: a {action.kind}.",
    label="Collide",
    offered=lambda situation: situation.others,
    public=True,
    combat=True,
)
HIT_OBJECT = ActionKind(
    actions.HitObject, rule=hit_object, says=_tell_object, label="Hit an object", public=True
)
RUN_DOWN = ActionKind(
    actions.RunDown,
    rule=run_down,
    says="{who} runs down a pedestrian.",
    label="Run someone down",
    asks=[Input("person", "Who is hit", _in_the_way)],
    public=True,
    combat=True,
)
BAIL_OUT = ActionKind(
    actions.BailOut,
    rule=bail_out,
    says="Someone bails out of {who}'s vehicle.",
    label="Bail out",
    offered=Situation.aboard,
    asks=[Input("crew", "Who gets out", Situation.aboard)],
    public=True,
)
