"""What is particular to oversized vehicles: aiming at them, their turrets, and their trailers."""

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import damage
from rules_engine.duel.arena.actions import Fire, Hitch
from rules_engine.duel.arena.car_state import FifthWheelState, LegsState, PartState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import ENDS
from rules_engine.duel.arena.declaring import ActionKind, Input
from rules_engine.duel.arena.refusing import refuse_if
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import CombinedChoice, Option, Situation
from rules_engine.vehicles.vehicle import Face, Section

# From what is aimed at, to its state.
PARTS: dict[str, type[PartState]] = {"fifth wheel": FifthWheelState, "legs": LegsState}
_LONG_SIDE = 2


def require_section(car: Car, given: Section) -> None:
    if given and not car.vehicle.halves:
        raise Refused("That vehicle has no trailer or halves.", "section")


def section_at(car: Car, face: Face, given: Section) -> Section:
    """A long body's end is in one half only. With no half given, a rig's tractor is meant."""
    vehicle = car.vehicle
    require_section(car, given)
    if not vehicle.halves or (vehicle.trailer and not given):
        return ""
    if face in ENDS:
        return "fore" if face is Face.FRONT else "aft"
    if not given:
        raise Refused("Name the half of it that is in sight.", "section")
    return given


def section_aimed_at(target: Car, action: Fire) -> Section:
    if action.aim in ("face", "turret"):
        return section_at(
            target, Face.TOP if action.aim == "turret" else action.face, action.section
        )
    towed = action.aim == "tire" and target.vehicle.tires[action.part].on_trailer
    return "aft" if towed or action.aim == "legs" else ""


def size(action: Fire, section: Section, of_cab: int) -> int:
    """The modifier for a tire, a turret or any other part is the whole of it."""
    if action.aim != "face":
        return 0
    return _LONG_SIDE if section and action.face not in ENDS else of_cab


def require_part(target: Car, action: Fire) -> None:
    section, mounts = section_aimed_at(target, action), target.vehicle.mounts
    if action.aim in PARTS and not PARTS[action.aim](target).dp:
        raise Refused(f"The target has no {action.aim} left.", "aim")
    if action.aim == "legs" and not target.legs.down:
        raise Refused("A trailer's legs can be aimed at only while they are down.", "aim")
    if action.aim == "turret" and (Face.TOP, section) not in (
        (m.facing, m.section) for m in mounts
    ):
        raise Refused("The target has no turret there.", "section")


def require_line_of_fire(firer: Car, action: Fire, target: Car | None) -> None:
    """A roof turret sits high. The range is measured from its centre."""
    vehicle = firer.vehicle
    turrets = [vehicle.mounts[n] for n in action.mounts if vehicle.mounts[n].facing is Face.TOP]
    if not (vehicle.oversized and turrets):
        return
    big = bool(target and target.vehicle.oversized and action.aim != "pedestrian")
    if action.range < 1.5 and not (big or action.aim in ("building", "thing")):
        raise Refused('Under 1½", a roof turret reaches only oversized targets.', "range")
    if action.aim == "face" and action.face is Face.TOP and (big or action.range >= 6):
        raise Refused("""A roof turret sees only a smaller vehicle's top, and within 6".""", "face")
    tall = vehicle.trailer and firer.towing and not vehicle.trailer.flatbed
    if tall and action.target_arc == "back" and any(not turret.section for turret in turrets):
        raise Refused("The trailer blocks its own tractor's turret.", "target_arc")


def apart(car: Car, mount: int, crew: int) -> bool:
    """Whether one is in a trailer that has been dropped, and the other in its tractor."""
    vehicle = car.vehicle
    loose = car.dropped(vehicle.mounts[mount].section)
    return any(car.dropped(one.section) != loose for one in vehicle.crew[crew : crew + 1])


def harm(scene: Scene, car: Car, aim: str, amount: int) -> None:
    """Neither part has armor, and nothing is behind it."""
    part = PARTS[aim](car)
    before = part.dp
    damage.harm(scene, car, part, amount)
    if not before or part.dp:
        return
    if aim == "legs":
        car.legs.down = False
        scene.note(car, "The trailer's legs give way.", flag="Referee's call")
    elif car.towing:
        car.unhitched = True
        text = "The fifth wheel breaks, and the trailer comes loose. The referee says how it stops."
        scene.note(car, text, flag="Referee's call")


def hitch(scene: Scene, action: Hitch) -> None:
    car = scene.car(action.who)
    bars = {
        "It has no trailer.": not car.vehicle.trailer,
        "It must be stopped for that.": car.speed,
        "Its fifth wheel is destroyed.": action.coupled and not car.fifth_wheel.dp,
        "Its trailer has no legs left.": action.legs_down and not car.legs.dp,
        "It stands so already.": (car.towing, car.legs.down) == (action.coupled, action.legs_down),
    }
    refuse_if(bars, "who")
    car.unhitched = not action.coupled
    car.legs.down = action.legs_down
    held = "coupled" if action.coupled else "dropped"
    legs = "down" if action.legs_down else "up"
    scene.note(car, f"The trailer is {held}, with its legs {legs}.")


def _other_ways_to_stand(situation: Situation) -> list[Option]:
    return [
        (f"{held}:{legs}", f"{held}, legs {legs}", CombinedChoice(coupled=coupled, legs_down=down))
        for held, coupled in (("coupled", True), ("dropped", False))
        for legs, down in (("down", True), ("up", False))
        if (coupled, down) != (situation.car.towing, situation.car.legs.down)
    ]


HITCH = ActionKind(
    Hitch,
    rule=hitch,
    says="{who} sees to the trailer.",
    label="Trailer and legs",
    offered=lambda situation: situation.car.vehicle.trailer,
    asks=[Input("coupled", "The trailer is left", _other_ways_to_stand)],
    takes_dice=False,
    public=True,
)
