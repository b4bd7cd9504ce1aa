"""The arena between actions."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules_engine.duel.arena.actions import SetConditions
from rules_engine.duel.arena.car_state import whole
from rules_engine.duel.arena.cars import BookCar, Car, Extra, Thing
from rules_engine.duel.arena.outcomes import Change, Hit
from rules_engine.duel.arena.stored_figures import Piece
from rules_engine.duel.play import tick_of
from rules_engine.duel.staging import Feature, Staging
from rules_engine.duel.tables import inches
from rules_engine.duel.variants.rules import Rules, rules_of
from rules_engine.duel.variants.ruleset import CLASSIC
from rules_engine.vehicles.vehicle import Vehicle


@dataclass
class Arena:
    cars: dict[str, Car] = field(default_factory=dict)
    turn: int = 1
    phase: int = 1
    conditions: SetConditions = field(default_factory=SetConditions)
    incoming: list[Hit] = field(default_factory=list)
    rules: Rules = field(default_factory=lambda: rules_of(CLASSIC))
    staging: Staging | None = None
    things: dict[str, Thing] = field(default_factory=dict)

    def copy(self) -> "Arena":
        cars = {who: car.copy() for who, car in self.cars.items()}
        things = {id: one.copy() for id, one in self.things.items()}
        return replace(self, cars=cars, incoming=list(self.incoming), things=things)

    @property
    def names(self) -> dict[str, str]:
        """Of the things and extras."""
        extras = {who: car.extra.name for who, car in self.cars.items() if car.extra}
        return extras | {id: thing.name for id, thing in self.things.items()}

    def duellists(self) -> list[Car]:
        return [car for car in self.cars.values() if not car.extra]

    def set_stage(
        self, staging: Staging, things: Iterable[Feature], extras: Iterable[Extra]
    ) -> None:
        self.staging = staging
        self.things = {
            one.id: Thing(one.id, dict([Thing.dp.holding(one.dp)]), one) for one in things
        }
        for one in extras:
            who, figures = one.feature.id, whole(one.vehicle) | one.figures
            self.cars[who] = Car(
                who, figures, len(self.cars) + 1, one.vehicle, self.rules, one.feature
            )

    def field_vehicle(self, who: str, vehicle: Vehicle) -> None:
        seat = self.cars[who].seat if who in self.cars else len(self.cars) + 1
        shape = BookCar if vehicle.gamebook else Car
        self.cars[who] = shape(who, whole(vehicle), seat, vehicle, self.rules)

    def change(self, change: Change) -> None:
        if piece := self.cars.get(change.who) or self.things.get(change.who):
            piece.apply(change)

    def pieces(self) -> list[Piece]:
        return [*self.cars.values(), *self.things.values()]

    @property
    def tick(self) -> int:
        """The phases so far, counting this one."""
        return tick_of(self.turn, self.phase)

    def seated(self, seat: int) -> str:
        return next((who for who, car in self.cars.items() if car.seat == seat), "")

    def present(self) -> list[Car]:
        return [car for car in self.cars.values() if car.in_arena]

    def damage_due(self) -> list[Hit]:
        """A ruling can restore a hit whose target has since left."""
        return [
            hit
            for hit in self.incoming
            if hit.target in self.things or self.cars[hit.target].in_arena
        ]

    def movers(self) -> list[tuple[Car, Fraction]]:
        """Who moves this phase and how far. The faster goes first, then the better reflex roll."""
        cars = sorted(self.present(), key=lambda car: (-car.speed, -car.reflex))
        return [(car, far) for car in cars if (far := inches(car.speed, self.phase))]
