"""Limpet mines. A timer is a figure of whoever set it, so its target's player cannot read it."""

from collections.abc import Iterator

from rules_engine.arena import combat, control, damage, rigs
from rules_engine.arena.actions import Person, PlaceLimpet
from rules_engine.arena.cars import Car
from rules_engine.arena.damage import Blow
from rules_engine.arena.scene import Scene
from rules_engine.arena.state import Arena
from rules_engine.errors import Refused
from rules_engine.plays.play import PHASES
from rules_engine.vehicles.vehicle import SECTIONS, Face
from rules_engine.vehicles.weapons import Weapon

_MINE = Weapon("limpet mine", burst=2)
# A figure counts these, so they keep their order.
_FACES = (Face.FRONT, Face.BACK, Face.LEFT, Face.RIGHT, Face.TOP, Face.UNDER)


def place(scene: Scene, action: PlaceLimpet) -> None:
    car = combat.pedestrian(scene, Person(action.who, action.crew), "crew")
    which = f"{action.crew}.{action.hand}"
    carried = car.vehicle.crew[action.crew].carried[action.hand : action.hand + 1]
    if not (carried and carried[0].weapon.sticks and car[f"hand.{which}"]):
        raise Refused("That crew member has no such limpet mine.", "hand")
    if car[f"limpet.{which}.due"]:
        raise Refused("That mine is set already.", "hand")
    where = _place_on(scene.car(action.target, "target"), action) if action.target else {"on": 0}
    combat.take_firing_action(scene, car, action.crew)
    scene.add(car, f"hand.{which}", -1)
    for what, value in (where | {"due": scene.arena.tick + action.delay * PHASES}).items():
        scene.set(car, f"limpet.{which}.{what}", value)
    scene.note(car, f"The limpet mine is set for {action.delay} s.", secret=True)


def ticking(arena: Arena) -> Iterator[tuple[Car, str]]:
    """Whose each one is, and the stem of its figures. It outlasts its owner's leaving."""
    for car in arena.cars.values():
        for figure in sorted(f for f in car.figures if f.startswith("limpet.")):
            if figure.endswith(".due") and car[figure]:
                yield car, figure.removesuffix(".due")


def go_off(scene: Scene) -> None:
    """Those that are due at the end of this phase."""
    for car, mine in [*ticking(scene.arena)]:
        if car[f"{mine}.due"] <= scene.arena.tick:
            scene.set(car, f"{mine}.due", 0)
            target = scene.arena.cars.get(scene.arena.seated(car[f"{mine}.on"]))
            if target and not target.in_arena:
                continue
            text = "A limpet mine goes off. Anything else within 2\" takes a grenade's blast."
            scene.note(target or car, text, flag="Blast")
            if target:
                with scene.blaming(car.who, "on_foot"):
                    _blow(scene, target, *(car[f"{mine}.{w}"] for w in ("port", "face", "section")))


def _place_on(target: Car, action: PlaceLimpet) -> dict[str, int]:
    if action.port is not None:
        if action.port >= len(target.vehicle.mounts):
            raise Refused("It has no such weapon port.", "port")
        section = SECTIONS.index(target.vehicle.mounts[action.port].section)
        return {"on": target.seat, "port": action.port + 1, "section": section}
    section = SECTIONS.index(rigs.section_at(target, action.face, action.section))
    return {"on": target.seat, "port": 0, "face": _FACES.index(action.face), "section": section}


def _blow(scene: Scene, target: Car, port: int, face: int, section: int) -> None:
    metal = target.vehicle.metal and not port
    amount, dice = scene.throw(target, "damage", "The limpet mine", 1, 1, each=metal)
    blow = Blow(_MINE, dice, section=SECTIONS[section])
    if port:
        damage.component(scene, target, f"mount.{port - 1}", amount, blow)
    else:
        damage.strike(scene, target, _FACES[face], amount, blow)
    if not target.dropped(blow.section):
        control.damage_hazard(scene, target, amount, "the limpet mine")
