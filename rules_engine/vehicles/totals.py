"""A design's figures, worked out from the tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from msgspec import Struct

from rules_engine.vehicles.accessories import accessories_in
from rules_engine.vehicles.design import CORNERS, CrewPosition, Design, Gun, Tires
from rules_engine.vehicles.equipment import Equipment
from rules_engine.vehicles.fittings import fittings_of
from rules_engine.vehicles.gear import SPARE_CLIP, gear_at
from rules_engine.vehicles.parts import Factors, Part, parts
from rules_engine.vehicles.vehicle import Carried, Face, VehicleKind
from rules_engine.vehicles.weapons import Listed, weapons

_NONE = Decimal(0)
_SPEED_STEP = Decimal("2.5")


class BillLine(NamedTuple):
    """One line of the bill."""

    item: str
    cost: Decimal
    weight: Decimal = _NONE
    spaces: Decimal = _NONE


class DesignTotals(Struct, frozen=True):
    """`cost` has full ammunition, and leaves out `gear_cost`. `weight` has every seat filled."""

    weight: int
    max_load: int
    cost: int
    gear_cost: int
    spaces: Decimal
    max_spaces: int
    cargo: int
    acceleration: int
    top_speed: Decimal
    hc: int

    @property
    def total_cost(self) -> int:
        return self.cost + self.gear_cost


def figures_of(design: Design) -> DesignTotals:
    lines, body, power = bill(design), design.frame, plant_of(design).power
    weight = _whole(line.weight for line in lines)
    moves = acceleration(power, weight)
    return DesignTotals(
        weight=weight,
        max_load=int(body.load * parts().chassis[design.chassis].load),
        cost=_whole(line.cost for line in lines),
        gear_cost=_whole(line.cost for line in gear_bill(design)),
        spaces=sum((line.spaces for line in lines), _NONE),
        max_spaces=body.spaces,
        cargo=body.cargo,
        acceleration=moves,
        top_speed=top_speed(power, weight) if moves else _NONE,
        hc=handling_class(design, weight),
    )


def acceleration(power: int, weight: int) -> int:
    return next((mph for mph, share in ((15, 1), (10, 2), (5, 3)) if power * share >= weight), 0)


def top_speed(power: int, weight: int) -> Decimal:
    return 360 * power // (_SPEED_STEP * (power + weight)) * _SPEED_STEP


def handling_class(design: Design, weight: int) -> int:
    body = design.frame
    hc = _suspension(design).hc + body.hc
    if all("radial" in tires.treatments for tires in design.tires):
        hc += 1
    if body.clumsy_above is not None and weight > body.clumsy_above:
        hc -= 1
    if design.kind is VehicleKind.CAR and design.front_guards > 0:
        hc -= 1
    return hc


def plant_of(design: Design) -> Part:
    """An engine that the tables lack has the figures that its owner gave."""
    if design.plant:
        return parts().plants[design.plant]
    return next((Part(power=one.power, dp=one.dp) for one in design.unknown if one.power), Part())


def tire_of(tires: Tires, kind: VehicleKind) -> Part:
    plain = parts().tires[tires.kind]
    cost, weight, dp = plain.cost, plain.weight, plain.dp
    for name, by in parts().treatments.items():
        if name in tires.treatments:
            cost, weight = cost * by.cost, weight * by.weight + by.more_weight
            dp = int(dp * by.dp) + by.more_dp
    return Part(cost, weight if kind is VehicleKind.CAR else weight / 2, dp=dp)


def spaces_facing(guns: Iterable[Gun], facing: Face) -> Decimal:
    mounted = weapons().mounted
    return sum((mounted[gun.weapon].price.spaces for gun in guns if gun.facing is facing), _NONE)


def carried_by(seat: CrewPosition) -> list[Carried]:
    carried: list[Carried] = []
    for item in seat.gear:
        if item in weapons().hand:
            carried.append(Carried(weapons().hand[item].weapon))
        elif item == SPARE_CLIP.name:
            reloadable = [n for n, one in enumerate(carried) if one.weapon.reloads]
            if reloadable:
                last = carried[reloadable[-1]]
                carried[reloadable[-1]] = Carried(last.weapon, last.spare_clips + 1)
    return carried


def bill(design: Design) -> list[BillLine]:
    return _gathered([*_running_gear(design), *_contents(design), *_armor(design)])


def gear_bill(design: Design) -> list[BillLine]:
    """What the crew wear and carry. The tables give it no weight."""
    lines = []
    for seat in design.seats:
        lines += [_equipment(gear, design) for gear in gear_at(seat) if not gear.built_in]
        for one in carried_by(seat):
            listed = weapons().hand[one.weapon.name]
            rounds = _ammunition(listed).cost
            lines.append(BillLine(one.weapon.name, listed.price.cost + rounds))
            lines += [BillLine(SPARE_CLIP.name, SPARE_CLIP.price.cost + rounds)] * one.spare_clips
    return _gathered(lines)


def _running_gear(design: Design) -> Iterator[BillLine]:
    body = design.frame
    yield BillLine(design.body, Decimal(body.cost), Decimal(body.weight))
    if design.chassis != "standard":
        yield BillLine(
            f"{design.chassis} chassis", body.cost * parts().chassis[design.chassis].cost
        )
    yield BillLine(f"{design.suspension} suspension", body.cost * _suspension(design).cost)
    if design.plant:
        yield _line(f"{design.plant} power plant", plant_of(design))
    for tires in design.tires:
        name = " ".join((tires.kind, *tires.treatments, "tire"))
        yield from [_line(name, tire_of(tires, design.kind))] * tires.count
    if design.wheels == 6:
        yield _line("six wheels", parts().sundries["six wheels"])


def _contents(design: Design) -> Iterator[BillLine]:
    table = parts()
    for seat in design.seats:
        yield _line(seat.role, table.seats[seat.role])
        yield from (_equipment(gear, design) for gear in gear_at(seat) if gear.built_in)
    if design.turret:
        yield _line(f"{design.turret}-space turret", table.turrets[design.turret])
    for gun in design.guns:
        yield from _gun(gun, design)
    yield from [_line("link", table.sundries["link"])] * len(design.links)
    yield from (_equipment(one, design) for one in accessories_in(design) if not one.face)
    for one in design.unknown:
        yield BillLine(one.written, one.cost or _NONE, one.weight or _NONE, one.spaces or _NONE)


def _gun(gun: Gun, design: Design) -> Iterator[BillLine]:
    listed = weapons().mounted[gun.weapon]
    price, load = listed.price, _ammunition(listed)
    spaces = _NONE if gun.facing is Face.TOP else price.spaces
    yield BillLine(listed.weapon.name, price.cost + load.cost, price.weight + load.weight, spaces)
    for fitting in fittings_of(gun):
        item, cost, weight, spaces = _equipment(fitting, design)
        for _ in range(fitting.loads):
            cost, weight = cost + load.cost, weight + load.weight
        yield BillLine(item, cost, weight, spaces)


def _equipment(part: Equipment, design: Design) -> BillLine:
    price = part.price_on(design)
    point_cost, point_weight = design.frame.armor
    return BillLine(
        part.name,
        Decimal(price.cost + price.armor_cost * point_cost),
        Decimal(price.weight + price.armor_weight * point_weight),
        Decimal(price.spaces),
    )


def _armor(design: Design) -> Iterator[BillLine]:
    cost, weight = design.armor_point
    if points := sum(design.armor.values()):
        yield BillLine(
            f"{design.armor_kind} armor, {points} points", points * cost, points * weight
        )
    yield from (_equipment(one, design) for one in accessories_in(design) if one.face)
    sundries = parts().sundries
    guard = sundries["cycle wheelguard" if design.kind is VehicleKind.CYCLE else "wheelguard"]
    for points in filter(None, map(design.guard_at, CORNERS[design.kind])):
        yield BillLine(f"{points}-point wheelguard", points * guard.cost, points * guard.weight)


def _suspension(design: Design) -> Factors:
    column = VehicleKind.CAR if design.kind is VehicleKind.CAR else VehicleKind.CYCLE
    return parts().suspensions[design.suspension][column]


def _ammunition(listed: Listed) -> Part:
    shots = listed.weapon.shots or 0
    return Part(shots * listed.price.shot_cost, shots * listed.price.shot_weight)


def _line(item: str, part: Part) -> BillLine:
    return BillLine(item, part.cost, part.weight, part.spaces)


def _gathered(lines: Iterable[BillLine]) -> list[BillLine]:
    gathered = []
    for (item, cost, weight, spaces), n in Counter(lines).items():
        name = f"{n} \N{MULTIPLICATION SIGN} {item}" if n > 1 else item
        gathered.append(BillLine(name, n * cost, n * weight, n * spaces))
    return gathered


def _whole(amounts: Iterable[Decimal]) -> int:
    """Only totals are rounded."""
    return int(sum(amounts, _NONE).to_integral_value(ROUND_HALF_UP))
