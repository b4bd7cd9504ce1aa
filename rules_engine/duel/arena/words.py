"""What the log and the console call a vehicle's parts, and where a shot is aimed."""

from collections.abc import Mapping
from fractions import Fraction

from rules_engine.duel.arena.actions import SetConditions
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import ENDS
from rules_engine.duel.staging import MARK
from rules_engine.vehicles.vehicle import HALVES, Face, Section, Vehicle, VehicleKind

_AIMS = {
    "tire": "a tire of {}'s",
    "turret": "{}'s turret",
    "rider": "{}'s rider",
    "pedestrian": "{}'s crew, on foot",
    "ground": "the ground",
    "building": "a building",
    "fifth wheel": "{}'s fifth wheel",
    "legs": "{}'s trailer legs",
    "car": "{}'s car",
    "person": "{} in person",
    "item": "one of {}'s items",
    "thing": "{}",
}
_HALVES = {"fore": "front half", "aft": "back half"}


def mentioned(id: str, names: Mapping[str, str]) -> str | None:
    """In mid-sentence, a thing's article is no part of its name."""
    name = names.get(id)
    if name and id.startswith(MARK) and name.startswith("The "):
        return f"t{name[1:]}"
    return name


def conditions(now: SetConditions) -> str:
    ground = f"{now.surface} surface, off-road" if now.off_road else f"{now.surface} surface"
    return f"{ground}, visibility {now.visibility}"


def distance(inches: Fraction) -> str:
    whole, quarters = divmod(int(inches * 4), 4)
    fraction = ("", "¼", "½", "¾")[quarters]
    if fraction and not whole:
        return f"{fraction}″"
    return f"{whole}{fraction}″"


def face_name(face: Face) -> str:
    return "underbody" if face is Face.UNDER else face.value


def a_kind(vehicle: Vehicle) -> str:
    return "an RV" if vehicle.kind is VehicleKind.RV else f"a {vehicle.kind}"


def sections(vehicle: Vehicle) -> tuple[Section, ...]:
    if not vehicle.halves:
        return ("",)
    return ("", *HALVES) if vehicle.trailer else HALVES


def section_name(vehicle: Vehicle, section: Section) -> str:
    if not section:
        return vehicle.kind.value
    return f"trailer {_HALVES[section]}" if vehicle.trailer else _HALVES[section]


def item_name(car: Car, n: int) -> str:
    assert car.vehicle.gamebook
    return _told_apart([item.name for item in car.vehicle.gamebook.items], n)


def mount_name(car: Car, n: int) -> str:
    mounts = car.vehicle.mounts
    names = [f"{'turret' if m.facing is Face.TOP else m.facing} {m.weapon.name}" for m in mounts]
    if car.vehicle.halves:
        halves = (section_name(car.vehicle, mount.section) for mount in mounts)
        names = [f"{half}'s {name}" for half, name in zip(halves, names, strict=True)]
    return _told_apart(names, n)


def crew_name(car: Car, n: int) -> str:
    return _told_apart([crew.role for crew in car.vehicle.crew], n)


def tire_name(car: Car, n: int) -> str:
    return _told_apart([f"{tire.corner} tire" for tire in car.vehicle.tires], n)


def hand_name(car: Car, crew: int, n: int) -> str:
    carried = [one.weapon.name for one in car.vehicle.crew[crew].carried]
    return f"{crew_name(car, crew)}'s {_told_apart(carried, n)}"


def aimed_at(aim: str, face: Face, section: Section, target: str | None) -> str:
    at = _AIMS.get(aim, f"{{}}'s {face_name(face)}").format(target)
    halved = section and (aim == "turret" or (aim == "face" and face not in ENDS))
    return f"{at} ({_HALVES[section]})" if halved else at


def _told_apart(names: list[str], n: int) -> str:
    name = names[n]
    return f"{name} {names[: n + 1].count(name)}" if names.count(name) > 1 else name
