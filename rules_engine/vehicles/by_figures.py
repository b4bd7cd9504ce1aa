"""Vehicles that are entered by their figures, since no construction rules here can build them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple, replace

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value, in_range
from rules_engine.core.text import clean_name
from rules_engine.vehicles.fighting import skilled
from rules_engine.vehicles.vehicle import (
    HALVES,
    SECTIONS,
    Carried,
    Crew,
    Face,
    GamebookFigures,
    Half,
    Item,
    Mount,
    Scores,
    Section,
    Tire,
    Trailer,
    Vehicle,
    VehicleKind,
)
from rules_engine.vehicles.weapons import weapons

GAMEBOOK_POINTS, BODY_ARMOR = 10, 3
FACES_OF: dict[Section, list[Face]] = {
    "": [*Face],
    "fore": [face for face in Face if face is not Face.BACK],
    "aft": [face for face in Face if face is not Face.FRONT],
}

_Points = Annotated[int, Meta(ge=0, le=limits.ARMOR_POINTS)]
_Whole = Annotated[int, Meta(ge=1, le=limits.ARMOR_POINTS)]
_Few = Annotated[int, Meta(ge=0, le=9)]
_Weight = Annotated[int, Meta(ge=1, le=400_000)]


class RigWeapon(Value, frozen=True):
    """`weapon` is a key in the weapons table, such as `MG`. A turret faces `top`."""

    weapon: str
    facing: Face
    section: Section = ""
    link: _Few = 0


class RigTrailer(Value, frozen=True):
    weight: _Weight
    legs: _Points = 0
    flatbed: bool = False
    tires: Annotated[int, Meta(ge=2, le=16, multiple_of=2)] = 8
    gunners: _Few = 0


class Rig(Value, frozen=True):
    """A tractor with or without its trailer, a bus or an RV.

    `armor` is a tractor's. `fore` and `aft` are the halves of a trailer, bus or RV.
    """

    name: str
    kind: Literal["tractor", "bus", "rv"]
    weight: _Weight
    top_speed: Annotated[int, Meta(ge=5, le=300)]
    plant_dp: _Whole
    tire_dp: _Whole
    acceleration: Literal[5, 10, 15] = 5
    hc: _Few = 1
    tires: Annotated[int, Meta(ge=4, le=16, multiple_of=2)] = 10
    armor: dict[Face, _Points] = {}  # noqa: RUF012 (msgspec copies it)
    fore: dict[Face, _Points] = {}  # noqa: RUF012
    aft: dict[Face, _Points] = {}  # noqa: RUF012
    weapons: Annotated[tuple[RigWeapon, ...], Meta(max_length=limits.DESIGN_COUNT)] = ()
    fifth_wheel: _Points = 0
    trailer: RigTrailer | None = None
    gunners: _Few = 0
    passengers: _Few = 0
    computer: Annotated[int, Meta(ge=0, le=3)] = 0
    body_armor: Literal[0, 3, 6] = 0
    limpets: Annotated[int, Meta(ge=0, le=6)] = 0
    metal: bool = False
    fireproof: bool = False
    ram_plate: bool = False


class GamebookCar(Value, frozen=True):
    name: str
    defense: Annotated[int, Meta(ge=1, le=30)]
    hit_points: _Whole
    scores: Scores
    items: Annotated[tuple[Item, ...], Meta(max_length=limits.DESIGN_COUNT)] = ()
    body_armor: bool = False


def rig(given: Rig, skills: Mapping[str, int] | None = None) -> Vehicle:
    """`skills` are the driver's. Other crew are at base level."""
    given, kind = in_range(given, Rig), VehicleKind(given.kind)
    sections, trailer = _sections(given), given.trailer
    armor = {"": given.armor, "fore": given.fore, "aft": given.aft}
    for section, faces in FACES_OF.items():
        if stray := [
            f
            for f, n in armor[section].items()
            if n and (section not in sections or f not in faces)
        ]:
            raise Refused(
                f"It has no such armor face: {section} {stray[0]}.".replace("  ", " "),
                section or "armor",
            )
    plated = {s: {face: armor[s].get(face, 0) for face in FACES_OF[s]} for s in sections}
    manned = ("crew", "cargo") if trailer and trailer.gunners else ("cargo",)
    inside = {"fore": manned if trailer else ("plant", "crew"), "aft": ("cargo",)}
    return Vehicle(
        clean_name(given.name),
        given.weight,
        given.acceleration,
        given.top_speed,
        given.hc,
        plant_dp=given.plant_dp,
        armor=plated.get("", {}),
        tires=_tires(given),
        crew=_crew(given, skills),
        mounts=tuple(_mount(one, sections) for one in given.weapons),
        kind=kind,
        side_modifier=1 if kind is VehicleKind.TRACTOR else 2,
        end_modifier=0,
        metal=given.metal,
        fireproof=given.fireproof,
        ram_plate=given.ram_plate,
        halves={s: Half(plated[s], inside[s]) for s in HALVES if s in sections},
        trailer=Trailer(trailer.weight, trailer.legs, trailer.flatbed) if trailer else None,
        fifth_wheel=given.fifth_wheel,
    )


def gamebook_car(given: GamebookCar) -> Vehicle:
    given = in_range(given, GamebookCar)
    if min(scores := astuple(given.scores)) < 1 or sum(scores) != GAMEBOOK_POINTS:
        message = f"A character splits {GAMEBOOK_POINTS} points, with at least 1 in each score."
        raise Refused(f"{message} These come to {sum(scores)}.", "scores")
    return Vehicle(
        clean_name(given.name),
        weight=0,
        acceleration=0,
        top_speed=0,
        hc=0,
        plant_dp=0,
        armor={},
        tires=(),
        crew=(Crew(body_armor=BODY_ARMOR if given.body_armor else 0),),
        gamebook=GamebookFigures(
            given.defense, given.hit_points, given.scores, tuple(map(_item, given.items))
        ),
    )


def _item(item: Item) -> Item:
    name = clean_name(item.name, "items")
    spans = {"boxes": (1, 99), "defense": (0, 30), "dice": (0, 20), "plus": (-20, 99)}
    for field, (least, most) in (spans | {"bonus": (0, 9), "to_hit": (2, 12)}).items():
        if (value := getattr(item, field)) is not None and not least <= value <= most:
            raise Refused(f"{name}: {field.replace('_', ' ')} is {least} to {most}.", "items")
    if (item.to_hit is not None) != (item.dice > 0 or item.plus > 0):
        raise Refused(f"{name}: a weapon needs both a to-hit number and damage.", "items")
    return replace(item, name=name)


def _sections(given: Rig) -> tuple[Section, ...]:
    if given.kind != "tractor":
        if given.trailer or given.fifth_wheel:
            raise Refused("Only a tractor has a fifth wheel and a trailer.", "trailer")
        return HALVES
    if given.trailer and not given.fifth_wheel:
        raise Refused("Give the DP of the fifth wheel that holds the trailer.", "fifth_wheel")
    return SECTIONS if given.trailer else ("",)


def _tires(given: Rig) -> tuple[Tire, ...]:
    """Two steer, and the rest are at the back."""
    sides, towed = ("left", "right"), given.trailer.tires if given.trailer else 0
    ends = ["front"] + ["back"] * (given.tires // 2 - 1) + ["trailer"] * (towed // 2)
    return tuple(
        Tire(f"{end} {side}", given.tire_dp, on_trailer=end == "trailer")
        for end in ends
        for side in sides
    )


def _crew(given: Rig, skills: Mapping[str, int] | None) -> tuple[Crew, ...]:
    """The driver carries the limpet mines."""
    cab: Section = "" if given.kind == "tractor" else "fore"
    roles = ["driver", *["gunner"] * given.gunners, *["passenger"] * given.passengers]
    seats: list[tuple[str, Section]] = [(role, cab) for role in roles]
    seats += [("gunner", HALVES[0])] * (given.trailer.gunners if given.trailer else 0)
    limpets = (Carried(weapons().hand["limpet mine"].weapon),) * given.limpets
    return tuple(
        replace(
            skilled(role, VehicleKind(given.kind), None if n else skills),
            computer=0 if role == "passenger" else given.computer,
            body_armor=given.body_armor,
            carried=() if n else limpets,
            section=section,
        )
        for n, (role, section) in enumerate(seats)
    )


def _mount(given: RigWeapon, sections: tuple[Section, ...]) -> Mount:
    if not (listed := weapons().mounted.get(given.weapon)):
        raise Refused(f"The weapons are: {', '.join(weapons().mounted)}.", "weapons")
    if given.section not in sections or given.facing not in FACES_OF[given.section]:
        raise Refused(f"It has no such place to mount the {listed.weapon.name}.", "weapons")
    return Mount(listed.weapon, given.facing, given.link, section=given.section)
