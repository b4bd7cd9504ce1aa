"""A vehicle in the arena, with what follows from its state, and a scenario's things."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules_engine.core.event import Value
from rules_engine.duel.arena.car_state import CONSCIOUS, CarState, HandWeaponState, WeaponState
from rules_engine.duel.arena.stored_figures import Count, Piece
from rules_engine.duel.staging import Feature
from rules_engine.duel.tables import WORST_STATUS, damage_modifier, tables
from rules_engine.duel.variants.rules import Rules
from rules_engine.vehicles.accessories import accessories_on
from rules_engine.vehicles.vehicle import (
    Face,
    GamebookFigures,
    Item,
    Mount,
    Section,
    Vehicle,
    VehicleKind,
)
from rules_engine.vehicles.weapons import Weapon


@dataclass
class Thing(Piece):
    """Something that a scenario has put in the arena."""

    feature: Feature
    dp = Count("dp")

    def copy(self) -> "Thing":
        return Thing(self.who, dict(self.figures), self.feature)

    @property
    def name(self) -> str:
        return self.feature.name


@dataclass
class Car(CarState):
    """`seat` counts from 1, in the order fielded, so that a figure can stand for a car."""

    seat: int
    vehicle: Vehicle
    rules: Rules
    # What it is, if it is no duellist's.
    extra: Feature | None = None

    def copy(self) -> "Car":
        return type(self)(
            self.who, dict(self.figures), self.seat, self.vehicle, self.rules, self.extra
        )

    @property
    def in_arena(self) -> bool:
        return self.started and not self.has_left

    @property
    def is_car(self) -> bool:
        return self.vehicle.kind not in (VehicleKind.CYCLE, VehicleKind.TRIKE)

    @property
    def towing(self) -> bool:
        return bool(self.vehicle.trailer) and not self.unhitched

    def dropped(self, section: Section) -> bool:
        """Whether that is part of a trailer which stands apart from its tractor."""
        return bool(section and self.unhitched)

    def armored(self, section: Section, face: Face) -> bool:
        """Whether a face is unbreached. If that section has no such face, all like it must be."""
        faces = self.vehicle.faces
        like = [section] if (section, face) in faces else [s for s, f in faces if f == face]
        return bool(like) and all(self.armor(face, one).dp for one in like)

    @property
    def dm(self) -> Fraction:
        trailer = self.vehicle.trailer
        return damage_modifier(
            self.vehicle.weight + (trailer.weight if trailer and self.towing else 0)
        )

    def conscious(self, crew: int) -> bool:
        return self.crew(crew).dp >= CONSCIOUS

    @property
    def aboard(self) -> list[int]:
        return [n for n in range(len(self.vehicle.crew)) if not self.crew(n).afoot]

    @property
    def driven(self) -> bool:
        return self.conscious(self.driver) and not self.crew(self.driver).afoot

    def wounds(self, crew: int) -> int:
        return -2 if self.crew(crew).dp == CONSCIOUS else 0

    @property
    def driving_skill(self) -> int:
        """With the driver out, it goes."""
        skill = self.vehicle.crew[self.driver].driving
        bonus = self.rules.injury.untrained if skill is None else skill + self.skill_lent
        return bonus + self.wounds(self.driver) - self.levels_lost if self.driven else 0

    @property
    def crash_skill(self) -> int:
        impaired = self.wounds(self.driver) or self.vehicle.crew[self.driver].driving is None
        spared = impaired and self.rules.injury.spares_crashes
        return max(0, self.driving_skill) if spared else self.driving_skill

    def hc(self, off_road: bool) -> int:
        vehicle, hc = self.vehicle, self.vehicle.hc - self.hc_lost
        kind = VehicleKind.CAR if self.is_car else vehicle.kind
        if vehicle.crew[self.driver].driving is None and not self.rules.injury.levels:
            hc += tables().untrained[kind]
        if off_road and not vehicle.off_road_suspension:
            hc += tables().off_road[kind]
        return hc + sum(one.hc_bonus(vehicle, self.speed) for one in accessories_on(vehicle))

    def best_status(self, off_road: bool) -> int:
        """The reflex roll was the duellist's own, so a stand-in gains nothing by it."""
        own = self.driven and not self.driver
        reflex = 0
        if own and self.reflex >= 5:
            reflex = 2 if self.reflex >= 6 else 1
        return max(WORST_STATUS, self.hc(off_road) + reflex)

    @property
    def wheels(self) -> list[int]:
        """Those that it runs on, with or without their tires."""
        loose = self.unhitched
        return [n for n, tire in enumerate(self.vehicle.tires) if not (loose and tire.on_trailer)]

    @property
    def tires(self) -> list[int]:
        """Those that remain."""
        return [n for n in self.wheels if self.tire(n).dp]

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
        return self.spinning or self.rolling

    def working(self) -> Iterator[Mount]:
        return (mount for n, mount in enumerate(self.vehicle.mounts) if self._works(n))

    def _works(self, n: int) -> bool:
        weapon = self.vehicle.mounts[n].weapon
        fed = self.plant.dp if weapon.laser else self.mount(n).ammo or not weapon.shots
        return bool(self.mount(n).dp and fed)

    def automatics_due(self) -> Iterator[tuple[int, Weapon]]:
        """The mounts on automatic that can fire, and have not this turn."""
        for n, mount in enumerate(self.vehicle.mounts):
            idle = self.mount(n).automatic and not self.mount(n).fired_this_turn
            if idle and self._works(n) and not self.exploded:
                yield n, mount.weapon

    def hand_weapons(self) -> Iterator[HandWeaponState]:
        for n, crew in enumerate(self.vehicle.crew):
            for k in range(len(crew.carried)):
                yield self.crew(n).weapon(k)

    def weapons(self) -> Iterator[WeaponState]:
        yield from map(self.mount, range(len(self.vehicle.mounts)))
        yield from self.hand_weapons()

    @property
    def immobile(self) -> bool:
        return bool(self.crippled or self.wrecked or not (self.plant.dp and self.driven))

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
    def book(self) -> GamebookFigures:
        assert self.vehicle.gamebook
        return self.vehicle.gamebook

    def items(self, working: bool) -> list[Item]:
        return [one for n, one in enumerate(self.book.items) if bool(self.item(n).dp) == working]

    @property
    def defense(self) -> int:
        return max(0, self.book.defense - sum(item.defense for item in self.items(working=False)))

    def conscious(self, crew: int) -> bool:
        return bool(self.crew(crew).dp)

    @property
    def immobile(self) -> bool:
        return not (self.hit_points.dp and self.driven)

    @property
    def disarmed(self) -> bool:
        armed = any(item.to_hit for item in self.book.items)
        return self.immobile or (armed and not any(i.to_hit for i in self.items(working=True)))


class Extra(Value, frozen=True):
    """A vehicle that is nobody's. `figures` are those in which it differs from a new one."""

    feature: Feature
    vehicle: Vehicle
    figures: dict[str, int]
