"""Which modifiers apply to a shot in the arena."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules_engine.duel import to_hit
from rules_engine.duel.arena import rigs
from rules_engine.duel.arena.actions import Arc, Fire
from rules_engine.duel.arena.car_state import HandWeaponState, MountState, WeaponState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.control import surface_of
from rules_engine.duel.arena.damage import ENDS
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.tables import tables
from rules_engine.duel.variants.systems import Check
from rules_engine.vehicles.vehicle import Crew, Face, Section, VehicleKind
from rules_engine.vehicles.weapons import Weapon

Modifiers = Iterator[to_hit.Modifier]


@dataclass
class Shot:
    """One weapon's part in an action. With no `mount`, it is a hand weapon."""

    scene: Scene
    action: Fire
    firer: Car
    target: Car | None
    weapon: Weapon
    mount: int | None

    @property
    def state(self) -> WeaponState:
        return weapon_state(self.firer, self.action, self.mount)

    @property
    def automatic(self) -> bool:
        return self.mount is not None and self.firer.mount(self.mount).automatic

    @property
    def afoot(self) -> bool:
        return self.mount is None and self.firer.crew(self.action.crew).afoot

    @property
    def aboard(self) -> bool:
        """Whether it moves with the vehicle. A pedestrian and a dropped trailer do not."""
        vehicle = self.firer.vehicle
        source = (
            vehicle.crew[self.action.crew] if self.mount is None else vehicle.mounts[self.mount]
        )
        return not (self.afoot or self.firer.dropped(source.section))

    @property
    def speed(self) -> int:
        return self.firer.speed if self.aboard else 0

    @property
    def at_vehicle(self) -> bool:
        return self.action.aim not in ("pedestrian", "ground", "building", "thing")

    @property
    def section(self) -> Section:
        """The target's."""
        return rigs.section_aimed_at(self.target, self.action) if self.target else ""

    @property
    def sustained(self) -> int:
        """For how many turns running this weapon has already fired at this target."""
        same = self.target and self.state.target_seat == self.target.seat
        return self.state.sustained_turns if same else 0


def weapon_state(firer: Car, action: Fire, mount: int | None) -> MountState | HandWeaponState:
    if mount is not None:
        return firer.mount(mount)
    assert action.hand is not None
    return firer.crew(action.crew).weapon(action.hand)


def needed(shot: Shot) -> tuple[Check, str]:
    """The roll wanted, and the reasons for it."""
    parts = (_firer, _gunnery, _range, _target, _sight)
    modifiers = [modifier for part in parts for modifier in part(shot)]
    modifiers += shot.scene.scenario.modifiers(shot.scene, shot.action)
    return shot.scene.rules.dice.explained(shot.weapon, modifiers)


def effective_speed(
    target: int, firer: int, firer_arc: Arc, target_arc: Arc, closing: bool = False
) -> Fraction:
    """`firer_arc` is the target's arc that the firer is in, and `target_arc` the reverse."""
    if firer_arc == "side":
        return Fraction(abs(target - firer) if target_arc == "side" and not closing else target)
    chasing = {firer_arc, target_arc} == {"front", "back"}
    return Fraction(abs(target - firer) if chasing else target, 2)


def _firer(shot: Shot) -> Modifiers:
    firer, action = shot.firer, shot.action
    yield to_hit.listed("firer stopped", not shot.speed)
    if not shot.aboard:
        return
    yield to_hit.maneuvers(firer.phase.difficulty)
    yield "skidding", -firer.turn.aim_penalty
    yield to_hit.listed("painted windshield", firer.paint_turns > 0)
    slick = surface_of(shot.scene, action.surface) in ("oil", "gravel")
    yield to_hit.listed("poor surface", slick and "bad road" not in action.circumstances)
    if shot.mount is None and shot.speed:
        yield to_hit.listed(
            "while driving" if action.crew == firer.driver else "from a moving vehicle"
        )


def _gunnery(shot: Shot) -> Modifiers:
    """Nobody aims a weapon that is on automatic."""
    if shot.automatic:
        return
    firer, crew = shot.firer, shot.firer.vehicle.crew[shot.action.crew]
    yield "wounded", firer.wounds(shot.action.crew)
    yield to_hit.sustained_fire(shot.sustained)
    skill = (
        to_hit.gunnery(crew.gunner) if shot.mount is not None else _handgunnery(crew, shot.weapon)
    )
    own = shot.scene.rules.dice.own_skill(crew, shot.weapon)
    yield ("the weapon's own skill", own) if own is not None and own > skill[1] else skill
    if shot.mount is not None and firer.plant.dp:
        yield to_hit.computer(crew.computer, firer.vehicle.mounts[shot.mount].computer)


def _handgunnery(crew: Crew, weapon: Weapon) -> to_hit.Modifier:
    if crew.handgunner is None:
        return to_hit.listed("no Handgunner skill", not weapon.thrown)
    return "Handgunner", crew.handgunner


def _range(shot: Shot) -> Modifiers:
    yield to_hit.distance(shot.action.range)


def _target(shot: Shot) -> Modifiers:
    action, target = shot.action, shot.target
    yield action.aim, tables().aims.get(action.aim, 0)
    if not (target and shot.at_vehicle):
        return
    vehicle = target.vehicle
    size = vehicle.end_modifier if action.face in ENDS else vehicle.side_modifier
    size = rigs.size(action, shot.section, size) if vehicle.oversized else size
    yield to_hit.target_size(0 if action.aim == "rider" else size)
    going = 0 if target.dropped(shot.section) else target.speed
    yield to_hit.listed(
        "trike's top", vehicle.kind is VehicleKind.TRIKE and action.face is Face.TOP
    )
    yield to_hit.listed("target stopped", not going)
    facing = Face.FRONT if shot.mount is None else shot.firer.vehicle.mounts[shot.mount].facing
    arcs = action.firer_arc or _arc(action.face), action.target_arc or _arc(facing, "front")
    # Left side to left side, two vehicles point opposite ways.
    passing = facing is action.face and target.in_reverse == shot.firer.in_reverse
    closing = action.closing or (passing and not (action.firer_arc or action.target_arc))
    speed = effective_speed(going, shot.speed, *arcs, closing)
    yield to_hit.target_speed(speed)


def _sight(shot: Shot) -> Modifiers:
    action, visibility = shot.action, shot.scene.arena.conditions.visibility
    yield to_hit.smoke(action.smoke)
    yield visibility, tables().visibility[visibility]
    yield from (
        (name, tables().circumstances[name]) for name in dict.fromkeys(action.circumstances)
    )
    yield "the referee's", action.modifier


def _arc(face: Face, overhead: Arc = "side") -> Arc:
    arcs: dict[Face, Arc] = {Face.FRONT: "front", Face.BACK: "back", Face.TOP: overhead}
    return arcs.get(face, "side")
