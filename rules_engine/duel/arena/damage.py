"""Damage on its path through a vehicle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from rules_engine.duel.arena import control
from rules_engine.duel.arena.car_state import (
    ArmorState,
    BodyArmorState,
    CrewState,
    FifthWheelState,
    HitPointsState,
    ItemState,
    LegsState,
    MountState,
    PartState,
    PlantState,
    TireState,
    TurnState,
    WheelguardState,
)
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.tables import WORST_STATUS, crash_modifier
from rules_engine.vehicles.accessories import accessories_on
from rules_engine.vehicles.vehicle import HALVES, Face, Section, VehicleKind
from rules_engine.vehicles.weapons import Weapon

_OPPOSITE = {Face.FRONT: Face.BACK, Face.LEFT: Face.RIGHT, Face.TOP: Face.UNDER}
_OPPOSITE |= {far: near for near, far in _OPPOSITE.items()}
ENDS = (Face.FRONT, Face.BACK)
_PARTS: dict[type[PartState], str] = {
    PlantState: "power plant",
    FifthWheelState: "fifth wheel",
    LegsState: "trailer's pair of legs",
    HitPointsState: "car",
}
_STATES = ("is dead", "is unconscious", "is wounded")


@dataclass(frozen=True)
class Blow:
    """With no weapon, it is a collision or a fall. `faces` are the damage dice."""

    weapon: Weapon | None = None
    faces: Sequence[int] = ()
    rolling: bool = False
    section: Section = ""


def strike(scene: Scene, car: Car, face: Face, amount: int, blow: Blow) -> None:
    if car.vehicle.kind is VehicleKind.CYCLE:
        _cycle(scene, car, face, amount, blow)
    elif (
        amount
        and car.vehicle.kind is VehicleKind.TRIKE
        and face is Face.FRONT
        and _finds_wheel(scene, car, blow)
    ):
        tire(scene, car, _tire_at(car, face), amount, blow)
    else:
        far, route = _OPPOSITE[face], _route(scene, car, face, amount, blow)
        amount = armor(scene, car, face, amount, route[0])
        amount = _weapons(scene, car, face, amount, route[0])
        for within in route:
            amount = _interior(scene, car, face, amount, within)
        amount = _weapons(scene, car, far, amount, route[-1])
        armor(scene, car, far, amount, replace(route[-1], faces=()))


def turret(scene: Scene, car: Car, amount: int, blow: Blow) -> None:
    _weapons(scene, car, Face.TOP, armor(scene, car, Face.TOP, amount, blow), blow)


def _route(scene: Scene, car: Car, face: Face, amount: int, blow: Blow) -> list[Blow]:
    """The blow in each section that it passes through. A trailer shields its tractor from a ram."""
    vehicle = car.vehicle
    rammed_behind = face is Face.BACK and car.towing and not blow.weapon
    if not vehicle.halves or (vehicle.trailer and not (blow.section or rammed_behind)):
        return [replace(blow, section="")]
    if face in ENDS:
        halves = HALVES if face is Face.FRONT else reversed(HALVES)
        return [replace(blow, section=half) for half in halves]
    if blow.section or not amount:
        return [blow]
    half = scene.pick(car, "Which half is hit", {"front half": HALVES[0], "back half": HALVES[1]})
    return [replace(blow, section=half)]


def armor(scene: Scene, car: Car, face: Face, amount: int, blow: Blow) -> int:
    """Returns what gets through."""
    plate, weapon = car.armor(face, blow.section), blow.weapon
    if not (amount and (points := plate.dp)):
        return amount
    if car.vehicle.reflective and weapon and weapon.laser:
        amount //= 2
    if not car.vehicle.metal:
        return harm(scene, car, plate, amount)
    stopped = min(amount, points if weapon else 3 * points)
    if weapon:
        worn = sum(die >= (5 if weapon.burst else 6) for die in blow.faces)
    else:
        worn = min(ceil(stopped / 3), ceil(points / 2))
    if worn:
        harm(scene, car, plate, worn)
        scene.note(car, "Its metal armor leaves an obstacle.")
    return amount - stopped


def tire(scene: Scene, car: Car, n: int, amount: int, blow: Blow, guarded: bool = True) -> None:
    if guarded and amount and car.wheelguard(n).dp:
        covers = 5 if car.vehicle.kind is VehicleKind.CYCLE else 4
        if scene.check(car, "guard", "Whether the wheelguard takes the hit", at_most=covers):
            amount = harm(scene, car, car.wheelguard(n), amount)
    if not (amount and car.tire(n).dp):
        return
    harm(scene, car, car.tire(n), amount)
    if not car.tire(n).dp and n in car.wheels:
        _lose_tire(scene, car, n, wheel=bool(blow.weapon and not blow.weapon.flame))


def each_tire(
    scene: Scene, car: Car, why: str, dice: int, plus: int, blow: Blow | None = None
) -> int:
    """Returns the total."""
    total = 0
    for n in car.tires:
        amount = scene.amount(car, "damage", f"{why}, to the {label(car, car.tire(n))}", dice, plus)
        tire(scene, car, n, amount, blow or Blow(), guarded=False)
        total += amount
    return total


def person(scene: Scene, car: Car, n: int, amount: int, armored: bool = True) -> int:
    if car.remote:
        return amount
    if armored:
        amount = harm(scene, car, car.crew(n).body_armor, amount)
    was, drove = car.crew(n).dp, car.driven and n == car.driver
    left = harm(scene, car, car.crew(n), amount)
    if (now := car.crew(n).dp) < was:
        scene.note(
            car, f"The {label(car, car.crew(n))} {_STATES[now]}.", secret=not car.crew(n).afoot
        )
        if drove:
            control.driver_hit(scene, car)
            lose_driver(scene, car)
    return left


def lose_driver(scene: Scene, car: Car) -> None:
    """A car runs straight on, but a cycle with nobody else to hold it falls."""
    solo = car.vehicle.kind is VehicleKind.CYCLE and not any(map(car.conscious, car.aboard))
    if solo and car.speed and not car.rolling:
        control.crash(scene, car, crash_modifier(car.speed, 3, 0) + 4)


def harm(scene: Scene, car: Car, part: PartState, amount: int) -> int:
    """A part works until its DP are gone. Returns the excess."""
    if taken := min(amount, part.dp):
        part.lose(taken)
        if scene.culprit != car.who and scene.culprit:
            car.blame.last_damage = scene.seat_of_culprit()
        text = f"The {label(car, part)} takes {taken}, leaving {part.dp}."
        scene.note(car, text, secret=True)
        if car.extra:
            scene.scenario.harmed(scene, car)
    return amount - taken


def ignite(scene: Scene, car: Car) -> None:
    if not car.burning:
        car.burning = True
        car.blame.fire = scene.seat_of_culprit()
        scene.note(car, "It catches fire.")


def label(car: Car, part: PartState) -> str:
    vehicle = car.vehicle
    match part:
        case ArmorState():
            return _armor_label(car, part)
        case ItemState() if vehicle.gamebook:
            return vehicle.gamebook.items[part.number].name
        case TireState():
            return f"{vehicle.tires[part.number].corner} tire"
        case WheelguardState():
            return f"{vehicle.tires[part.number].corner} wheelguard"
        case CrewState():
            return vehicle.crew[part.number].role
        case BodyArmorState():
            return f"{vehicle.crew[part.number].role}'s body armor"
        case MountState():
            return vehicle.mounts[part.number].weapon.name
    return _PARTS[type(part)]


def _armor_label(car: Car, plate: ArmorState) -> str:
    side = "underbody" if plate.face == Face.UNDER else plate.face
    halves = {"": "", "fore": "front half's ", "aft": "back half's "}
    half = "" if plate.face in ENDS else halves[plate.section]
    towed = "trailer " if plate.section and car.vehicle.trailer else ""
    return f"{towed}{half}{side} armor"


def _weapons(scene: Scene, car: Car, face: Face, amount: int, blow: Blow) -> int:
    mounts = enumerate(car.vehicle.mounts)
    mounted = [
        car.mount(n) for n, one in mounts if (one.facing, one.section) == (face, blow.section)
    ]
    return _among(scene, car, mounted, amount, blow)


def _interior(scene: Scene, car: Car, face: Face, amount: int, blow: Blow) -> int:
    if not amount:
        return 0
    if not blow.weapon:
        for accessory in accessories_on(car.vehicle):
            amount = accessory.crash_damage_inside(amount, blow.rolling)
    vehicle, section = car.vehicle, blow.section
    crew = [car.crew(n) for n in car.aboard if vehicle.crew[n].section == section]
    places: dict[str, Sequence[PartState]] = {"plant": [car.plant], "crew": crew, "cargo": []}
    order = [(n, places[n]) for n in (vehicle.halves[section] if section else vehicle).interior]
    if face in ENDS:
        for _, parts in order if face is Face.FRONT else order[::-1]:
            amount = _among(scene, car, parts, amount, blow)
        return amount
    if blow.weapon:
        return _among(scene, car, scene.pick(car, "Which location is hit", order), amount, blow)
    shares = _evenly(amount, [amount] * len(order))
    return sum(_among(scene, car, p, n, blow) for (_, p), n in zip(order, shares, strict=True))


def _among(scene: Scene, car: Car, parts: Sequence[PartState], amount: int, blow: Blow) -> int:
    """An attack harms one of them, and a collision all of them evenly."""
    if not (parts and amount):
        return amount
    if blow.weapon:
        part = scene.pick(car, "Which one is hit", [(label(car, one), one) for one in parts])
        return component(scene, car, part, amount, blow)
    shares = _evenly(amount, [part.dp for part in parts])
    for part, share in zip(parts, shares, strict=True):
        component(scene, car, part, share, blow)
    return amount - sum(shares)


def _evenly(amount: int, room: Sequence[int]) -> list[int]:
    """Odd points go to the first listed."""
    shares = [0] * len(room)
    while amount and (free := [n for n, most in enumerate(room) if shares[n] < most][:amount]):
        for n in free:
            shares[n] += 1
        amount -= len(free)
    return shares


def component(scene: Scene, car: Car, part: PartState, amount: int, blow: Blow) -> int:
    if isinstance(part, CrewState):
        return person(scene, car, part.number, amount, armored=bool(blow.weapon))
    left = harm(scene, car, part, amount)
    flamer = isinstance(part, MountState) and car.vehicle.mounts[part.number].weapon.flame
    volatile = flamer or isinstance(part, PlantState)
    if left < amount and volatile and not car.burning:
        hot = blow.weapon and (blow.weapon.laser or blow.weapon.flame)
        why = f"Whether the {label(car, part)} catches fire"
        if scene.check(car, "fire", why, at_most=4 if hot else 2):
            ignite(scene, car)
    return left


def _cycle(scene: Scene, car: Car, face: Face, amount: int, blow: Blow) -> None:
    """Only one component is hit."""
    if amount and face in ENDS:
        if _finds_wheel(scene, car, blow):
            tire(scene, car, _tire_at(car, face), amount, blow)
            return
        amount = armor(scene, car, face, amount, blow)
    if not amount:
        return
    where = scene.amount(car, "location", "2-5 rider, 6-7 plant, 8-10 weapon, 11-12 tire", 2)
    if where >= 11:
        wheels = [(one.corner, n) for n, one in enumerate(car.vehicle.tires)]
        tire(scene, car, scene.pick(car, "Which tire is hit", wheels), amount, blow)
        return
    riders = [car.crew(n) for n in car.aboard]
    mounts = [car.mount(n) for n in range(len(car.vehicle.mounts))]
    parts = riders if where <= 5 else [car.plant] if where <= 7 else mounts
    _among(scene, car, parts, amount, blow)


def _finds_wheel(scene: Scene, car: Car, blow: Blow) -> bool:
    return bool(blow.weapon) and scene.check(
        car, "location", "Whether the wheel is hit", 2, needed=11
    )


def _tire_at(car: Car, end: Face) -> int:
    return next((n for n, one in enumerate(car.vehicle.tires) if one.corner.startswith(end)), 0)


def _lose_tire(scene: Scene, car: Car, n: int, wheel: bool) -> None:
    tires, corner = car.vehicle.tires, car.vehicle.tires[n].corner
    scene.note(
        car, f"It loses a {corner} {'wheel, which leaves an obstacle' if wheel else 'tire'}."
    )
    if any(tires[other].corner == corner for other in car.tires):
        control.hazard(scene, car, 2, "losing one tire of a pair")
        return
    car.turn.add(TurnState.hc_lost, 3 if wheel else 2)
    if not car.crippled:
        control.lose_corner(scene, car)
        return
    car.handling_status = WORST_STATUS
    if car.speed and not car.tumbling:
        control.crash(scene, car, scene.rules.crash_modifier(car.speed, 6, car.crash_skill))
