"""A design while it is being read. Its parts come in any order, so they are joined at the end."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.vehicles.accessories import ACCESSORIES, with_accessories
from rules_engine.vehicles.design import (
    CORNERS,
    FACES,
    CrewPosition,
    Design,
    Gun,
    Printed,
    Tires,
    Unknown,
)
from rules_engine.vehicles.fittings import FITTINGS
from rules_engine.vehicles.gear import GEAR, gear_at
from rules_engine.vehicles.parts import parts
from rules_engine.vehicles.totals import spaces_facing
from rules_engine.vehicles.vehicle import Face, VehicleKind
from rules_engine.vehicles.weapons import Weapon, weapons


def unclear(message: str) -> Refused:
    return Refused(message, "text")


@dataclass
class Wish:
    """Something for a seat or a gun. `whose` are their positions, if it was written beside them."""

    item: str
    count: int | None
    whose: list[int]
    named: str = ""
    each: bool = False


@dataclass
class DraftDesign:
    chosen: dict[str, Any] = field(default_factory=dict)
    tires: list[tuple[str, Tires]] = field(default_factory=list)
    seats: list[CrewPosition] = field(default_factory=list)
    guns: list[Gun] = field(default_factory=list)
    links: list[tuple[int, ...]] = field(default_factory=list)
    # What each link of its own is said to join, and how it was written.
    joins: list[tuple[list[str], str]] = field(default_factory=list)
    gear: list[Wish] = field(default_factory=list)
    fittings: list[Wish] = field(default_factory=list)
    guards: list[tuple[int | None, int, str]] = field(default_factory=list)
    accessories: list[str] = field(default_factory=list)
    unknown: list[Unknown] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The phrase in hand as it was written, and the seats and guns earlier in its clause.
    written: str = ""
    beside_seats: list[int] = field(default_factory=list)
    beside_guns: list[int] = field(default_factory=list)
    # The guns just before, in this clause, that had no facing, by the note that says so.
    unfaced: dict[str, list[int]] = field(default_factory=dict)
    # The guns of the last phrase that had any, in whichever clause.
    last_guns: list[int] = field(default_factory=list)
    # As in “driver and gunner with body armor”, which may be meant for both.
    bare_seat_before: bool = False

    def choose(self, what: str, value: Any) -> None:
        if self.chosen.setdefault(what, value) != value:
            said = what.replace("_", " ")
            raise unclear(
                f"“{self.written}” gives the {said} a second time. Give one design, once."
            )

    def assume(self, what: str, value: str) -> str:
        if what not in self.chosen:
            self.notes.append(f"No {what} is given, so it is taken as {value}.")
        return str(self.chosen.get(what, value))

    def finish(self, model: str) -> Design:
        if "body" not in self.chosen:
            message = (
                "No body is given, such as compact, luxury, van, medium cycle or light trike. "
                "A dash goes between the name and the body."
            )
            if unread := ", ".join(f"“{part.written}”" for part in self.unknown[:3]):
                message += f" Not understood: {unread}."
            raise unclear(message)
        kind = parts().bodies[self.chosen["body"]].kind
        counted = [name for name in self.accessories if not ACCESSORIES[name].phrase]
        sorts = self.guns, self.seats, self.unknown, counted, self.tires
        if max(len(sort) for sort in sorts) > limits.DESIGN_PARTS:
            raise unclear(f"A design can have {limits.DESIGN_PARTS} parts of one sort.")
        front_guards, back_guards = self._guards(kind)
        figures: dict[str, Decimal] = {
            name: self.chosen[name] for name in Printed.__struct_fields__ if name in self.chosen
        }
        design = Design(
            model=model,
            body=self.chosen["body"],
            chassis=self.assume("chassis", "standard")
            if kind is VehicleKind.CAR
            else self.chosen.get("chassis", "standard"),
            suspension=self.assume("suspension", "light"),
            plant=self._plant(kind),
            tires=self._tires(kind),
            seats=self._seats(),
            guns=self._guns(),
            links=self._links(),
            turret=self.chosen.get("turret")
            or min(3, math.ceil(spaces_facing(self.guns, Face.TOP))),
            armor=self._armor(kind),
            armor_kind=self.chosen.get("kind of armor", "plastic"),
            front_guards=front_guards,
            back_guards=back_guards,
            unknown=tuple(self.unknown),
            printed=Printed(**figures),
        )
        return with_accessories(design, self.accessories)

    def _plant(self, kind: VehicleKind) -> str:
        plant: str = self.chosen.get("power plant", "")
        if kind is VehicleKind.CAR or f"{plant} cycle" not in parts().plants:
            return plant
        if (kind, plant) == (VehicleKind.TRIKE, "super"):
            self.notes.append("The power plant is taken as a super cycle one, not a super trike.")
        return f"{plant} cycle"

    def _tires(self, kind: VehicleKind) -> tuple[Tires, ...]:
        corners = CORNERS[kind]
        if not self.tires:
            self.notes.append("No tires are given, so they are taken as standard.")
            return (Tires(len(corners)),)
        return tuple(
            replace(tires, count=tires.count or sum(one.startswith(end) for one in corners))
            for end, tires in sorted(
                self.tires, key=lambda one: ("front", "", "back").index(one[0])
            )
        )

    def _seats(self) -> tuple[CrewPosition, ...]:
        seats = self.seats
        if not any(seat.role == "driver" for seat in seats):
            self.notes.append("No driver is listed, so one is added.")
            seats.append(CrewPosition("driver"))
        order = sorted(range(len(seats)), key=lambda n: list(parts().seats).index(seats[n].role))
        for wish in self.gear:
            for n in self._wearers(wish, order):
                seats[n] = replace(seats[n], gear=(*seats[n].gear, wish.item))
                if len(seats[n].gear) > limits.DESIGN_PARTS:
                    raise unclear(f"One of the crew can have {limits.DESIGN_PARTS} things.")
        return tuple(seats[n] for n in order)

    def _wearers(self, wish: Wish, order: list[int]) -> list[int]:
        """One position for each that there is of the thing."""
        count, seats = wish.count or 1, self.seats
        gear = GEAR.get(wish.item)
        slot, built_in = (gear.slot, gear.built_in) if gear else ("", False)
        able = [n for n in order if not built_in or seats[n].role != "passenger"]
        whose = (
            [n for n in order if seats[n].role in wish.named.split()] if wish.named else wish.whose
        )
        if wish.named and not whose:
            raise unclear(f"There is no {wish.named} to have the {wish.item}.")
        if wish.each or len(whose) > 1:
            whose = able if wish.each and not wish.named else whose
            return whose * (1 if slot else count)
        if whose:
            return whose * count
        if slot:
            free = [n for n in able if all(worn.slot != slot for worn in gear_at(seats[n]))]
            whose = (free + able[:1] * count)[:count]
        if len(able) > len(set(whose := whose or able[:1] * count)) == 1:
            self.notes.append(f"The {wish.item} is taken to be the {seats[whose[0]].role}'s.")
        return whose

    def _guns(self) -> tuple[Gun, ...]:
        guns = self.guns
        for wish in self.fittings:
            whose = self._called(wish.named.split()) if wish.named else wish.whose
            if not (whose or wish.named):
                whose = [n for n, gun in enumerate(guns) if FITTINGS[wish.item].suits(_weapon(gun))]
                if len({guns[n].weapon for n in whose}) > 1 and not wish.each:
                    whose = []
            if not whose:
                raise unclear(f"Say which weapon has the {wish.item}: “{wish.item} for MG”.")
            for turn in range((wish.count or 1) * (len(whose) if wish.each else 1)):
                gun = guns[n := whose[turn % len(whose)]]
                guns[n] = replace(gun, fittings=tuple(sorted((*gun.fittings, wish.item))))
                if len(gun.fittings) >= limits.DESIGN_COUNT:
                    raise unclear(f"A weapon can have {limits.DESIGN_COUNT} fittings.")
        return tuple(guns)

    def _links(self) -> tuple[tuple[int, ...], ...]:
        for words, written in self.joins:
            if words == ["spare"]:
                joined = []
            elif not words:
                joined = self._natural_link()
            elif len(joined := self._called(words)) < 2:
                raise unclear(f"“{written}” does not name two of the design's weapons.")
            self.links.append(tuple(joined))
        if len(self.links) > limits.DESIGN_PARTS:
            raise unclear(f"A design can have {limits.DESIGN_PARTS} links.")
        return tuple(sorted(self.links))

    def _natural_link(self) -> list[int]:
        free = [n for n in range(len(self.guns)) if not any(n in link for link in self.links)]
        twins = [n for n in free if self.guns.count(self.guns[n]) > 1]
        if len({self.guns[n] for n in twins}) == 1 and len(twins) > 1:
            return twins
        if len(free) == 2:
            return free
        self.notes.append("A link does not say what it joins, so it is paid for and joins nothing.")
        return []

    def _called(self, words: list[str]) -> list[int]:
        """The guns that words such as `MG front`, `3 OJ`, `weapon` or `#2` stand for."""
        found: set[int] = set()
        facings = {word for word in words if word in FACES}
        count = next((int(word) for word in words if word.isdecimal()), 0)
        for word in words:
            if word[0] == "#":
                found.update(n for n in range(len(self.guns)) if word == f"#{n + 1}")
            elif word == "*":
                found.update(range(len(self.guns)))
            elif listed := weapons().mounted.get(word):
                same = [n for n, gun in enumerate(self.guns) if gun.weapon == word]
                # “All three oil jets” takes in the flaming ones.
                akin = [
                    n for n, gun in enumerate(self.guns) if listed.weapon.name in _weapon(gun).name
                ]
                found.update(akin if not same or len(same) < count else same)
        return sorted(n for n in found if not facings or self.guns[n].facing in facings)

    def _armor(self, kind: VehicleKind) -> dict[Face, int]:
        due = (Face.FRONT, Face.BACK) if kind is VehicleKind.CYCLE else FACES
        if missing := [face for face in due if f"{face} armor" not in self.chosen]:
            self.notes.append(f"No armor is given for: {', '.join(missing)}.")
        armor = {face: points for face in FACES if (points := self.chosen.get(f"{face} armor"))}
        total, placed = self.chosen.get("total armor"), sum(armor.values())
        if total and not placed:
            raise unclear(f"Say where the {total} points of armor are, as “F30, R20, L20, B25”.")
        if total not in (None, placed):
            self.notes.append(f"The armor is said to total {total}, but its sides have {placed}.")
        return armor

    def _guards(self, kind: VehicleKind) -> tuple[int, int]:
        for count, points, end in self.guards:
            at = {e: sum(one.startswith(e) for one in CORNERS[kind]) for e in ("front", "back", "")}
            self.written = f"{points}-point wheelguards"
            if not end and count == at["back"]:
                end = "front" if "back wheelguards" in self.chosen else "back"
                self.notes.append(f"The {self.written} are taken to be at the {end}.")
            if count not in (None, at[end]):
                raise unclear(f"Wheelguards cover the front, the back or both. {count} do not.")
            for one in [end] if end else ["front", "back"]:
                self.choose(f"{one} wheelguards", points)
        return self.chosen.get("front wheelguards", 0), self.chosen.get("back wheelguards", 0)


def _weapon(gun: Gun) -> Weapon:
    return weapons().mounted[gun.weapon].weapon
