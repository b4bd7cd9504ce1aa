"""Where an action is asked for, and what all prompts share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, get_args, get_type_hints

from django import forms

from rules_engine.duel.arena import actions
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.tables import tables
from rules_engine.vehicles.vehicle import Face, Section
from tournaments.duels.arena.parties import handles
from website.arena import words
from website.arena.fields import Option, Pick, each, menu

# By the heading that they are folded under. Those under none are always shown.
Groups = dict[str, dict[str, forms.Field]]


RARE = "More"
FACES = [(face.value, words.face_name(face), face) for face in Face]
SIDES = each(("left", "right"))


@dataclass
class Situation:
    """The arena, and the vehicle that acts if one does."""

    arena: Arena
    names: Mapping[str, str]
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
                name += f"'s {words.section_name(car.vehicle, section)}" * bool(car.vehicle.halves)
                yield f"{car.who}:{section}" if section else car.who, name, car, section

    def things(self, ids: Iterable[str]) -> list[Option]:
        posted = handles(self.arena)
        return [(posted[id], self.names[id], posted[id]) for id in ids]

    def breakable(self) -> list[Option]:
        return self.things(id for id, one in self.arena.things.items() if one.feature.dp)

    def anyone(self) -> list[Option]:
        return [(who, self.names[who], who) for who in self.arena.cars]

    def crew(self, able: Callable[[int], bool]) -> list[Option]:
        crew = filter(able, range(len(self.car.vehicle.crew)))
        return [(str(n), words.crew_name(self.car, n), n) for n in crew if self.car.conscious(n)]

    def aboard(self) -> list[Option]:
        return self.crew(lambda n: not self.car.crew(n).afoot)

    def walkers(self) -> list[Option]:
        return [
            (
                f"{car.who}:{n}",
                f"{self.names[car.who]}'s {words.crew_name(car, n)}",
                actions.Person(car.who, n),
            )
            for car in self.arena.present()
            for n in on_foot(car)
        ]


class Prompt(NamedTuple):
    """It is `offered` where it could mean anything. The rules still have the last word."""

    label: str
    ask: Callable[[Situation], Groups]
    offered: Callable[[Situation], object] = lambda spot: True


def on_foot(car: Car) -> list[int]:
    """An empty extra has no crew to be outside it, and a duellist who rides one is not walking."""
    crew = range(bool(car.riding_seat), 0 if car.extra else len(car.vehicle.crew))
    return [n for n in crew if car.crew(n).afoot]


def kinds(action: type) -> list[Option]:
    return each(get_args(get_type_hints(action)["kind"]))


def surface() -> Pick:
    return menu("Surface here", each(tables().surfaces), "The arena's")
