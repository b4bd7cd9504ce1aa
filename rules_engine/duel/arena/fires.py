"""Catching fire, burning and exploding, at the end of a turn."""

from rules_engine.duel.arena import crashes, damage
from rules_engine.duel.arena.car_state import FlameState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.scene import Scene
from rules_engine.vehicles.vehicle import Face, Section
from rules_engine.vehicles.weapons import Weapon

_LONGEST_BURN = 3


def kindle(scene: Scene, car: Car, weapon: Weapon, face: Face, section: Section = "") -> None:
    """Fireproof or metal armor prevents it, until it is breached."""
    proof = (car.vehicle.fireproof or car.vehicle.metal) and car.armored(section, face)
    if weapon.fire and not proof:
        car.flame(min(weapon.burns, _LONGEST_BURN)).add(FlameState.modifier, weapon.fire)
        car.blame.flame = scene.seat_of_culprit()


def end_turn(scene: Scene, car: Car) -> None:
    if car.burning and not car.exploded:
        with scene.blaming(scene.arena.seated(car.blame.fire)):
            _burn(scene, car)
    flames = [car.flame(turns).modifier for turns in range(_LONGEST_BURN + 1)]
    why = f"Whether it catches fire, with fire modifiers of {sum(flames)}"
    if (
        sum(flames) >= 2
        and not car.burning
        and scene.check(car, "fire", why, 2, at_most=sum(flames))
    ):
        with scene.blaming(scene.arena.seated(car.blame.flame)):
            damage.ignite(scene, car)
    for turns, modifier in enumerate([*flames[1:], 0]):
        car.flame(turns).modifier = modifier


def _burn(scene: Scene, car: Car) -> None:
    vehicle = car.vehicle
    equipped = vehicle.extinguisher and car.plant.dp
    if equipped and scene.check(car, "fire", "The fire extinguisher", at_most=vehicle.extinguisher):
        car.burning = False
        scene.note(car, "The fire goes out.")
        return
    scene.note(car, "The fire does 1 damage to everything.")
    mounts = map(car.mount, range(len(vehicle.mounts)))
    plates = (car.armor(face, section) for section, face in vehicle.faces)
    for part in (car.plant, *mounts, *plates):
        damage.harm(scene, car, part, 1)
    damage.each_tire(scene, car, "The fire", 0, 1, Blow())
    for n in (n for n in car.aboard if car.crew(n).dp):
        improved = vehicle.crew[n].body_armor > 3 and car.crew(n).body_armor.dp
        why = f"Whether the {damage.label(car, car.crew(n).body_armor)} keeps the fire out"
        if not (improved and scene.check(car, "fire", why, at_most=3)):
            damage.person(scene, car, n, 1)
    volatile = any(mount.weapon.explodes for mount in vehicle.mounts)
    if volatile and scene.check(car, "fire", "Whether it explodes", at_most=1):
        _explode(scene, car)


def _explode(scene: Scene, car: Car) -> None:
    scene.note(car, 'It explodes. Anything within 2" takes 1d.')
    for n in car.aboard:
        damage.harm(scene, car, car.crew(n), car.crew(n).dp)
    car.exploded = True
    car.wrecked = True
    crashes.slow(scene, car, car.speed)
