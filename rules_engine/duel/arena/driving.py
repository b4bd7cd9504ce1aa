"""Starting, speed changes, maneuvers and hazards."""

from fractions import Fraction
from math import ceil

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import actions, control, crashes, damage, fires, pushing, words
from rules_engine.duel.arena.car_state import Way
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.declaring import ActionKind, Input, Telling, never
from rules_engine.duel.arena.refusing import refuse_if
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.tables import Mishap, inches, tables
from rules_engine.duel.variants.house import HouseManeuver
from rules_engine.vehicles.vehicle import Face, VehicleKind
from rules_engine.vehicles.weapons import Weapon

_MINE = Weapon("mine", burst=1)
_FLAMING_OIL = Weapon("flaming oil", flame=True, fire=3, burns=2)
_FLAME_CLOUD = Weapon("flame cloud", flame=True)
_NO_AIM = Mishap("")
_HAZARDS = {
    "obstacle": "meets an obstacle",
    "curb": "hits a curb",
    "landing": "lands from a jump",
    "other": "meets a hazard",
    "flame cloud": "drives into a flame cloud",
}


def start(scene: Scene, action: actions.Start) -> None:
    car = scene.waiting(action.who)
    if action.speed > car.vehicle.top_speed:
        raise Refused(f"Its top speed is {car.vehicle.top_speed} mph.", "speed")
    bonus = car.driving_skill
    if car.vehicle.crew[0].body_armor > 3:
        bonus -= 1
    fixed = scene.rules.reflex
    reflex = fixed + bonus if fixed else scene.amount(car, "reflex", "The reflex roll", 1, bonus)
    car.reflex = max(0, reflex)
    car.started = True
    car.speed = action.speed
    car.turn_start_speed = action.speed
    car.handling_status = car.best_status(scene.arena.conditions.off_road)
    scene.note(car, f"It enters at {action.speed} mph, with handling status {car.handling_status}.")


def change_speed(scene: Scene, action: actions.ChangeSpeed) -> None:
    car = _under_control(scene, action.who)
    if car.turn.has_changed_speed:
        raise Refused("A vehicle changes speed only once a turn.", "who")
    if car.phase.maneuvers_made or car.phase.has_fired:
        raise Refused("Speed changes come at the start of a phase, before moving or firing.", "who")
    if action.to == car.speed:
        raise Refused(f"It is at {action.to} mph already.", "to")
    if action.to > car.speed:
        _accelerate(scene, car, action)
    else:
        _brake(scene, car, car.speed - action.to, action.surface)
    car.turn.has_changed_speed = True
    way = ", in reverse" if car.in_reverse else ""
    scene.note(car, f"Its speed is now {car.speed} mph{way}.")


def maneuver(scene: Scene, action: actions.Maneuver) -> None:
    car, kind = _under_control(scene, action.who), action.kind
    _require_room(scene, car, kind)
    if action.skid and kind not in ("bend", "swerve"):
        raise Refused("A controlled skid follows a bend or a swerve.", "skid")
    if kind in ("bootlegger", "t-stop"):
        _stunt(scene, car, action)
        return
    bends = kind in ("bend", "swerve")
    own = tables().maneuvers[kind] + action.skid
    if bends:
        own += ceil(action.degrees / 15)
    why = f"a {action.degrees}° {kind}" if bends else f"a {kind}"
    control.maneuver(scene, car, _in_sequence(scene, car, action, own), why, action.surface)
    if action.skid:
        crashes.skid(scene, car, tables().controlled_skids[action.skid - 1])


def _require_room(scene: Scene, car: Car, kind: str) -> None:
    made, far = car.phase.maneuvers_made, inches(car.speed, scene.arena.phase)
    if made and not scene.rules.maneuvers.several:
        raise Refused("A vehicle makes at most one maneuver a phase.", "who")
    if car.phase.has_fired:
        raise Refused("Within a phase, a vehicle moves before it fires.", "who")
    if made and (car.next_crash or car.crash_owed):
        raise Refused("It has lost control, and maneuvers no more this phase.", "who")
    if kind == "pivot" and (made or not (far and car.speed == 5)):
        raise Refused("A pivot is made only at 5 mph, once, in the phase that it moves.", "kind")
    if kind != "pivot" and far < made + 1:
        raise Refused(
            'A maneuver takes a full 1" of movement, which it has not this phase.', "kind"
        )


def _in_sequence(scene: Scene, car: Car, action: actions.Maneuver, own: int) -> int:
    """Count a maneuver among the phase's, and give the difficulty that it has there."""
    n, rule = car.phase.maneuvers_made, scene.rules.maneuvers
    car.phase.maneuvers_made = n + 1
    if not rule.several:
        return own
    car.phase.maneuver(n).way = Way(action.kind, action.direction)
    car.phase.maneuver(n).own_difficulty = own
    made = map(car.phase.maneuver, range(n + 1))
    moves = [HouseManeuver(m.way.kind, m.own_difficulty, m.way.direction) for m in made if m.way]
    return rule.difficulty(moves)


def hazard(scene: Scene, action: actions.Hazard) -> None:
    car, kind = scene.car(action.who), action.kind
    surface = control.surface_of(scene, "oil" if kind == "flaming oil" else action.surface)
    with scene.blaming(action.by):
        if kind in ("mines", "spikes"):
            _dropped(scene, car, action, surface)
        elif kind == "flame cloud":
            damage.strike(scene, car, action.face, action.damage, Blow(_FLAME_CLOUD))
            control.damage_hazard(scene, car, action.damage, "the flame cloud", True, surface)
        elif kind == "paint":
            car.paint_turns = 4
            scene.note(car, "Its windshield is painted, for this turn and three more.")
        else:
            difficulty = tables().hazards.get(kind, action.difficulty)
            flown = action.feet // 30 if kind == "landing" else 0
            control.hazard(
                scene, car, difficulty + flown, "a hazard" if kind == "other" else kind, surface
            )
        if kind in ("debris", "obstacle"):
            damage.each_tire(scene, car, kind.capitalize(), 1, -3)
        elif kind == "flaming oil":
            done = sum(_from_below(scene, car, _FLAMING_OIL, (1, -2), (1, -2)))
            if scene.rules.hazard.volleys:
                control.damage_hazard(scene, car, done, "the flames", True, surface)
            fires.kindle(scene, car, _FLAMING_OIL, Face.UNDER)


def take_wheel(scene: Scene, action: actions.TakeWheel) -> None:
    car = scene.car(action.who)
    if car.wrecked:
        raise Refused("It has crashed, and cannot drive on.", "who")
    if car.driven:
        raise Refused("The driver is still at the wheel.", "who")
    if action.crew not in car.aboard or not car.conscious(action.crew):
        raise Refused("Only someone conscious and aboard can take the wheel.", "crew")
    if car.vehicle.crew[action.crew].section != car.vehicle.crew[0].section:
        raise Refused("Nobody reaches the wheel from the trailer.", "crew")
    car.driver = action.crew
    scene.note(car, f"The {car.vehicle.crew[action.crew].role} takes the wheel.", secret=True)


def _under_control(scene: Scene, who: str) -> Car:
    car = scene.car(who)
    bars = {
        "Nobody conscious is at the wheel.": not car.driven,
        "It has crashed, and cannot drive on.": car.wrecked,
        "With those tires gone it cannot steer, accelerate or brake.": car.crippled,
        "It is out of control.": car.tumbling,
    }
    refuse_if(bars, "who")
    return car


def _accelerate(scene: Scene, car: Car, action: actions.ChangeSpeed) -> None:
    vehicle = car.vehicle
    if not car.plant.dp:
        raise Refused("With its plant destroyed it cannot accelerate.", "to")
    if action.to - car.speed > vehicle.acceleration:
        raise Refused(f"It gains at most {vehicle.acceleration} mph a turn.", "to")
    if car.towing and car.legs.down:
        raise Refused("Raise the trailer's legs first.", "to")
    if action.reverse and vehicle.kind is VehicleKind.CYCLE:
        raise Refused("A cycle has no reverse.", "reverse")
    if action.to > (top := vehicle.top_speed // (5 if action.reverse else 1)):
        way = " in reverse" if action.reverse else ""
        raise Refused(f"Its top speed{way} is {top} mph.", "to")
    if action.reverse != car.in_reverse and (
        car.speed or car.turn_start_speed or car.moved_last_turn
    ):
        raise Refused("It must stand for a whole turn between directions.", "reverse")
    car.in_reverse = action.reverse
    car.speed = action.to


def _brake(scene: Scene, car: Car, shed: int, surface: str) -> None:
    if str(shed) not in tables().braking:
        raise Refused("A vehicle sheds at most 45 mph by braking.", "to")
    shed = min(car.speed, shed + pushing.drag(scene, car))
    difficulty, dice, plus = tables().braking[str(min(shed, 45))]
    if difficulty:
        control.maneuver(scene, car, difficulty, f"braking by {shed} mph", surface)
    crashes.slow(scene, car, shed)
    damage.each_tire(scene, car, "Braking", dice, plus)


def _stunt(scene: Scene, car: Car, action: actions.Maneuver) -> None:
    """A bootlegger reverse or a T-stop. Either ends stopped, unless control is lost."""
    speed, bootlegger = car.speed, action.kind == "bootlegger"
    if not 20 <= car.turn_start_speed <= 35:
        raise Refused("The turn must begin at 20 to 35 mph for that.", "kind")
    if bootlegger and (car.vehicle.kind is VehicleKind.CYCLE or car.vehicle.oversized):
        raise Refused("A cycle or an oversized vehicle cannot make a bootlegger reverse.", "kind")
    control.spoil_aim(scene, car, _NO_AIM)
    car.phase.crash_modifier = 0 if bootlegger else ceil(speed / 20)
    why = "a bootlegger reverse" if bootlegger else "a T-stop"
    difficulty = tables().maneuvers[action.kind] + (0 if bootlegger else ceil(speed / 10))
    control.maneuver(scene, car, _in_sequence(scene, car, action, difficulty), why, action.surface)
    car.phase.crash_modifier = 0
    if not (car.next_crash or car.crash_owed):
        crashes.slow(scene, car, speed)
    damage.each_tire(scene, car, "The stop", 0, 1 if bootlegger else speed // 20)


def _dropped(scene: Scene, car: Car, action: actions.Hazard, surface: str) -> None:
    why = (
        f"Whether the {action.kind} go off" if action.kind == "mines" else "Whether the spikes bite"
    )
    if not scene.check(car, "trigger", why, at_most=2 if action.adjacent else 4):
        scene.note(car, f"It gets past the {action.kind}.")
    elif action.kind == "mines":
        scene.note(car, "The mines go off, and are used up.")
        under, tires = _from_below(scene, car, _MINE, (2, 0), (1, 0))
        done = under + tires if scene.rules.hazard.volleys else under
        control.damage_hazard(scene, car, done, "the mines", surface=surface)
    else:
        scene.note(car, "It runs over the spikes.")
        for n in car.tires:
            amount = scene.amount(
                car, "damage", f"Spikes, to the {damage.label(car, car.tire(n))}", 1
            )
            amount //= 2 if car.vehicle.tires[n].solid else 1
            damage.tire(scene, car, n, amount, Blow(), guarded=False)


def _from_below(
    scene: Scene, car: Car, weapon: Weapon, under: tuple[int, int], tires: tuple[int, int]
) -> tuple[int, int]:
    """Returns the damage to the underbody, and to the tires."""
    why = f"The {weapon.name}, to the underbody"
    total, faces = scene.throw(car, "damage", why, *under, each=car.vehicle.metal)
    damage.strike(scene, car, Face.UNDER, amount := max(0, total), Blow(weapon, faces))
    return amount, damage.each_tire(scene, car, f"The {weapon.name}", *tires, Blow(weapon))


def _tell_maneuver(action: actions.Maneuver, telling: Telling) -> str:
    made: str = action.kind
    if action.kind in ("bend", "swerve"):
        made = f"{action.degrees}° {made}"
    if telling.rules.maneuvers.several:
        made += f" to the {action.direction}"
    if action.skid:
        made += f", with a {words.distance(Fraction(action.skid, 4))} skid"
    return f"{telling.names[action.who]} makes a {made}."


def _tell_hazard(action: actions.Hazard, telling: Telling) -> str:
    what = f"{telling.mention(action.by)}'s {action.kind}" if action.by else action.kind
    return f"{telling.names[action.who]} {_HAZARDS.get(action.kind, f'drives into {what}')}."


# A vehicle that has yet to enter has its own button for it.
START = ActionKind(
    actions.Start,
    rule=start,
    says="{who} enters the arena.",
    label="Enter the arena",
    offered=never,
    public=True,
)
CHANGE_SPEED = ActionKind(
    actions.ChangeSpeed,
    rule=change_speed,
    says="{who} changes speed to {action.to} mph.",
    label="Speed",
    public=True,
)
MANEUVER = ActionKind(
    actions.Maneuver, rule=maneuver, says=_tell_maneuver, label="Maneuver", public=True
)
HAZARD = ActionKind(actions.Hazard, rule=hazard, says=_tell_hazard, label="Hazard", public=True)
TAKE_WHEEL = ActionKind(
    actions.TakeWheel,
    rule=take_wheel,
    says="Someone else takes {who}'s wheel.",
    label="Take the wheel",
    offered=lambda situation: not situation.car.driven and situation.aboard(),
    asks=[Input("crew", "Who takes it", Situation.aboard)],
    takes_dice=False,
)
