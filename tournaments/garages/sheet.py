"""What a record sheet shows: each part that can be hit or spent, and how much of it is left."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules_engine.vehicles.vehicle import Crew, Face, Kind, Mount, Vehicle
from rules_engine.vehicles.weapons import Weapon

_PERSON_DP = 3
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
_WHEELS = {
    "front left": (12, 52),
    "front right": (218, 52),
    "back left": (12, 236),
    "back right": (218, 236),
    "front": (115, -34),
}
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


class Row(NamedTuple):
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
    def __init__(self, vehicle: Vehicle, left: Mapping[str, int] | None = None) -> None:
        self.vehicle, self._left = vehicle, left or {}
        self._cycle = vehicle.kind is Kind.CYCLE

    @property
    def view_box(self) -> str:
        return "0 -42 260 366" if self.vehicle.kind is Kind.TRIKE else "0 4 260 324"

    @property
    def plates(self) -> list[Shape]:
        return [
            Shape(face, self._gauge(f"armor.{face}", self.vehicle.armor.get(face, 0)), x, y, path)
            for face, (path, x, y) in (_CYCLE_PLATES if self._cycle else _PLATES).items()
        ]

    @property
    def wheels(self) -> Iterator[Shape]:
        corners = [tire.corner for tire in self.vehicle.tires]
        for n, tire in enumerate(self.vehicle.tires):
            if at := (_CYCLE_WHEELS if self._cycle else _WHEELS).get(tire.corner):
                y = at[1] - 58 * corners[:n].count(tire.corner)
                yield Shape(tire.corner, self._gauge(f"tire.{n}", tire.dp), at[0], y)

    @property
    def groups(self) -> dict[str, list[Row]]:
        vehicle = self.vehicle
        groups = {
            "Weapons": [self._mount(n, mount) for n, mount in enumerate(vehicle.mounts)],
            "Crew": [row for n, crew in enumerate(vehicle.crew) for row in self._crew(n, crew)],
            "Plant and tires": [self._row("power plant", "", DP=("plant", vehicle.plant_dp))],
            "Armor": [
                self._row(face, "", Points=(f"armor.{face}", points))
                for face, points in vehicle.armor.items()
                if points
            ],
        }
        groups["Plant and tires"] += [
            self._row(
                tire.corner,
                "solid tire" if tire.solid else "tire",
                DP=(f"tire.{n}", tire.dp),
                Guard=(f"guard.{n}", tire.guard),
            )
            for n, tire in enumerate(vehicle.tires)
        ]
        return {title: rows for title, rows in groups.items() if rows}

    @property
    def features(self) -> list[str]:
        vehicle = self.vehicle
        has = {
            "Metal armor": vehicle.metal,
            "Fireproof": vehicle.fireproof,
            "Reflective": vehicle.reflective,
            "Ram plate": vehicle.ram_plate,
            "Roll cage": vehicle.roll_cage,
            f"Extinguisher 1-{vehicle.extinguisher}": vehicle.extinguisher,
            "Off-road": vehicle.off_road_suspension,
            "Spoiler": vehicle.spoiler,
            "Airdam": vehicle.airdam,
        }
        return [name for name, fitted in has.items() if fitted]

    def _mount(self, n: int, mount: Mount) -> Row:
        weapon = mount.weapon
        details = ["turret" if mount.facing is Face.TOP else mount.facing.value, _effect(weapon)]
        details += [f"link {mount.link}"] * bool(mount.link)
        details += [f"computer +{mount.computer}"] * bool(mount.computer)
        return self._row(
            weapon.name,
            " · ".join(details),
            DP=(f"mount.{n}", weapon.dp),
            Shots=(f"ammo.{n}", weapon.shots or 0),
        )

    def _crew(self, n: int, crew: Crew) -> Iterator[Row]:
        driving = "Driver" if self.vehicle.kind is Kind.CAR else "Cyclist"
        bonuses = {
            driving: crew.driving,
            "Gunner": crew.gunner,
            "Handgunner": crew.handgunner,
            "computer": crew.computer,
        }
        yield self._row(
            crew.role,
            " · ".join(f"{name} +{bonus}" for name, bonus in bonuses.items() if bonus),
            DP=(f"crew.{n}", _PERSON_DP),
            Armor=(f"body_armor.{n}", crew.body_armor),
        )
        for m, carried in enumerate(crew.carried):
            weapon, clips = carried.weapon, carried.spare_clips
            detail = f"{crew.role}'s · {_effect(weapon)}" + f" · spare clips: {clips}" * bool(clips)
            yield self._row(weapon.name, detail, Shots=(f"hand.{n}.{m}", weapon.shots or 0))

    def _row(self, name: str, detail: str, **gauges: tuple[str, int]) -> Row:
        return Row(name, detail, {label: self._gauge(*g) for label, g in gauges.items() if g[1]})

    def _gauge(self, key: str, full: int) -> Gauge:
        return Gauge(key, full, self._left.get(key, full))


def _effect(weapon: Weapon) -> str:
    if weapon.drops:
        return f"drops {weapon.drops}"
    damage = [f"{weapon.dice}d"] * bool(weapon.dice) + [str(weapon.plus)] * bool(weapon.plus)
    return f"hits on {weapon.to_hit} for {'+'.join(damage)}"
