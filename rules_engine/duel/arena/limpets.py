"""Limpet mines. A timer is a figure of whoever set it, so its target's player cannot read it."""

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import combat, control, damage, rigs
from rules_engine.duel.arena.actions import Person, PlaceLimpet
from rules_engine.duel.arena.car_state import HandWeaponState, LimpetState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.play import PHASES
from rules_engine.vehicles.vehicle import Section
from rules_engine.vehicles.weapons import Weapon

_MINE = Weapon("limpet mine", burst=2)


def place(scene: Scene, action: PlaceLimpet) -> None:
    car = combat.pedestrian(scene, Person(action.who, action.crew), "crew")
    held = car.crew(action.crew).weapon(action.hand)
    mine = held.limpet
    carried = car.vehicle.crew[action.crew].carried[action.hand : action.hand + 1]
    if not (carried and carried[0].weapon.sticks and held.ammo):
        raise Refused("That crew member has no such limpet mine.", "hand")
    if mine.due_tick:
        raise Refused("That mine is set already.", "hand")
    target = scene.car(action.target, "target") if action.target else None
    section = _section(target, action) if target else ""
    combat.take_firing_action(scene, car, action.crew)
    held.add(HandWeaponState.ammo, -1)
    mine.target_seat = target.seat if target else 0
    if target:
        mine.port = action.port
        if action.port is None:
            mine.face = action.face
        mine.section = section
    mine.due_tick = scene.arena.tick + action.delay * PHASES
    scene.note(car, f"The limpet mine is set for {action.delay} s.", secret=True)


def ticking(car: Car) -> list[LimpetState]:
    """Those that its crew have set, and that have yet to go off."""
    mines = (weapon.limpet for weapon in car.hand_weapons() if weapon.limpet.due_tick)
    return sorted(mines, key=lambda mine: LimpetState.due_tick.name(*mine.place))


def go_off(scene: Scene) -> None:
    """Those that are due at the end of this phase. A mine outlasts its owner's leaving."""
    mines = [(car, mine) for car in scene.arena.cars.values() for mine in ticking(car)]
    for car, mine in mines:
        if mine.due_tick <= scene.arena.tick:
            mine.due_tick = 0
            target = scene.arena.cars.get(scene.arena.seated(mine.target_seat))
            if target and not target.in_arena:
                continue
            text = "A limpet mine goes off. Anything else within 2\" takes a grenade's blast."
            scene.note(target or car, text, flag="Blast")
            if target:
                with scene.blaming(car.who, "on_foot"):
                    _blow(scene, target, mine)


def _section(target: Car, action: PlaceLimpet) -> Section:
    if action.port is None:
        return rigs.section_at(target, action.face, action.section)
    if action.port >= len(target.vehicle.mounts):
        raise Refused("It has no such weapon port.", "port")
    return target.vehicle.mounts[action.port].section


def _blow(scene: Scene, target: Car, mine: LimpetState) -> None:
    metal = target.vehicle.metal and mine.port is None
    amount, dice = scene.throw(target, "damage", "The limpet mine", 1, 1, each=metal)
    blow = Blow(_MINE, dice, section=mine.section)
    if mine.port is None:
        damage.strike(scene, target, mine.face, amount, blow)
    else:
        damage.component(scene, target, target.mount(mine.port), amount, blow)
    if not target.dropped(blow.section):
        control.damage_hazard(scene, target, amount, "the limpet mine")
