"""What a record sheet shows: each part that can be hit or spent, and how much of it is left."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.text import capfirst
from msgspec.structs import asdict

from rules_engine.duel.arena.car_state import (
    UNHURT,
    ArmorState,
    BodyArmorState,
    CrewState,
    FifthWheelState,
    HandWeaponState,
    HitPointsState,
    ItemState,
    LegsState,
    MountState,
    PlantState,
    TireState,
    WheelguardState,
    whole,
)
from rules_engine.duel.arena.cars import BookCar
from rules_engine.duel.tables import dice_in_words
from rules_engine.duel.variants.rules import Rules, rules_of
from rules_engine.duel.variants.ruleset import CLASSIC
from rules_engine.people.skills import GUNNER, HANDGUNNER
from rules_engine.vehicles.accessories import accessories_on
from rules_engine.vehicles.catalogue import sheet_name
from rules_engine.vehicles.fighting import driving_skill
from rules_engine.vehicles.vehicle import (
    Crew,
    Face,
    GamebookFigures,
    Item,
    Mount,
    Section,
    Vehicle,
    VehicleKind,
)
from rules_engine.vehicles.weapons import Weapon

# Each plate's outline in the diagram, and the centre of its figure.
_PLATES = {
    Face.FRONT: ("M68 76V52Q68 26 96 24H164Q192 26 192 52V76Z", 130, 54),
    Face.BACK: ("M68 262H192V296Q192 314 172 314H88Q68 314 68 296Z", 130, 291),
    Face.LEFT: ("M52 82H96V256H52Z", 74, 172),
    Face.RIGHT: ("M164 82H208V256H164Z", 186, 172),
    Face.TOP: ("M102 82H158V166H102Z", 130, 127),
    Face.UNDER: ("M102 172H158V256H102Z", 130, 217),
}
_CYCLE_PLATES = {
    Face.FRONT: ("M96 140V112Q96 78 130 76Q164 78 164 112V140Z", 130, 115),
    Face.BACK: ("M96 204H164V240Q164 262 130 262Q96 262 96 240Z", 130, 235),
}
# A trailer, bus or RV: each plate's left, top, width and height.
_LONG_PLATES: dict[tuple[Section, Face], tuple[int, int, int, int]] = {
    ("fore", Face.FRONT): (52, 16, 156, 52),
    ("fore", Face.LEFT): (52, 72, 46, 158),
    ("fore", Face.RIGHT): (162, 72, 46, 158),
    ("fore", Face.TOP): (102, 72, 56, 77),
    ("fore", Face.UNDER): (102, 153, 56, 77),
    ("aft", Face.LEFT): (52, 240, 46, 158),
    ("aft", Face.RIGHT): (162, 240, 46, 158),
    ("aft", Face.TOP): (102, 240, 56, 77),
    ("aft", Face.UNDER): (102, 321, 56, 77),
    ("aft", Face.BACK): (52, 402, 156, 52),
}
_TRAILER_WHEELS = {"trailer left": (12, 350), "trailer right": (218, 350)}
_HALVES = {"fore": "front half", "aft": "back half"}
_WHEELS = {
    "front left": (12, 52),
    "front right": (218, 52),
    "back left": (12, 236),
    "back right": (218, 236),
    "front": (115, -34),
}
_BUS_WHEELS = _WHEELS | {"back left": (12, 350), "back right": (218, 350)}
_CYCLE_WHEELS = {"front": (115, 18), "back": (115, 268)}


class Gauge(NamedTuple):
    key: str
    full: int
    left: int

    @property
    def boxes(self) -> list[bool]:
        """Whether each is still there."""
        return [n < self.left for n in range(self.full)]

    @property
    def state(self) -> str:
        return "gone" if self.left <= 0 else "hurt" if self.left < self.full else "whole"


class SheetPart(NamedTuple):
    name: str
    detail: str
    gauges: dict[str, Gauge]


class Shape(NamedTuple):
    name: str
    gauge: Gauge
    x: int
    y: int
    outline: str = ""


class RecordSheet:
    def __init__(
        self, vehicle: Vehicle, left: Mapping[str, int] | None = None, rules: Rules | None = None
    ) -> None:
        """With a duel's `rules`, skills are as its dice system has them."""
        self.vehicle, self._left = vehicle, left or {}
        self._rules, self._in_duel = rules or rules_of(CLASSIC), bool(rules)
        self._cycle = vehicle.kind is VehicleKind.CYCLE

    @property
    def view_box(self) -> str:
        return "0 -42 260 366" if self.vehicle.kind is VehicleKind.TRIKE else "0 4 260 324"

    @property
    def plates(self) -> list[Shape]:
        return [
            Shape(
                face,
                self._gauge(ArmorState.dp.name("", face), self.vehicle.armor.get(face, 0)),
                x,
                y,
                path,
            )
            for face, (path, x, y) in (_CYCLE_PLATES if self._cycle else _PLATES).items()
        ]

    @property
    def wheels(self) -> Iterator[Shape]:
        if self.vehicle.oversized:
            yield from self._corners(_WHEELS)
            return
        corners = [tire.corner for tire in self.vehicle.tires]
        for n, tire in enumerate(self.vehicle.tires):
            if at := (_CYCLE_WHEELS if self._cycle else _WHEELS).get(tire.corner):
                y = at[1] - 58 * corners[:n].count(tire.corner)
                yield Shape(tire.corner, self._gauge(TireState.dp.name(n), tire.dp), at[0], y)

    @property
    def long_plates(self) -> Iterator[Shape]:
        for (half, face), (x, y, wide, tall) in _LONG_PLATES.items():
            gauge = self._gauge(
                ArmorState.dp.name(half, face), self.vehicle.halves[half].armor[face]
            )
            outline = f"M{x} {y}h{wide}v{tall}h-{wide}Z"
            yield Shape(face, gauge, x + wide // 2, y + tall // 2 + 4, outline)

    @property
    def long_wheels(self) -> list[Shape]:
        return list(self._corners(_TRAILER_WHEELS if self.vehicle.trailer else _BUS_WHEELS))

    @property
    def defense(self) -> int:
        return BookCar(
            "", {**whole(self.vehicle), **self._left}, 0, self.vehicle, self._rules
        ).defense

    @property
    def figures(self) -> dict[str, int]:
        vehicle = self.vehicle
        if vehicle.gamebook:
            return {name.title(): n for name, n in asdict(vehicle.gamebook.scores).items()}
        return {
            "Accel.": vehicle.acceleration,
            "Top speed": vehicle.top_speed,
            "HC": vehicle.hc,
            "Lb": vehicle.weight,
            **({"Trailer lb": vehicle.trailer.weight} if vehicle.trailer else {}),
        }

    @property
    def groups(self) -> dict[str, list[SheetPart]]:
        groups = self._book(book) if (book := self.vehicle.gamebook) else self._parts()
        return {title: rows for title, rows in groups.items() if rows}

    def _book(self, book: GamebookFigures) -> dict[str, list[SheetPart]]:
        armor = (BodyArmorState.dp.name(0), self.vehicle.crew[0].body_armor)
        return {
            "Hit points": [
                self._row("car", "", Points=(HitPointsState.dp.name(), book.hit_points)),
                self._row("driver", "", Points=(CrewState.dp.name(0), UNHURT), Armor=armor),
            ],
            "Items": [
                self._row(item.name, _use(item), Boxes=(ItemState.dp.name(n), item.boxes))
                for n, item in enumerate(book.items)
            ],
        }

    def _parts(self) -> dict[str, list[SheetPart]]:
        vehicle = self.vehicle
        hitch = {"fifth wheel": (FifthWheelState.dp.name(), vehicle.fifth_wheel)}
        hitch["trailer legs"] = (
            LegsState.dp.name(),
            vehicle.trailer.legs if vehicle.trailer else 0,
        )
        groups = {
            "Weapons": [self._mount(n, mount) for n, mount in enumerate(vehicle.mounts)],
            "Crew": [row for n, crew in enumerate(vehicle.crew) for row in self._crew(n, crew)],
            "Hitch": [self._row(name, "", DP=part) for name, part in hitch.items() if part[1]],
            "Plant and tires": [
                self._row("power plant", "", DP=(PlantState.dp.name(), vehicle.plant_dp))
            ],
            "Tractor's armor" if vehicle.trailer else "Armor": self._armor("", vehicle.armor),
            **{
                f"{_HALVES[section]}'s armor".capitalize(): self._armor(section, half.armor)
                for section, half in vehicle.halves.items()
            },
        }
        if vehicle.oversized:
            groups["Plant and tires"] += map(
                self._axle, dict.fromkeys(t.corner for t in vehicle.tires)
            )
            return groups
        groups["Plant and tires"] += [
            self._row(
                tire.corner,
                "solid tire" if tire.solid else "tire",
                DP=(TireState.dp.name(n), tire.dp),
                Guard=(WheelguardState.dp.name(n), tire.guard),
            )
            for n, tire in enumerate(vehicle.tires)
        ]
        return groups

    @property
    def features(self) -> list[str]:
        """In the order of the vehicle's fields."""
        vehicle = self.vehicle
        built = [
            ("metal", "Metal armor", vehicle.metal),
            ("fireproof", "Fireproof", vehicle.fireproof),
            ("reflective", "Reflective", vehicle.reflective),
            ("off_road_suspension", "Off-road", vehicle.off_road_suspension),
            ("trailer", "Flatbed", vehicle.trailer and vehicle.trailer.flatbed),
        ]
        tags = [(field, label) for field, label, applies in built if applies]
        tags += [(one.stored_as, capfirst(one.sheet_name)) for one in accessories_on(vehicle)]
        tags.sort(key=lambda tag: Vehicle.__struct_fields__.index(tag[0]))
        return [label for _, label in tags]

    @property
    def drawings(self) -> list[str]:
        return [one.drawing for one in accessories_on(self.vehicle) if one.drawing]

    def _armor(self, section: Section, armor: Mapping[Face, int]) -> list[SheetPart]:
        return [
            self._row(face, "", Points=(ArmorState.dp.name(section, face), points))
            for face, points in armor.items()
            if points
        ]

    def _tires_at(self, corner: str) -> list[Gauge]:
        tires = enumerate(self.vehicle.tires)
        return [
            self._gauge(TireState.dp.name(n), tire.dp) for n, tire in tires if tire.corner == corner
        ]

    def _axle(self, corner: str) -> SheetPart:
        tires = self._tires_at(corner)
        return SheetPart(corner, "", {f"Tire {n}:": tire for n, tire in enumerate(tires, 1)})

    def _corners(self, places: Mapping[str, tuple[int, int]]) -> Iterator[Shape]:
        """A rig has too many tires to draw, so each corner counts those that it has left."""
        for corner, at in places.items():
            if tires := self._tires_at(corner):
                yield Shape(corner, Gauge(corner, len(tires), sum(t.left > 0 for t in tires)), *at)

    def _mount(self, n: int, mount: Mount) -> SheetPart:
        weapon = mount.weapon
        details = [
            "turret" if mount.facing is Face.TOP else mount.facing.value,
            _effect(weapon, self._rules),
        ]
        if mount.section:
            details.insert(0, _HALVES[mount.section])
        if mount.link:
            details.append(f"link {mount.link}")
        if mount.computer:
            details.append(f"computer +{mount.computer}")
        details += [sheet_name(one) for one in self.vehicle.equipment if one.mount == n]
        return self._row(
            weapon.name,
            " · ".join(details),
            DP=(MountState.dp.name(n), weapon.dp),
            Shots=(MountState.ammo.name(n), weapon.shots or 0),
        )

    def _crew(self, n: int, crew: Crew) -> Iterator[SheetPart]:
        skills = {driving_skill(self.vehicle.kind): crew.driving, GUNNER: crew.gunner}
        skills |= {HANDGUNNER: crew.handgunner, **crew.skills}
        details = [
            self._rules.dice.rated(skill, bonus)
            for skill, bonus in skills.items()
            if bonus is not None and (bonus or self._in_duel)
        ]
        if crew.computer:
            details.append(f"computer +{crew.computer}")
        details += [sheet_name(one) for one in self.vehicle.equipment if one.crew == n]
        if crew.section and self.vehicle.trailer:
            details.append("in the trailer")
        yield self._row(
            crew.role,
            " · ".join(details),
            DP=(CrewState.dp.name(n), UNHURT),
            Armor=(BodyArmorState.dp.name(n), crew.body_armor),
        )
        for m, carried in enumerate(crew.carried):
            weapon, clips = carried.weapon, carried.spare_clips
            detail = f"{crew.role}'s · {_effect(weapon, self._rules)}"
            if clips:
                detail += f" · spare clips: {clips}"
            yield self._row(
                weapon.name, detail, Shots=(HandWeaponState.ammo.name(n, m), weapon.shots or 0)
            )

    def _row(self, name: str, detail: str, **gauges: tuple[str, int]) -> SheetPart:
        return SheetPart(
            name, detail, {label: self._gauge(*g) for label, g in gauges.items() if g[1]}
        )

    def _gauge(self, key: str, full: int) -> Gauge:
        return Gauge(key, full, self._left.get(key, full))


def _use(item: Item) -> str:
    uses = []
    if item.to_hit:
        damage = dice_in_words(item.dice, item.plus) if item.dice else item.plus
        uses.append(f"to hit {item.to_hit}, damage {damage}")
    if item.bonus:
        uses.append(f"+{item.bonus} to attacks")
    if item.defense:
        uses.append(f"Defense Class -{item.defense} if lost")
    return " · ".join(uses)


def _effect(weapon: Weapon, rules: Rules) -> str:
    if weapon.drops:
        return f"drops {weapon.drops}"
    aim = f"hits on {weapon.to_hit and rules.dice.to_hit(weapon.to_hit, 0)}"
    damage = dice_in_words(weapon.dice, weapon.plus) if weapon.dice else weapon.plus
    return f"{aim} for {damage}"
