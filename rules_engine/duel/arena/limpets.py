"""Limpet mines. A timer is a figure of whoever set it, so its target's player cannot read it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import combat, control, damage, rigs, words
from rules_engine.duel.arena.actions import Action, Index, Person, Who
from rules_engine.duel.arena.car_state import HandWeaponState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.declaring import ActionKind, Input, SpecialWeapon, Telling
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import CombinedChoice, Option, Situation
from rules_engine.duel.arena.stored_figures import Choice, Count, Position, Record, Slot
from rules_engine.duel.play import PHASES
from rules_engine.vehicles.by_figures import FACES_OF
from rules_engine.vehicles.vehicle import SECTIONS, Face, Section
from rules_engine.vehicles.weapons import Weapon

_MINE = Weapon("limpet mine", burst=2)
_FACES = (Face.FRONT, Face.BACK, Face.LEFT, Face.RIGHT, Face.TOP, Face.UNDER)


class LimpetState(Record):
    """A mine that has been set. It is on a weapon `port`, or else on a `face`."""

    # Who carried it, and as which hand weapon.
    place: tuple[int, int]

    due_tick = Count("limpet.{}.due")
    target_seat = Count("limpet.{}.on")
    port = Position("limpet.{}.port")
    face = Choice("limpet.{}.face", _FACES)
    section = Choice("limpet.{}.section", SECTIONS)


class PlaceLimpet(Action, frozen=True, tag="limpet"):
    """It goes off after `delay` seconds. With no `target` it is on the scenery.

    It is on the armor at `face`, or else on the `port` of the mount that this counts.
    """

    who: Who
    delay: Annotated[int, Meta(ge=0, le=900)]
    crew: Index = 0
    hand: Index = 0
    target: Who = ""
    face: Face = Face.FRONT
    section: Section = ""
    port: Index | None = None


def place(scene: Scene, action: PlaceLimpet) -> None:
    car = combat.pedestrian(scene, Person(action.who, action.crew), "crew")
    held = car.crew(action.crew).weapon(action.hand)
    mine = LimpetState(car, action.crew, action.hand)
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


def _mines(car: Car) -> list[LimpetState]:
    """One for each hand weapon. Only that of a mine is ever set."""
    return [LimpetState(car, *weapon.place) for weapon in car.hand_weapons()]


def _ticking(car: Car) -> list[LimpetState]:
    """Those that its crew have set, and that have yet to go off."""
    mines = (mine for mine in _mines(car) if mine.due_tick)
    return sorted(mines, key=lambda mine: LimpetState.due_tick.name(*mine.place))


def go_off(scene: Scene) -> None:
    """Those that are due at the end of this phase. A mine outlasts its owner's leaving."""
    mines = [(car, mine) for car in scene.arena.cars.values() for mine in _ticking(car)]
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


def _says(action: PlaceLimpet, telling: Telling) -> str:
    on = f"{telling.mention(action.target)}'s vehicle" if action.target else "the scenery"
    return f"One of {telling.names[action.who]}'s crew sticks a limpet mine to {on}."


def _timers(car: Car) -> dict[Slot, str]:
    return {
        LimpetState.due_tick.at(*mine.place): f"{words.hand_name(car, *mine.place)}: timer"
        for mine in _mines(car)
    }


def _reminders(situation: Situation) -> Iterator[str]:
    for mine in _ticking(situation.car):
        target = situation.names.get(situation.arena.seated(mine.target_seat))
        on = f"{target}'s vehicle" if target else "the scenery"
        turn, phase = divmod(mine.due_tick - 1, PHASES)
        yield f"A limpet mine on {on} goes off after turn {turn + 1}, phase {phase + 1}"


def _in_hand(situation: Situation) -> list[Option]:
    def is_ready(crew: int, hand: int, weapon: Weapon) -> bool:
        member = situation.car.crew(crew)
        return weapon.sticks and member.afoot and member.weapon(hand).ammo > 0

    return situation.carried(is_ready)


def _places(situation: Situation) -> Iterator[Option]:
    for key, name, car, section in situation.bodies():
        for face in FACES_OF[section]:
            where = CombinedChoice(target=car.who, face=face, section=section)
            yield f"{key}:{face}", f"{name}: {words.face_name(face)} armor", where
    for car in situation.others:
        for n in range(len(car.vehicle.mounts)):
            label = f"{situation.names[car.who]}: the port of the {words.mount_name(car, n)}"
            yield f"{car.who}:port:{n}", label, CombinedChoice(target=car.who, port=n)
    yield "scenery", "The scenery", CombinedChoice()


LIMPET_MINE = SpecialWeapon(
    ActionKind(
        PlaceLimpet,
        rule=place,
        says=_says,
        label="Place a limpet mine",
        offered=_in_hand,
        asks=[
            Input("hand", "Mine", _in_hand),
            Input("target", "Stuck to", _places, as_menu=True, answers_for=("port", "section")),
            Input("delay", "Delay in seconds (a turn is one)", initial=3),
        ],
        takes_dice=False,
        public=True,
        combat=True,
    ),
    end_phase=go_off,
    timers=_timers,
    reminders=_reminders,
)
