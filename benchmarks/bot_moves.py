"""The bot's moves. It knows few rules, so it also tries much that is illegal."""

from collections.abc import Callable
from decimal import Decimal
from random import Random
from typing import Any

from rules_engine.duel.arena import actions
from rules_engine.duel.arena.by_hand import statable
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.limpets import PlaceLimpet
from rules_engine.duel.arena.skills import sheet
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.tables import tables
from rules_engine.vehicles.vehicle import SECTIONS, Face, Section

_MANEUVERS = ("bend", "bend", "drift", "steep drift", "swerve", "bootlegger", "t-stop", "pivot")
_HAZARDS = (
    "debris",
    "obstacle",
    "curb",
    "mines",
    "spikes",
    "flaming oil",
    "flame cloud",
    "paint",
    "landing",
    "other",
)
_AIMS = (*["face"] * 12, "tire", "tire", "turret", "rider", "ground", "building")
_RIG_AIMS = ("fifth wheel", "fifth wheel", "legs", "legs")
_COLLISIONS = ("head-on", "rear-end", "t-bone", "t-bone", "sideswipe")
_Weights = dict[Callable[[Car, Car], actions.Action], float]


class Player:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._afoot: list[actions.Person] = []
        self._weights: _Weights = {
            self._fire: 45,
            self._speed: 14,
            self._maneuver: 16,
            self._hazard: 4,
            self._collision: 3,
            self._crew_work: 4,
            self._referee: 2,
            self._give_up: 0.6,
            self._skill: 1.5,
            self._trucking: 4,
            self._limpet: 5,
        }
        self._book_weights: _Weights = {
            self._attack: 30,
            self._repair: 3,
            self._by_hand: 1,
            self._leave: 0.2,
        }
        self._book_weights[self._maneuver] = 1

    def action(self, arena: Arena) -> actions.Action:
        cars = arena.present()
        self._afoot = [
            actions.Person(car.who, n)
            for car in cars
            for n in range(len(car.vehicle.crew))
            if car.crew(n).afoot
        ]
        car = self._any([car for car in cars if not (car.immobile and car.disarmed)] * 4 + cars)
        other = self._any([other for other in cars if other is not car] or cars)
        if car.bulldozing.target_seat and self._one_in(8):
            return actions.BreakOff(car.who)
        weights = self._book_weights if car.vehicle.gamebook else self._weights
        [move] = self.random.choices([*weights], [*weights.values()])
        return move(car, other)

    def _any(self, options: Any) -> Any:
        return self.random.choice(options)

    def _one_in(self, times: int) -> bool:
        return not self.random.randrange(times)

    def _member(self, car: Car) -> int:
        return self.random.randrange(len(car.vehicle.crew))

    def _section(self, car: Car) -> Section:
        return self.random.choice(SECTIONS) if car.vehicle.halves or self._one_in(50) else ""

    def _walkers(self) -> tuple[actions.Person, ...]:
        return (self._any(self._afoot),) if self._afoot and self._one_in(4) else ()

    def _fire(self, car: Car, other: Car) -> actions.Action:
        mounts, walkers, by_hand = car.vehicle.mounts, self._walkers(), self._one_in(6)
        first = self.random.randrange(len(mounts))
        linked = [n for n, mount in enumerate(mounts) if mount.link] if mounts[first].link else []
        return actions.Fire(
            car.who,
            mounts=() if by_hand else tuple(linked if linked and self._one_in(2) else [first]),
            hand=self._any((0, 0, 1)) if by_hand else None,
            crew=self._member(car),
            target=walkers[0].who if walkers else other.who,
            face=self._any([*Face]),
            aim="pedestrian"
            if walkers
            else self._any(_AIMS + (_RIG_AIMS if other.vehicle.oversized else ())),
            part=walkers[0].crew
            if walkers
            else self._any((0, 0, 1, 2, len(other.vehicle.tires) - 1)),
            range=Decimal(self._any((1, 1, 3, 6, 12, 24))) / 2,
            smoke=Decimal(self._one_in(12)),
            circumstances=self._circumstances(),
            bystanders=self._walkers(),
            target_arc="back" if self._one_in(10) else None,
            section=self._section(other),
        )

    def _circumstances(self) -> tuple[str, ...]:
        circumstance = self._any([*tables().circumstances])
        return (circumstance,) if self._one_in(10) else ()

    def _speed(self, car: Car, other: Car) -> actions.Action:
        to = max(0, car.speed + self._any((5, 5, 5, 10, 10, 15, -5, -10, -15, -30, -40, -45)))
        return actions.ChangeSpeed(car.who, to, self._one_in(2) and car.speed < 20)

    def _maneuver(self, car: Car, other: Car) -> actions.Action:
        degrees, skid = self._any((15, 15, 30, 45, 60, 90)), self._any((*[0] * 12, 1, 2, 3, 4))
        way = self._any(("left", "right"))
        return actions.Maneuver(car.who, self._any(_MANEUVERS), degrees, skid, direction=way)

    def _hazard(self, car: Car, other: Car) -> actions.Action:
        by, feet = self._any(("", other.who)), self._any((15, 60))
        kind, burns = self._any(_HAZARDS), self.random.randint(0, 12)
        return actions.Hazard(
            car.who, kind, by, self._one_in(2), feet, damage=burns, face=self._any([*Face])
        )

    def _collision(self, car: Car, other: Car) -> actions.Action:
        struck = self._any(("centre", "centre", "front", "rear"))
        quarters, degrees = self.random.randint(0, 4), self._any((0, 15, 40, 50, 60, 90))
        ram = actions.Collide(
            car.who,
            other.who,
            self._any(_COLLISIONS),
            opposite=self._one_in(2),
            struck=struck,
            inches=Decimal(quarters if struck == "centre" else 0) / 4,
            degrees=0 if struck == "centre" else degrees,
            section=self._section(other),
        )
        wall = actions.HitObject(car.who, self._any((3, 20, 80)), self._any((None, "left")))
        walker = actions.RunDown(car.who, self._any([None, *self._afoot]))
        return self.random.choice((ram, ram, ram, wall, walker))

    def _crew_work(self, car: Car, other: Car) -> actions.Action:
        crew, mount = self._member(car), self.random.randrange(len(car.vehicle.mounts))
        work: tuple[actions.Action, ...] = (
            actions.Automatic(car.who, mount, not car.mount(mount).automatic, crew),
            actions.Reload(car.who, 0, crew),
            actions.TakeWheel(self._any((car, other)).who),
            actions.Board(car.who, other.who, "Thrown off", crew),
        )
        return self.random.choice(work)

    def _referee(self, car: Car, other: Car) -> actions.Action:
        weather = self._any([*tables().surfaces]), self._any([*tables().visibility])
        caught = {car.who: self._any([*Face])}
        calls: tuple[actions.Action, ...] = (
            self._by_hand(car, other),
            actions.Blast(other.who, self._any(("grenade", "explosion")), caught, self._walkers()),
            actions.SetConditions(*weather, off_road=self._one_in(4)),
            actions.SetConditions(),
        )
        return self.random.choice(calls)

    def _give_up(self, car: Car, other: Car) -> actions.Action:
        if not self._one_in(3):
            return actions.BailOut(car.who, self._member(car))
        return self._leave(car, other)

    def _by_hand(self, car: Car, other: Car) -> actions.Action:
        slot, values = self._any([*statable(car).items()])
        return actions.State(car.who, {slot.name: self._any(values)}, by=self._any(("", other.who)))

    def _skill(self, car: Car, other: Car) -> actions.Action:
        skill, crew = self._any([*sheet(car, 0)]), self._member(car)
        rival = actions.Attempt(other.who, skill) if self._one_in(2) else None
        return actions.SkillRoll(car.who, skill, crew, self.random.randint(-4, 4), against=rival)

    def _trucking(self, car: Car, other: Car) -> actions.Action:
        if car.crash_owed:
            crash = Car.next_crash.at()
            return actions.State(car.who, {crash.name: self._any(statable(car)[crash])})
        if car.dm >= 4 * other.dm and self._one_in(2):
            # Weight makes a bulldozer, which chance alone seldom arranges.
            return actions.Collide(car.who, other.who, "t-bone", inches=Decimal("0.5"))
        if self._one_in(5):
            return actions.BreakOff(car.who)
        return actions.Hitch(car.who, self._one_in(2), not self._one_in(3))

    def _limpet(self, car: Car, other: Car) -> actions.Action:
        kit = [one.weapon.sticks for one in car.vehicle.crew[0].carried]
        if any(kit) and not car.crew(0).afoot and car.speed <= 20:
            return actions.BailOut(car.who)
        one = self._any(
            [actions.Person(car.who)] if any(kit) else self._afoot or [actions.Person(car.who)]
        )
        return PlaceLimpet(
            one.who,
            delay=self._any((0, 1, 2, 900)),
            crew=one.crew,
            hand=self._any((0, 0, 1)),
            target=self._any((other.who, other.who, "")),
            face=self._any([*Face]),
            section=self._section(other),
            port=self._any((None, None, 0, 1)),
        )

    def _attack(self, car: Car, other: Car) -> actions.Action:
        at, part = self._any(("car", "car", "car", "item", "item", "person")), self._any(range(4))
        return actions.Attack(car.who, other.who, self._any((0, 0, 1)), at, part)

    def _repair(self, car: Car, other: Car) -> actions.Action:
        return actions.Repair(car.who, self._any(range(4)))

    def _leave(self, car: Car, other: Car) -> actions.Action:
        surrender = self._one_in(2)
        return actions.Leave(car.who, surrender, other.who if surrender else "")
