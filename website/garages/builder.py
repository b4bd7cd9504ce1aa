"""Building a design from lists. It only writes the notation, so there is one reader of designs."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.text import capfirst

from rules_engine.core import limits
from rules_engine.vehicles.accessories import ACCESSORIES
from rules_engine.vehicles.design import FACES, UNNAMED
from rules_engine.vehicles.gear import BODY_ARMOR, COMPUTER, gear_for
from rules_engine.vehicles.notation.printer import exact
from rules_engine.vehicles.parts import parts
from rules_engine.vehicles.vehicle import VehicleKind
from rules_engine.vehicles.weapons import weapons
from website.kit.forms import name_field

_WEAPON_ROWS = range(6)
_PARTS = parts()
_SIX_WHEELS = "six wheels"
_EXTRAS = (
    *(name for name, accessory in ACCESSORIES.items() if accessory.face),
    _SIX_WHEELS,
    *(name for name, accessory in ACCESSORIES.items() if not accessory.face),
)


def _pick(
    label: str, names: Iterable[str], initial: str = "", blank: str = ""
) -> forms.ChoiceField:
    choices = [(name, capfirst(name)) for name in names]
    if blank:
        choices.insert(0, ("", blank))
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=not blank)


def _number(label: str, most: int, initial: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=0, max_value=most, initial=initial, required=False
    )


def _ticks(label: str, names: Iterable[str]) -> forms.MultipleChoiceField:
    choices, widget = [(name, capfirst(name)) for name in names], forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, widget=widget, required=False)


class BuilderForm(forms.Form):
    prefix = "build"
    use_required_attribute = False

    model = name_field("Name", required=False)
    body = _pick("Body", _PARTS.bodies, "compact")
    chassis = _pick("Chassis", _PARTS.chassis, "standard")
    suspension = _pick("Suspension", _PARTS.suspensions, "heavy")
    plant = _pick("Power plant", _PARTS.plants, "medium")
    tires = _pick("Tires", _PARTS.tires, "heavy-duty")
    treatments = _ticks("The tires are", _PARTS.treatments)
    gunners = _number("Gunners", 4)
    passengers = _number("Passengers", 8)
    computer = _pick("Computers", gear_for(COMPUTER), blank="None")
    body_armor = _pick("Body armor", gear_for(BODY_ARMOR), blank="None")
    hand_weapon = _pick("Hand weapon", weapons().hand, blank="None")
    armor_kind = _pick("Kind", _PARTS.armors, "plastic")
    front_guards = _number("Front guards", 10)
    back_guards = _number("Back guards", 10)
    extras = _ticks("Accessories", _EXTRAS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [one.weapon.name for one in weapons().mounted.values()]
        for n in _WEAPON_ROWS:
            self.fields[f"weapon{n}"] = _pick("Weapon", names, blank="None")
            self.fields[f"count{n}"] = _pick("How many", ("1", "2 linked", "2", "3 linked", "3"))
            self.fields[f"facing{n}"] = _pick("Facing", (*FACES[:4], "in turret"))
        for face in FACES:
            self.fields[face] = _number(capfirst(face) or "", limits.ARMOR_POINTS, 10)

    def groups(self) -> dict[str, list[forms.BoundField]]:
        names = {
            "Frame": ("model", "body", "chassis", "suspension", "plant", "tires"),
            "Crew": ("gunners", "passengers", "computer", "body_armor", "hand_weapon"),
            "Armor": (*FACES, "armor_kind", "front_guards", "back_guards"),
        }
        return {legend: [self[name] for name in each] for legend, each in names.items()}

    def weapon_rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{x}{n}"] for x in ("weapon", "count", "facing")] for n in _WEAPON_ROWS]

    def text(self) -> str:
        return f"{exact(self.cleaned_data['model'] or UNNAMED)} - {', '.join(self._items())}"

    def _items(self) -> Iterator[str]:
        data = self.cleaned_data
        extras = [extra for extra in data["extras"] if extra != _SIX_WHEELS]
        yield data["body"]
        yield from (f"{data[part]} {part}" for part in ("chassis", "suspension", "plant"))
        count = "6" if _SIX_WHEELS in data["extras"] else ""
        yield " ".join((count, data["tires"], *data["treatments"], "tires"))
        gear = ", ".join(filter(None, (data["computer"], data["body_armor"], data["hand_weapon"])))
        yield from (f"{role} ({gear})" for role in ["driver"] + ["gunner"] * (data["gunners"] or 0))
        yield from ["passenger"] * (data["passengers"] or 0)
        for n in _WEAPON_ROWS:
            if data[f"weapon{n}"]:
                yield " ".join(data[f"{x}{n}"] for x in ("count", "weapon", "facing"))
        yield from (*extras, f"{data['armor_kind']} armor")
        cycle = _PARTS.bodies[data["body"]].kind is VehicleKind.CYCLE
        yield from (f"{face} {data[face] or 0}" for face in (("front", "back") if cycle else FACES))
        for end in ("front", "back"):
            yield f"{data[f'{end}_guards'] or 0}-point wheelguards {end}"
