"""The bot's vehicles and moves. It knows few rules, so it also tries much that is illegal."""

from collections.abc import Callable
from decimal import Decimal
from random import Random
from typing import Any

from rules_engine.arena import actions
from rules_engine.arena.cars import Car
from rules_engine.arena.state import Arena
from rules_engine.arena.stating import statable
from rules_engine.arena.tables import tables
from rules_engine.vehicles.vehicle import Carried, Crew, Face, Kind, Mount, Tire, Vehicle
from rules_engine.vehicles.weapons import weapons

_FOUR = ("front left", "front right", "back left", "back right")
_CORNERS = {
    Kind.CAR: (_FOUR, _FOUR, (*_FOUR, *_FOUR[2:])),
    Kind.CYCLE: (("front", "back"),),
    Kind.TRIKE: (("front", *_FOUR[2:]),),
}
_OPTIONS = (
    *("metal", "fireproof", "reflective", "ram_plate", "roll_cage"),
    *("off_road_suspension", "spoiler", "airdam"),
)
_MANEUVERS = ("bend", "bend", "drift", "steep drift", "swerve", "bootlegger", "t-stop", "pivot")
_HAZARDS = (
    *("debris", "obstacle", "curb", "mines", "spikes"),
    *("flaming oil", "paint", "landing", "other"),
)
_AIMS = (*["face"] * 12, "tire", "tire", "turret", "rider", "ground", "building")
_COLLISIONS = ("head-on", "rear-end", "t-bone", "sideswipe")


def vehicle(random: Random) -> Vehicle:
    kind = random.choice((Kind.CAR, Kind.CAR, Kind.CYCLE, Kind.TRIKE))
    faces = [Face.FRONT, Face.BACK] if kind is Kind.CYCLE else [*Face]
    listed = [one.weapon for one in weapons().mounted.values()]
    guns = [random.choice([weapon for weapon in listed if not weapon.drops])]
    guns += random.choices(listed, k=random.randint(0, 3))
    options: dict[str, Any] = {option: random.random() < 0.2 for option in _OPTIONS}
    tire = random.choice((4, 6, 9, 12)), random.choice((0, 0, 5)), random.random() < 0.2
    return Vehicle(
        name="Bot",
        weight=random.randint(2_000, 9_000) if kind is Kind.CAR else random.randint(600, 3_000),
        acceleration=random.choice((5, 10, 15)),
        top_speed=5 * random.randint(16, 30),
        hc=random.randint(0, 4),
        plant_dp=random.randint(3, 12),
        armor={face: random.randint(0, 6 if options["metal"] else 30) for face in faces},
        tires=tuple(Tire(corner, *tire) for corner in random.choice(_CORNERS[kind])),
        crew=tuple(_crew(random, role) for role in ("driver", "gunner")[: random.randint(1, 2)]),
        mounts=tuple(Mount(gun, random.choice(faces), random.randint(0, 1)) for gun in guns),
        kind=kind,
        side_modifier=0 if kind is Kind.CAR else -2,
        end_modifier=-1 if kind is Kind.CAR else -3,
        extinguisher=random.choice((0, 0, 3, 4)),
        interior=tuple(random.sample(("plant", "crew", "cargo"), 3)),
        **options,
    )


def _crew(random: Random, role: str) -> Crew:
    driving, gunner, handgunner = random.choices((None, 0, 0, 1, 2, 3), k=3)
    carried = random.sample([*weapons().hand.values()], random.randint(0, 2))
    return Crew(
        role,
        driving,
        gunner,
        handgunner,
        computer=random.randint(0, 2),
        body_armor=random.choice((0, 3, 6)),
        carried=tuple(Carried(one.weapon, random.randint(0, 1)) for one in carried),
    )


class Player:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._afoot: list[actions.Person] = []
        self._weights: dict[Callable[[Car, Car], actions.Action], float] = {
            **{self._fire: 45, self._speed: 14, self._maneuver: 16, self._hazard: 4},
            **{self._collision: 3, self._crew_work: 4, self._referee: 2, self._give_up: 0.6},
        }

    def action(self, arena: Arena) -> actions.Action:
        cars = arena.present()
        self._afoot = [
            actions.Person(car.who, n)
            for car in cars
            for n in range(len(car.vehicle.crew))
            if car.afoot(n)
        ]
        car = self._any([car for car in cars if not (car.immobile and car.disarmed)] * 4 + cars)
        other = self._any([other for other in cars if other is not car] or cars)
        [move] = self.random.choices([*self._weights], [*self._weights.values()])
        return move(car, other)

    def _any(self, options: Any) -> Any:
        return self.random.choice(options)

    def _one_in(self, times: int) -> bool:
        return not self.random.randrange(times)

    def _member(self, car: Car) -> int:
        return self.random.randrange(len(car.vehicle.crew))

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
            aim="pedestrian" if walkers else self._any(_AIMS),
            part=walkers[0].crew if walkers else self._any((0, 0, 1, 2)),
            range=Decimal(self._any((1, 1, 3, 6, 12, 24))) / 2,
            smoke=Decimal(self._one_in(12)),
            circumstances=(self._any([*tables().circumstances]),) * self._one_in(10),
            bystanders=self._walkers(),
        )

    def _speed(self, car: Car, other: Car) -> actions.Action:
        to = max(0, car["speed"] + self._any((5, 5, 5, 10, 10, 15, -5, -10, -15, -30, -40, -45)))
        return actions.ChangeSpeed(car.who, to, self._one_in(2) and car["speed"] < 20)

    def _maneuver(self, car: Car, other: Car) -> actions.Action:
        degrees, skid = self._any((15, 15, 30, 45, 60, 90)), self._any((*[0] * 12, 1, 2, 3, 4))
        return actions.Maneuver(car.who, self._any(_MANEUVERS), degrees, skid)

    def _hazard(self, car: Car, other: Car) -> actions.Action:
        by, feet = self._any(("", other.who)), self._any((15, 60))
        return actions.Hazard(car.who, self._any(_HAZARDS), by, self._one_in(2), feet)

    def _collision(self, car: Car, other: Car) -> actions.Action:
        ram = actions.Collide(car.who, other.who, self._any(_COLLISIONS), opposite=self._one_in(2))
        wall = actions.HitObject(car.who, self._any((3, 20, 80)), self._any((None, "left")))
        walker = actions.RunDown(car.who, self._any([None, *self._afoot]))
        return self.random.choice((ram, ram, ram, wall, walker))

    def _crew_work(self, car: Car, other: Car) -> actions.Action:
        crew, mount = self._member(car), self.random.randrange(len(car.vehicle.mounts))
        work: tuple[actions.Action, ...] = (
            actions.Automatic(car.who, mount, not car[f"automatic.{mount}"], crew),
            actions.Reload(car.who, 0, crew),
            actions.TakeWheel(self._any((car, other)).who),
            actions.Board(car.who, other.who, "Thrown off", crew),
        )
        return self.random.choice(work)

    def _referee(self, car: Car, other: Car) -> actions.Action:
        figure, values = self._any([*statable(car).items()])
        weather = self._any([*tables().surfaces]), self._any([*tables().visibility])
        caught = {car.who: self._any([*Face])}
        calls: tuple[actions.Action, ...] = (
            actions.State(car.who, {figure: self._any(values)}, by=self._any(("", other.who))),
            actions.Blast(other.who, self._any(("grenade", "explosion")), caught, self._walkers()),
            actions.SetConditions(*weather, off_road=self._one_in(4)),
            actions.SetConditions(),
        )
        return self.random.choice(calls)

    def _give_up(self, car: Car, other: Car) -> actions.Action:
        if not self._one_in(3):
            return actions.BailOut(car.who, self._member(car))
        surrender = self._one_in(2)
        return actions.Leave(car.who, surrender, other.who * surrender)
