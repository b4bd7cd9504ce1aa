"""Printing a design, in a form that the reader takes back unchanged."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby

from rules_engine.core.text import counted
from rules_engine.vehicles.accessories import accessories_in
from rules_engine.vehicles.design import FACES, CrewPosition, Design, Gun, Printed, Unknown
from rules_engine.vehicles.notation.reader import split_name
from rules_engine.vehicles.vehicle import Face, VehicleKind


def print_design(design: Design) -> str:
    items = [
        *_running_gear(design),
        *map(_seat, design.seats),
        *_weapons(design),
        *_runs(_accessories(design, None)),
        *map(_unknown, design.unknown),
    ]
    listed = ", ".join(items)
    sentences = (f"{listed[0].upper()}{listed[1:]}", _armor(design), _printed(design.printed))
    return f"{_model(design.model)} - {'. '.join(filter(None, sentences))}."


def _model(model: str) -> str:
    safe = re.fullmatch(r"\w[\w \"'-]*", model) and split_name(f"{model} - van") == (model, "van")
    return model if safe else exact(model)


def exact(name: str) -> str:
    return f"[{name.replace('[', '(').replace(']', ')')}]"


def _running_gear(design: Design) -> Iterator[str]:
    yield design.body
    if design.kind is VehicleKind.CAR or design.chassis != "standard":
        yield f"{design.chassis} chassis"
    yield f"{design.suspension} suspension"
    if design.plant:
        yield f"{design.plant} power plant"
    for tires in design.tires:
        yield counted(tires.count, " ".join((tires.kind, *tires.treatments, "tire")))


def _seat(seat: CrewPosition) -> str:
    gear = _runs(seat.gear)
    return _with_details(seat.role, ["empty", *gear] if seat.empty else gear)


def _with_details(item: str, details: list[str]) -> str:
    return f"{item} ({', '.join(details)})" if details else item


def _accessories(design: Design, face: Face | None) -> list[str]:
    return [accessory.name for accessory in accessories_in(design) if accessory.face is face]


def _runs(items: Iterable[str]) -> list[str]:
    runs = ((item, len(list(same))) for item, same in groupby(items))
    return [counted(count, item) if count > 1 else item for item, count in runs]


def _weapons(design: Design) -> Iterator[str]:
    guns, links, at = design.guns, list(design.links), 0
    while at < len(guns):
        link = next((one for one in links if _is_battery(guns, one, at)), None)
        yield _battery(guns[at : at + len(link or [at])])
        if link:
            links.remove(link)
        at += len(link or [at])
    if design.turret:
        yield f"{design.turret}-space turret"
    for link in links:
        if not link:
            yield "spare link"
        elif len(link) == len(guns):
            yield "link for all weapons"
        else:
            kinds = dict.fromkeys(guns[n].weapon for n in link)
            by_kind = len(link) == sum(gun.weapon in kinds for gun in guns)
            names = (
                [f"{_weapon(key)}s" for key in kinds] if by_kind else [f"#{n + 1}" for n in link]
            )
            yield f"link for {' and '.join(names)}"


def _is_battery(guns: tuple[Gun, ...], link: tuple[int, ...], at: int) -> bool:
    """Whether a link joins like weapons that follow one another from here."""
    alike = len({(guns[n].weapon, guns[n].fittings) for n in link}) == 1
    return alike and len(link) < 10 and link == tuple(range(at, at + len(link)))


def _battery(guns: tuple[Gun, ...]) -> str:
    places = ["in turret" if gun.facing is Face.TOP else gun.facing.value for gun in guns]
    where = places[0] if len(set(places)) == 1 else f"({', '.join(places)})"
    name, several = _weapon(guns[0].weapon), len(guns) > 1
    fittings = " and ".join(f"{run} each" if several else run for run in _runs(guns[0].fittings))
    what = counted(len(guns), f"linked {name}") if several else name
    return f"{what} {where} with {fittings}" if fittings else f"{what} {where}"


def _weapon(key: str) -> str:
    return "laser" if key == "L" else key


def _unknown(part: Unknown) -> str:
    spaces = "{} space" if part.spaces == 1 else "{} spaces"
    figures = _figures(
        ("${}", part.cost),
        ("{} lb", part.weight),
        (spaces, part.spaces),
        ("{} PF", part.power or None),
        ("{} DP", part.dp or None),
    )
    return f"{exact(part.written)} ({figures})" if figures else exact(part.written)


def _armor(design: Design) -> str:
    faces = []
    for face in FACES:
        fitted = _runs(_accessories(design, face))
        if fitted or face in design.faces or face in design.armor:
            faces.append(_with_details(f"{face[0].upper()}{design.armor.get(face, 0)}", fitted))
    guards = {"front": design.front_guards, "back": design.back_guards}
    faces += [f"{points}-point wheelguards {end}" for end, points in guards.items() if points]
    kind = "" if design.armor_kind == "plastic" else design.armor_kind
    return f"{f'{kind} armor'.strip().capitalize()}: {', '.join(faces)}"


def _printed(printed: Printed) -> str:
    return _figures(
        ("Accel. {}", printed.acceleration),
        ("top speed {}", printed.top_speed),
        ("HC {}", printed.hc),
        ("{} lb", printed.weight),
        ("${}", printed.cost),
    )


def _figures(*figures: tuple[str, Decimal | int | None]) -> str:
    return ", ".join(form.format(f"{value:,}") for form, value in figures if value is not None)
