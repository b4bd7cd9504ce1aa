"""Whether a design is legal, and where its printed figures are not the computed ones."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import asdict

from rules_engine.core.divisions import division_label, division_title
from rules_engine.core.figures import dollars, plain
from rules_engine.vehicles.accessories import accessories_in
from rules_engine.vehicles.car_limits import NO_LIMITS, CarLimits, weapon_names
from rules_engine.vehicles.design import CORNERS, FACES, Design
from rules_engine.vehicles.fittings import fittings_of
from rules_engine.vehicles.gear import GEAR, SPARE_CLIP, gear_at
from rules_engine.vehicles.totals import (
    DesignTotals,
    carried_by,
    figures_of,
    plant_of,
    spaces_facing,
)
from rules_engine.vehicles.vehicle import Face, VehicleKind
from rules_engine.vehicles.weapons import weapons

_GUARD_POINTS = 10
_CARRIED_BULK = 6


class Misprint(NamedTuple):
    figure: str
    printed: Decimal
    computed: Decimal


def budget_of(division: str) -> int | None:
    """A division that is not a number, such as Unlimited, has none."""
    label = division_label(division).replace(",", ".")
    return int(Decimal(label) * 1000) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", label) else None


def differences(design: Design) -> list[Misprint]:
    """A price may be printed with the crew's gear or without it."""
    figures = figures_of(design)
    return [
        Misprint(name, printed, Decimal(getattr(figures, name)))
        for name, printed in asdict(design.printed).items()
        if printed not in (None, getattr(figures, name))
        and (name, printed) != ("cost", figures.total_cost)
    ]


def problems(design: Design, division: str = "", limits: CarLimits = NO_LIMITS) -> list[str]:
    figures = figures_of(design)
    return [
        *immobility(design, figures),
        *_capacity(design, figures),
        *_running_gear(design),
        *_weapons(design),
        *_armor(design),
        *_accessories(design),
        *_wheelguards(design),
        *_crew(design),
        *_budget(figures, division, limits),
        *_event(design, limits),
    ]


def immobility(design: Design, figures: DesignTotals) -> Iterator[str]:
    """What keeps a design out of a duel, whatever a referee allows."""
    for part in design.unknown:
        if not part.figured:
            yield f"“{part.written}” is not in the tables. Give its cost, weight and spaces."
    if not (power := plant_of(design).power):
        yield "It has no power plant. For one that the tables lack, give its PF and DP."
    elif not figures.acceleration:
        yield f"It cannot move: {power:,} power factors pull at most {3 * power:,} lb."


def _capacity(design: Design, figures: DesignTotals) -> Iterator[str]:
    if (over := figures.weight - figures.max_load) > 0:
        yield f"It weighs {figures.weight:,} lb: {over:,} over its load of {figures.max_load:,}."
    # The tables do not say what an unknown part is, so it may be cargo.
    stowed = min(figures.cargo, sum(part.spaces or 0 for part in design.unknown))
    if figures.spaces - stowed > figures.max_spaces:
        yield f"It fills {plain(figures.spaces - stowed)} spaces, and has {figures.max_spaces}."


def _running_gear(design: Design) -> Iterator[str]:
    car, usual = design.kind is VehicleKind.CAR, len(CORNERS[design.kind])
    if design.wheels != usual and not (car and design.wheels == 6):
        allowed = f"{usual} or 6" if car else usual
        yield f"A {design.kind} has {allowed} tires, not {design.wheels}."
    if design.frame.truck and design.chassis == "extra-heavy" and design.wheels < 6:
        yield f"A {design.body} with an extra-heavy chassis needs six wheels."
    if design.kind is VehicleKind.CYCLE and design.chassis != "standard":
        yield "A cycle's chassis cannot be changed."
    if design.plant and plant_of(design).for_cycles == car:
        yield f"A {design.plant} power plant is not made for a {design.kind}."


def _weapons(design: Design) -> Iterator[str]:
    third, largest = design.frame.spaces // 3, design.frame.turret
    for face in () if design.kind is VehicleKind.CYCLE else FACES[:4]:
        if (used := spaces_facing(design.guns, face)) > third:
            yield (
                f"Weapons facing {face} fill {plain(used)} spaces. "
                f"A third of the spaces, {third}, may face one way."
            )
    if design.turret > largest:
        takes = f"at most a {largest}-space turret" if largest else "no turret"
        yield f"A {design.body} takes {takes}."
    if (used := spaces_facing(design.guns, Face.TOP)) > design.turret:
        yield f"The turret holds {design.turret} spaces, and its weapons fill {plain(used)}."
    for gun in design.guns:
        weapon = weapons().mounted[gun.weapon].weapon
        for fitting in dict.fromkeys(fittings_of(gun)):
            yield from fitting.problems(weapon)


def _armor(design: Design) -> Iterator[str]:
    if not set(design.armor) <= set(design.faces):
        yield "A cycle has armor only at the front and back."


def _accessories(design: Design) -> Iterator[str]:
    for accessory in dict.fromkeys(accessories_in(design)):
        yield from accessory.problems(design)


def _wheelguards(design: Design) -> Iterator[str]:
    if max(design.front_guards, design.back_guards) > _GUARD_POINTS:
        yield f"A wheelguard has at most {_GUARD_POINTS} points."


def _crew(design: Design) -> Iterator[str]:
    if (drivers := sum(seat.role == "driver" for seat in design.seats)) != 1:
        yield f"It has {drivers} drivers' seats, and needs one."
    for seat in design.seats:
        carried = carried_by(seat)
        bulk = sum(weapons().hand[one.weapon.name].price.bulk for one in carried)
        if bulk > _CARRIED_BULK:
            yield f"The {seat.role} carries {bulk} grenades' bulk, and can carry {_CARRIED_BULK}."
        if seat.gear.count(SPARE_CLIP.name) > sum(one.spare_clips for one in carried):
            yield f"The {seat.role} has a spare clip, with no gun listed before it."
        for slot in dict.fromkeys(gear.slot for gear in GEAR.values() if gear.slot):
            if sum(gear.slot == slot for gear in gear_at(seat)) > 1:
                yield f"The {seat.role} has more than one {slot}."


def _budget(figures: DesignTotals, division: str, limits: CarLimits) -> Iterator[str]:
    cost = figures.total_cost if limits.gear_counts else figures.cost
    if (budget := budget_of(division)) is not None and cost > budget:
        with_gear = " with the gear of its crew" if cost > figures.cost else ""
        yield (
            f"It costs {dollars(cost)}{with_gear}: "
            f"{dollars(cost - budget)} too much for {division_title(division_label(division))}."
        )


def _event(design: Design, limits: CarLimits) -> Iterator[str]:
    aboard = [seat for seat in design.seats if not seat.empty]
    crew = sum(seat.role != "passenger" for seat in aboard)
    if limits.crew and crew > limits.crew:
        yield f"It has a crew of {crew}, and this event allows {limits.crew}."
    if not limits.passengers and crew < len(aboard):
        yield "This event allows no passengers."
    if limits.cars_only and design.kind is not VehicleKind.CAR:
        yield "This event is for cars only."
    armed = {gun.weapon for gun in design.guns}.union(*(seat.gear for seat in aboard))
    yield from (
        f"This event bans the {weapon_names()[key]}." for key in limits.banned if key in armed
    )
