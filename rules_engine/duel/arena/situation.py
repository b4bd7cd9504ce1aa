"""Where an action is asked for, and what there is to choose from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rules_engine.duel.arena import actions, words
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.scene import ArenaHooks
from rules_engine.duel.arena.state import Arena
from rules_engine.vehicles.vehicle import Section
from rules_engine.vehicles.weapons import Weapon

# What is posted, what is shown, and what the action is given.
Option = tuple[str, str, Any]


class CombinedChoice(dict[str, Any]):
    """An option that fills several of an action's fields."""


@dataclass
class Situation:
    """The arena, and the vehicle that acts if one does."""

    arena: Arena
    scenario: ArenaHooks
    names: Mapping[str, str]
    # What a form posts for each thing, by its id.
    handles: Mapping[str, str]
    who: str = ""

    @property
    def car(self) -> Car:
        return self.arena.cars[self.who]

    @property
    def others(self) -> list[Car]:
        """Those that have been killed come last, and extras after them."""
        others = (car for car in self.arena.present() if car.who != self.who)
        return sorted(
            others,
            key=lambda car: (bool(car.extra), car.mobility_credited and car.firepower_credited),
        )

    def rivals(self) -> list[Option]:
        return [(car.who, self.names[car.who], car.who) for car in self.others]

    def bodies(self) -> Iterator[tuple[str, str, Car, Section]]:
        """Each other vehicle with a key and a name, by its sections if it has halves."""
        for car in self.others:
            for section in words.sections(car.vehicle):
                name = self.names[car.who]
                if car.vehicle.halves:
                    name += f"'s {words.section_name(car.vehicle, section)}"
                yield f"{car.who}:{section}" if section else car.who, name, car, section

    def things(self, ids: Iterable[str]) -> list[Option]:
        return [(self.handles[id], self.names[id], self.handles[id]) for id in ids]

    def breakable(self) -> list[Option]:
        return self.things(id for id, one in self.arena.things.items() if one.feature.dp)

    def anyone(self) -> list[Option]:
        return [(who, self.names[who], who) for who in self.arena.cars]

    def crew(self, able: Callable[[int], bool]) -> list[Option]:
        crew = filter(able, range(len(self.car.vehicle.crew)))
        return [(str(n), words.crew_name(self.car, n), n) for n in crew if self.car.conscious(n)]

    def aboard(self) -> list[Option]:
        return self.crew(lambda n: not self.car.crew(n).afoot)

    def walking(self) -> list[Option]:
        return self.crew(lambda n: n in on_foot(self.car))

    def carried(self, fits: Callable[[int, int, Weapon], object]) -> list[Option]:
        """The hand weapons that fit, each given as its `crew`, its `hand` and its figures."""
        return [
            (
                f"{crew}:{hand}",
                words.hand_name(self.car, crew, hand),
                CombinedChoice(crew=crew, hand=hand),
            )
            for crew, member in enumerate(self.car.vehicle.crew)
            for hand, one in enumerate(member.carried)
            if fits(crew, hand, one.weapon)
        ]

    def pedestrians(self) -> list[Option]:
        """Of every vehicle."""
        return [
            (
                f"{car.who}:{n}",
                f"{self.names[car.who]}'s {words.crew_name(car, n)}",
                actions.Person(car.who, n),
            )
            for car in self.arena.present()
            for n in on_foot(car)
        ]


def on_foot(car: Car) -> list[int]:
    """An empty extra has no crew to be outside it, and a duellist who rides one is not walking."""
    if car.extra:
        return []
    crew = range(1 if car.riding_seat else 0, len(car.vehicle.crew))
    return [n for n in crew if car.crew(n).afoot]
