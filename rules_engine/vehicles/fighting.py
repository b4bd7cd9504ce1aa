"""From a design to the figures that it fights with."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.people.skills import CYCLIST, DRIVER, GUNNER, HANDGUNNER, TRUCKER
from rules_engine.vehicles.accessories import accessories_in
from rules_engine.vehicles.checks import immobility
from rules_engine.vehicles.design import CORNERS, CrewPosition, Design, Gun
from rules_engine.vehicles.equipment import BY_NAME
from rules_engine.vehicles.fittings import fittings_of
from rules_engine.vehicles.gear import gear_at
from rules_engine.vehicles.totals import carried_by, figures_of, plant_of, tire_of
from rules_engine.vehicles.vehicle import Crew, Fitted, Mount, Tire, Vehicle, VehicleKind
from rules_engine.vehicles.weapons import weapons


def fighting(design: Design, skills: Mapping[str, int] | None = None) -> Vehicle:
    """`skills` are the driver's, and one that is absent is untrained. Other crew are at base level.

    A design that breaks a rule can still fight, since that is for the referee to allow.
    """
    reasons = list(immobility(design, figures_of(design)))
    if not any(seat.role == "driver" and not seat.empty for seat in design.seats):
        reasons.append("Nobody is in the driver's seat.")
    if design.wheels < len(CORNERS[design.kind]):
        reasons.append("It lacks a wheel.")
    if reasons:
        raise Refused(f"{design.model} cannot fight. {' '.join(reasons)}", "design")
    return as_built(design, skills)


def as_built(design: Design, skills: Mapping[str, int] | None = None) -> Vehicle:
    """With nothing refused, for the record sheet of a design that is not finished."""
    figures, body = figures_of(design), design.frame
    aboard = [seat for seat in design.seats if not seat.empty]
    links = _link_numbers(design)
    roomy = figures.spaces < figures.max_spaces + figures.cargo
    vehicle = Vehicle(
        name=design.model,
        weight=figures.weight,
        acceleration=figures.acceleration,
        top_speed=int(figures.top_speed),
        hc=figures.hc,
        plant_dp=plant_of(design).dp,
        armor={face: design.armor.get(face, 0) for face in design.faces},
        tires=_tires(design),
        crew=tuple(_crew(seat, body.kind, None if n else skills) for n, seat in enumerate(aboard)),
        mounts=tuple(_mount(gun, links.get(n, 0)) for n, gun in enumerate(design.guns)),
        kind=body.kind,
        side_modifier=body.size[0],
        end_modifier=body.size[1],
        metal=design.armor_kind == "metal",
        fireproof="fireproof" in design.armor_kind,
        reflective="reflective" in design.armor_kind,
        off_road_suspension=design.suspension == "off-road",
        equipment=tuple(_kept_by_name(design, aboard)),
        interior=("plant", "crew", "cargo") if roomy else ("plant", "crew"),
    )
    for accessory in accessories_in(design):
        vehicle = accessory.stored_in(vehicle)
    return vehicle


def _kept_by_name(design: Design, aboard: list[CrewPosition]) -> Iterator[Fitted]:
    yield from (Fitted(one.name) for one in accessories_in(design) if one.stored_as == BY_NAME)
    for n, seat in enumerate(aboard):
        yield from (Fitted(one.name, crew=n) for one in gear_at(seat) if one.stored_as == BY_NAME)
    for n, gun in enumerate(design.guns):
        yield from (
            Fitted(one.name, mount=n) for one in fittings_of(gun) if one.stored_as == BY_NAME
        )


def _tires(design: Design) -> tuple[Tire, ...]:
    corners = CORNERS[design.kind]
    each = [tires for tires in design.tires for _ in range(tires.count)]
    # A third axle doubles the back corners.
    places = corners + corners[2:] if design.kind is VehicleKind.CAR else corners
    return tuple(
        Tire(corner, tire_of(tires, design.kind).dp, design.guard_at(corner), tires.kind == "solid")
        for corner, tires in zip(places, each, strict=False)
    )


def driving_skill(kind: VehicleKind) -> str:
    return {VehicleKind.CAR: DRIVER, VehicleKind.CYCLE: CYCLIST, VehicleKind.TRIKE: CYCLIST}.get(
        kind, TRUCKER
    )


def skilled(role: str, kind: VehicleKind, skills: Mapping[str, int] | None) -> Crew:
    """With no `skills`, at base level."""
    used = driving_skill(kind), GUNNER, HANDGUNNER
    others = dict.fromkeys(used, 0) if skills is None else dict(skills)
    driving, gunner, handgunner = (others.pop(skill, None) for skill in used)
    return Crew(role, driving, gunner, handgunner, skills=others)


def _crew(seat: CrewPosition, kind: VehicleKind, skills: Mapping[str, int] | None) -> Crew:
    crew = replace(skilled(seat.role, kind, skills), carried=tuple(carried_by(seat)))
    for gear in gear_at(seat):
        crew = gear.stored_in(crew)
    return crew


def _mount(gun: Gun, link: int) -> Mount:
    weapon, fittings = weapons().mounted[gun.weapon].weapon, fittings_of(gun)
    if weapon.shots and weapon.reloads:
        weapon = replace(weapon, shots=weapon.shots * (1 + sum(one.loads for one in fittings)))
    mount = Mount(weapon, gun.facing, link)
    for fitting in fittings:
        mount = fitting.stored_in(mount)
    return mount


def _link_numbers(design: Design) -> dict[int, int]:
    """A mount has one link, so links that share a weapon become one."""
    groups: list[set[int]] = []
    for link in filter(None, design.links):
        apart = [group for group in groups if group.isdisjoint(link)]
        groups = [*apart, set(link).union(*(group for group in groups if group not in apart))]
    return {gun: n for n, group in enumerate(sorted(groups, key=min), 1) for gun in group}
