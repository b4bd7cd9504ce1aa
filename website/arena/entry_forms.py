"""Forms for the vehicles that are entered by their figures: rigs, and gamebook cars."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import msgspec
from django import forms
from django.http import QueryDict

from duellists.models.roster import Duellist
from eventlog.operations import Caller
from rules_engine.core import limits
from rules_engine.core.errors import Problem, Refused
from rules_engine.duel.arena.situation import Option
from rules_engine.duel.arena.words import face_name
from rules_engine.vehicles.by_figures import FACES_OF, GAMEBOOK_POINTS, GamebookCar, Rig
from rules_engine.vehicles.vehicle import Face, Scores
from rules_engine.vehicles.weapons import weapons
from tournaments.duels.arena import operations
from website.arena.fielded_before import Earlier
from website.arena.fields import Pick, each, menu, number, tick
from website.arena.forms import StepForm
from website.kit.forms import name_field

Fields = dict[str, forms.Field]

_LEAST_ROWS = 3
_MOST_WEIGHT = 400_000


class FormSection(NamedTuple):
    """Under one heading. Its `key` is the figure that a refusal names, and `look` is a class."""

    title: str
    rows: Sequence[Fields]
    key: str = ""
    help: str = ""
    look: str = "plain"


class FiguresForm(StepForm):
    """A field's name is its path among the figures, such as `weapons.0.facing`."""

    submit = "Field it"
    template = "arena/_figures.html"
    shape: ClassVar[type[Rig | GamebookCar]]
    what: ClassVar[str]

    def __init__(
        self, data: QueryDict | None, who: Duellist, earlier: Sequence[Earlier], like: str
    ) -> None:
        self.title, self._who, self.earlier = f"{who.name}: Field {self.what}", who.id, earlier
        self._parts = self.asked()
        self._refusals: dict[str, str] = {}
        rows = (row for part in self._parts for row in part.rows)
        super().__init__(data, {"": {name: field for row in rows for name, field in row.items()}})
        if start := next((one for one in earlier if one.key == like), None):
            self.initial = dict(_flat(msgspec.to_builtins(start.design)))

    def asked(self) -> list[FormSection]:
        raise NotImplementedError

    def tidy(self, given: dict[str, Any]) -> None:
        """Turn what was typed into the shape's own fields."""
        raise NotImplementedError

    def parts(self) -> Iterator[dict[str, Any]]:
        """A list shows the rows in use and a spare one, and folds the rest away."""
        for part in self._parts:
            rows = [[self[name] for name in row] for row in part.rows]
            used = [n for n, row in enumerate(rows) if row[0].value() or any(f.errors for f in row)]
            shown = max(_LEAST_ROWS, max(used, default=0) + 2)
            refusal = self._refusals.get(part.key)
            yield part._asdict() | {"rows": rows[:shown], "more": rows[shown:], "refusal": refusal}

    def show(self, problem: Problem) -> None:
        if problem.field and any(part.key == problem.field for part in self._parts):
            self._refusals[problem.field] = problem.message
        else:
            super().show(problem)

    def carry_out(self, caller: Caller, duel: str, server_rolls: bool) -> None:
        given = _nested(self.cleaned_data)
        version = given.pop("version")
        self.tidy(given)
        try:
            design = msgspec.convert(given, self.shape)
        except msgspec.ValidationError as error:
            raise Refused(f"That is out of range: {error}.") from error
        operations.field_vehicle(
            caller, duel=duel, duellist=self._who, design=design, version=version
        )


class RigForm(FiguresForm):
    shape, what = Rig, "a rig"
    lead = "A tractor with or without its trailer, a bus or an RV. Copy its figures from its sheet."

    def asked(self) -> list[FormSection]:
        kinds = [("tractor", "Tractor", "tractor"), ("bus", "Bus", "bus"), ("rv", "RV", "rv")]
        body: Fields = {
            "name": name_field("Name"),
            "kind": _select("Kind", kinds),
            "weight": number("Weight, lb", 1, _MOST_WEIGHT, required=True),
            "top_speed": number("Top speed", 5, 300, required=True),
            "acceleration": _select("Acceleration", each((5, 10, 15))),
            "hc": number("Handling class", 0, 9, initial=1),
            "plant_dp": _points("Plant DP", 1, required=True),
            "tires": _select("Tires", each(range(4, 17, 2)), 10),
            "tire_dp": _points("Each tire's DP", 1, required=True),
        }
        trailer: Fields = {
            "fifth_wheel": _points("Fifth wheel DP"),
            "trailer.weight": number("Trailer's lb", 1, _MOST_WEIGHT),
            "trailer.legs": _points("Legs' DP"),
            "trailer.tires": _select("Its tires", each(range(2, 17, 2)), 8),
            "trailer.gunners": number("Its gunners", 0, 9),
            "trailer.flatbed": tick("Flatbed"),
        }
        crew: Fields = {
            "gunners": number("Gunners", 0, 9),
            "passengers": number("Passengers", 0, 9),
            "computer": number("Computer bonus", 0, 3),
            "body_armor": _select("Body armor DP", each((0, 3, 6))),
            "limpets": number("Limpet mines", 0, 6),
            "metal": tick("Metal armor"),
            "fireproof": tick("Fireproof"),
            "ram_plate": tick("Ram plate"),
        }
        alone = "For a tractor only. With no trailer, leave its weight blank."
        halves = "Of the trailer, bus or RV."
        armed = [_weapon(n) for n in range(limits.DESIGN_COUNT)]
        linked = "A turret faces top. Weapons with the same link number can fire as one."
        return [
            FormSection("The vehicle", [body]),
            FormSection("Trailer", [trailer], "trailer", alone),
            FormSection("Tractor's armor", [_armor("armor", [*Face])], "armor", look="faces"),
            FormSection(
                "Front half's armor", [_armor("fore", FACES_OF["fore"])], "fore", halves, "faces"
            ),
            FormSection(
                "Back half's armor", [_armor("aft", FACES_OF["aft"])], "aft", halves, "faces"
            ),
            FormSection("Weapons", armed, "weapons", linked, "mounted"),
            FormSection("Crew and fittings", [crew], help="The driver carries the limpet mines."),
        ]

    def tidy(self, given: dict[str, Any]) -> None:
        blank = {"facing": Face.FRONT.value}
        if any("weapon" not in row and row != blank for row in given["weapons"].values()):
            raise Refused("Choose the weapon in each row that is filled in.", "weapons")
        given["weapons"] = [row for row in given["weapons"].values() if "weapon" in row]
        if "weight" not in (trailer := given["trailer"]):
            if any(trailer.get(figure) for figure in ("legs", "gunners", "flatbed")):
                raise Refused("Give the trailer's weight.", "trailer.weight")
            del given["trailer"]


class GamebookForm(FiguresForm):
    shape, what = GamebookCar, "a gamebook car"
    lead = "Copy the car and its driver from the record sheet in the book."

    def asked(self) -> list[FormSection]:
        car: Fields = {
            "name": name_field("Name"),
            "defense": number("Defense Class", 1, 30, required=True),
            "hit_points": _points("Hit points", 1, required=True),
            "body_armor": tick("Body armor"),
        }
        even = GAMEBOOK_POINTS // len(names := Scores.__struct_fields__)
        scores: Fields = {
            f"scores.{name}": number(name.title(), 1, GAMEBOOK_POINTS, required=True, initial=even)
            for name in names
        }
        split = f"Split {GAMEBOOK_POINTS} points, with at least 1 in each."
        items = (
            "A weapon has a to-hit number and damage. A computer has a bonus. "
            "DC lost comes off the Defense Class while all of the item's boxes are marked."
        )
        return [
            FormSection("The car", [car]),
            FormSection("The character", [scores], "scores", split, "faces"),
            FormSection(
                "Items", [_item(n) for n in range(limits.DESIGN_COUNT)], "items", items, "items"
            ),
        ]

    def tidy(self, given: dict[str, Any]) -> None:
        given["items"] = [*given.get("items", {}).values()]
        if any("name" not in row for row in given["items"]):
            raise Refused("Give each item a name.", "items")


def _select(label: str, options: Sequence[Option], initial: Any = None) -> Pick:
    return Pick(label, options, initial, widget=forms.Select)


def _points(label: str, least: int = 0, **more: Any) -> forms.IntegerField:
    return number(label, least, limits.ARMOR_POINTS, **more)


def _armor(section: str, faces: Sequence[Face]) -> Fields:
    return {f"{section}.{face}": _points(face.title()) for face in faces}


def _weapon(n: int) -> Fields:
    known = [(key, listed.weapon.name, key) for key, listed in weapons().mounted.items()]
    faces = [(face.value, face_name(face), face.value) for face in Face]
    places = [("", "Tractor", ""), ("fore", "Front half", "fore"), ("aft", "Back half", "aft")]
    return {
        f"weapons.{n}.weapon": menu("Weapon", known, "None"),
        f"weapons.{n}.section": _select("In the", places),
        f"weapons.{n}.facing": _select("Facing", faces),
        f"weapons.{n}.link": number("Link", 0, 9),
    }


def _item(n: int) -> Fields:
    return {
        f"items.{n}.name": name_field("Item", required=False),
        f"items.{n}.boxes": number("Boxes", 1, 99, widget=forms.NumberInput({"placeholder": 1})),
        f"items.{n}.to_hit": number("To hit", 2, 12),
        f"items.{n}.dice": number("Dice", 0, 20),
        f"items.{n}.plus": number("Plus", -20, 99),
        f"items.{n}.bonus": number("Bonus", 0, 9),
        f"items.{n}.defense": number("DC lost", 0, 30),
    }


def _flat(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(part, f"{path}.{key}" if path else str(key))
    else:
        yield path, value


def _nested(cleaned: Mapping[str, Any]) -> dict[str, Any]:
    """What is left blank keeps its default."""
    given: dict[str, Any] = {}
    for name, value in cleaned.items():
        if value not in (None, ""):
            *path, last = name.split(".")
            into = given
            for key in path:
                into = into.setdefault(key, {})
            into[last] = value
    return given
