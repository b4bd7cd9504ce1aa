"""A vehicle in the arena, of any kind, as a set of named figures.

| Figure | Holds |
|---|---|
| `armor.FACE`, `plant`, `mount.N`, `tire.N`, `guard.N`, `crew.N`, `body_armor.N` | DP left |
| `ammo.N`, `hand.CREW.N`, `clips.CREW.N` | Shots, and spare clips |
| `speed`, `reverse`, `status`, `reflex`, `hc_lost`, `driver` | Driving |
| `crash`, `spinning`, `rolling`, `quarters`, `wrecked` | The crash to come, and those under way |
| `burning`, `flame.TURNS`, `painted` | Fire, fire modifiers by turns left, and paint |
| `started`, `left`, `exited`, `began_at`, `moved`, `exploded` | How it stands |
| `afoot.N`, `automatic.N` | Crew who got out, and weapons on automatic |
| `lost.HALF`, `dead.N` | The losses that have had their play |
| `blame.WHAT`, `aimed.N`, `sustained.N` | Another car's seat, and turns of sustained fire |
| `armor.HALF.FACE`, `fifth_wheel`, `legs`, `unhitched`, `legs_down`, `crash_owed` | A rig's |
| `limpet.CREW.N.*` | A mine that this crew has placed: when it is `due`, and where |
| `bulldoze.*`, `level_lost` | The vehicle that it is pushing, and levels that the referee took |
| `hit_points`, `item.N` | A gamebook car's, with the boxes that are not marked |
| `remote`, `open_top`, `rider`, `riding`, `skill_lent` | An extra's crew, and a duellist in one |
| `phase.*`, `turn.*` | Whatever is forgotten when the phase or the turn ends |

In `aimed.N`, `sustained.N` and `turn.fired.N`, a hand weapon's N is `CREW.N`.
The names are stored in events, so they never change. A figure that is absent is 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules_engine.arena.tables import WORST_STATUS, damage_modifier, tables
from rules_engine.scenarios.staging import Feature
from rules_engine.variants.rules import Rules
from rules_engine.vehicles.vehicle import (
    Face,
    Gamebook,
    Item,
    Kind,
    Mount,
    Section,
    Vehicle,
    armor_figure,
)
from rules_engine.vehicles.weapons import Weapon

UNHURT, CONSCIOUS = 3, 2


def whole(vehicle: Vehicle) -> dict[str, int]:
    """The figures of a vehicle that is undamaged and fully loaded."""
    figures = vehicle.faces | {"plant": vehicle.plant_dp}
    if vehicle.fifth_wheel:
        figures["fifth_wheel"] = vehicle.fifth_wheel
    if vehicle.trailer:
        figures["legs"] = vehicle.trailer.legs
    if book := vehicle.gamebook:
        figures["hit_points"] = book.hit_points
        figures |= {f"item.{n}": item.boxes for n, item in enumerate(book.items)}
    for n, mount in enumerate(vehicle.mounts):
        figures[f"mount.{n}"] = mount.weapon.dp
        if mount.weapon.shots is not None:
            figures[f"ammo.{n}"] = mount.weapon.shots
    for n, tire in enumerate(vehicle.tires):
        figures |= {f"tire.{n}": tire.dp, f"guard.{n}": tire.guard}
    for n, crew in enumerate(vehicle.crew):
        figures |= {f"crew.{n}": UNHURT, f"body_armor.{n}": crew.body_armor}
        for k, carried in enumerate(crew.carried):
            figures[f"hand.{n}.{k}"] = carried.weapon.shots or 0
            figures[f"clips.{n}.{k}"] = carried.spare_clips
    return figures


@dataclass
class Thing:
    """Something that a scenario has put in the arena. Its figures are `dp`, and the scenario's."""

    feature: Feature
    figures: dict[str, int]

    def __getitem__(self, figure: str) -> int:
        return self.figures.get(figure, 0)

    @property
    def who(self) -> str:
        return self.feature.id

    @property
    def name(self) -> str:
        return self.feature.name


@dataclass
class Car:
    """`seat` counts from 1, in the order fielded, so that a figure can stand for a car."""

    who: str
    seat: int
    vehicle: Vehicle
    figures: dict[str, int]
    rules: Rules
    # What it is, if it is no duellist's.
    extra: Feature | None = None

    def __getitem__(self, figure: str) -> int:
        return self.figures.get(figure, 0)

    def copy(self) -> "Car":
        return type(self)(
            self.who, self.seat, self.vehicle, dict(self.figures), self.rules, self.extra
        )

    @property
    def in_arena(self) -> bool:
        return bool(self["started"] and not self["left"])

    @property
    def is_car(self) -> bool:
        return self.vehicle.kind not in (Kind.CYCLE, Kind.TRIKE)

    @property
    def towing(self) -> bool:
        return bool(self.vehicle.trailer) and not self["unhitched"]

    def dropped(self, section: Section) -> bool:
        """Whether that is part of a trailer which stands apart from its tractor."""
        return bool(section and self["unhitched"])

    def armored(self, section: Section, face: Face) -> bool:
        """Whether a face is unbreached. If that section has no such face, all like it must be."""
        faces, figure = self.vehicle.faces, armor_figure(section, face)
        like = [figure] if figure in faces else [f for f in faces if f.endswith(f".{face}")]
        return bool(like) and all(self[one] for one in like)

    @property
    def dm(self) -> Fraction:
        trailer = self.vehicle.trailer
        return damage_modifier(
            self.vehicle.weight + (trailer.weight * self.towing if trailer else 0)
        )

    def conscious(self, crew: int) -> bool:
        return self[f"crew.{crew}"] >= CONSCIOUS

    def afoot(self, crew: int) -> bool:
        return bool(self[f"afoot.{crew}"])

    @property
    def aboard(self) -> list[int]:
        return [n for n in range(len(self.vehicle.crew)) if not self.afoot(n)]

    @property
    def driven(self) -> bool:
        return self.conscious(self["driver"]) and not self.afoot(self["driver"])

    def wounds(self, crew: int) -> int:
        return -2 * (self[f"crew.{crew}"] == CONSCIOUS)

    @property
    def driving_skill(self) -> int:
        """With the driver out, it goes."""
        skill = self.vehicle.crew[self["driver"]].driving
        bonus = self.rules.injury.untrained if skill is None else skill + self["skill_lent"]
        return bonus + self.wounds(self["driver"]) - self["level_lost"] if self.driven else 0

    @property
    def crash_skill(self) -> int:
        impaired = self.wounds(self["driver"]) or self.vehicle.crew[self["driver"]].driving is None
        spared = impaired and self.rules.injury.spares_crashes
        return max(0, self.driving_skill) if spared else self.driving_skill

    def hc(self, off_road: bool) -> int:
        vehicle, hc = self.vehicle, self.vehicle.hc - self["hc_lost"]
        kind = Kind.CAR if self.is_car else vehicle.kind
        if vehicle.crew[self["driver"]].driving is None and not self.rules.injury.levels:
            hc += tables().untrained[kind]
        if off_road and not vehicle.off_road_suspension:
            hc += tables().off_road[kind]
        return hc + ((vehicle.spoiler or vehicle.airdam) and self["speed"] > 60)

    def best_status(self, off_road: bool) -> int:
        """The reflex roll was the duellist's own, so a stand-in gains nothing by it."""
        own = self.driven and not self["driver"]
        reflex = (self["reflex"] >= 5) + (self["reflex"] >= 6) if own else 0
        return max(WORST_STATUS, self.hc(off_road) + reflex)

    @property
    def wheels(self) -> list[int]:
        """Those that it runs on, with or without their tires."""
        loose = self["unhitched"]
        return [n for n, tire in enumerate(self.vehicle.tires) if not (loose and tire.on_trailer)]

    @property
    def tires(self) -> list[int]:
        """Those that remain."""
        return [n for n in self.wheels if self[f"tire.{n}"]]

    @property
    def corners_lost(self) -> int:
        tires = self.vehicle.tires
        return len({tires[n].corner for n in self.wheels} - {tires[n].corner for n in self.tires})

    @property
    def crippled(self) -> bool:
        shod = len(self.tires) == len(self.vehicle.tires)
        return not shod and self.corners_lost >= (2 if self.is_car else 1)

    @property
    def tumbling(self) -> bool:
        return bool(self["spinning"] or self["rolling"])

    def working(self) -> Iterator[Mount]:
        return (mount for n, mount in enumerate(self.vehicle.mounts) if self._works(n))

    def _works(self, n: int) -> bool:
        weapon = self.vehicle.mounts[n].weapon
        fed = self["plant"] if weapon.laser else self[f"ammo.{n}"] or not weapon.shots
        return bool(self[f"mount.{n}"] and fed)

    def automatics_due(self) -> Iterator[tuple[int, Weapon]]:
        """The mounts on automatic that can fire, and have not this turn."""
        for n, mount in enumerate(self.vehicle.mounts):
            idle = self[f"automatic.{n}"] and not self[f"turn.fired.{n}"]
            if idle and self._works(n) and not self["exploded"]:
                yield n, mount.weapon

    @property
    def immobile(self) -> bool:
        return bool(self.crippled or self["wrecked"] or not (self["plant"] and self.driven))

    @property
    def disarmed(self) -> bool:
        """One that never had an aimed weapon has no firepower to lose until it is stopped."""
        if all(mount.weapon.drops for mount in self.vehicle.mounts):
            return self.immobile
        manned = any(map(self.conscious, self.aboard))
        return not manned or all(mount.weapon.drops for mount in self.working())


class BookCar(Car):
    """In a gamebook duel. A person fights on until the last hit point."""

    @property
    def book(self) -> Gamebook:
        assert self.vehicle.gamebook
        return self.vehicle.gamebook

    def items(self, working: bool) -> list[Item]:
        return [one for n, one in enumerate(self.book.items) if bool(self[f"item.{n}"]) == working]

    @property
    def defense(self) -> int:
        return max(0, self.book.defense - sum(item.defense for item in self.items(working=False)))

    def conscious(self, crew: int) -> bool:
        return bool(self[f"crew.{crew}"])

    @property
    def immobile(self) -> bool:
        return not (self["hit_points"] and self.driven)

    @property
    def disarmed(self) -> bool:
        armed = any(item.to_hit for item in self.book.items)
        return self.immobile or (armed and not any(i.to_hit for i in self.items(working=True)))


Piece = Car | Thing
