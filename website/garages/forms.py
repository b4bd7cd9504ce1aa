from collections.abc import Sequence
from typing import Any

from django import forms
from msgspec.structs import replace

from rules_engine.championship.running.check_in import CheckInVerdict
from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.vehicles.car_limits import NO_LIMITS, CarLimits, weapon_names
from rules_engine.vehicles.design import Design, Unknown
from rules_engine.vehicles.notation.printer import print_design
from rules_engine.vehicles.notation.reader import read
from rules_engine.vehicles.stock import stock
from tournaments.garages.choices import DesignChoice, chosen
from website.garages.builder import BuilderForm
from website.garages.showing import ShownDesign
from website.kit.declared_forms import gathered, with_fields_of
from website.kit.forms import PlainForm, text_field

_FIGURES = {"cost": "Cost, $", "weight": "Weight, lb", "spaces": "Spaces"}


class WorkshopForm(PlainForm):
    """Whichever button is pressed, the design ends up in `text`, and its figures in `shown`."""

    use_required_attribute = False

    text = forms.CharField(
        label="The design",
        required=False,
        widget=forms.Textarea({"rows": 6, "maxlength": limits.TEXT_LENGTH, "spellcheck": "false"}),
        help_text="The usual paragraph, or a list. Abbreviations are fine, in any order.",
    )
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        data: Any = None,
        files: Any = None,
        *,
        initial: Any = None,
        at_hand: Sequence[DesignChoice] = (),
        division: str = "",
        allowed: CarLimits = NO_LIMITS,
    ) -> None:
        super().__init__(data, initial=initial)
        self.at_hand, self._division, self.allowed = list(at_hand), division, allowed
        self.step = data.get("step", "") if data else ""
        self.builder = BuilderForm(data if data and "build-body" in data else None)
        self.unfigured: dict[str, list[forms.BoundField]] = {}
        self.shown: ShownDesign | None = None
        if data is None and (design := self.initial.get("design")):
            self.initial["text"] = print_design(design)
            self._show(design, ())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        self._division = data.get("division", self._division)
        try:
            design, notes = read(self._text(data.get("text", "")))
        except Refused as refusal:
            self.add_error("text", str(refusal))
            return data
        figured = replace(design, unknown=tuple(map(self._figured, design.unknown)))
        if figured != design or self.step in ("build", "load"):
            self.data["text"] = print_design(figured)  # type: ignore[index]
        self._show(figured, notes)
        return data | {"design": figured}

    def _text(self, typed: str) -> str:
        if self.step == "load":
            return print_design(chosen(self.at_hand, self.data.get("choice", "")))
        if self.step == "build" and not self.builder.is_valid():
            raise Refused("Something in the lists below needs mending.")
        return self.builder.text() if self.step == "build" else typed

    def _show(self, design: Design, notes: Sequence[str]) -> None:
        self.shown = ShownDesign(design, self._division, self.allowed, notes)
        for part in design.unknown:
            if not part.figured:
                fields = _figure_fields(part)
                self.fields |= dict(fields.values())
                self.unfigured[part.written] = [self[name] for name, _ in fields.values()]

    def _figured(self, part: Unknown) -> Unknown:
        for figure, (name, field) in _figure_fields(part).items():
            try:
                part = replace(part, **{figure: field.clean(self.data.get(name))})
            except forms.ValidationError as error:
                self.add_error("text", f"{part.written}, {figure}: {error.messages[0]}")
        return part


def _figure_fields(part: Unknown) -> dict[str, tuple[str, forms.DecimalField]]:
    """For the figures that it lacks. They are named after it, since the text may be reordered."""
    options: dict[str, Any] = {"min_value": 0, "max_digits": 9, "decimal_places": 2}
    return {
        figure: (
            f"{figure}-{part.written.encode().hex()}",
            forms.DecimalField(label=label, required=False, **options),
        )
        for figure, label in _FIGURES.items()
        if getattr(part, figure) is None
    }


class TryForm(WorkshopForm):
    division = forms.CharField(
        label="Division", required=False, max_length=limits.NAME_LENGTH, help_text="Such as 15."
    )


def _note() -> forms.CharField:
    return text_field("Note", help_text="For the entrant. Needed if you let a broken rule by.")


class AmendForm(WorkshopForm):
    note = _note()


class VerdictForm(PlainForm):
    """Passes the design with its unknown parts decided or, given `swap`, swaps it for stock."""

    use_required_attribute = False

    version = forms.IntegerField(widget=forms.HiddenInput)
    stock = forms.ChoiceField(label="Stock car", required=False)
    note = _note()

    def __init__(
        self,
        sent: Design | None,
        seen: Design | None,
        division: str,
        allowed: CarLimits,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.written = list(dict.fromkeys(part.written for part in sent.unknown)) if sent else []
        cars = [
            (key, ShownDesign(one, division, allowed).report)
            for key, one in stock().designs.items()
        ]
        fields: Any = self.fields
        fields["stock"].choices = [
            (key, f"{car.name}, ${car.cost:,}" + ("" if car.legal else " (not legal here)"))
            for key, car in sorted(cars, key=lambda one: (not one[1].legal, -one[1].cost))
        ]
        fields["note"].widget.attrs["rows"] = 2
        choices = [("", "Undecided"), ("allowed", "Allow it"), ("struck", "Strike it out")]
        # `written` has each part as it was typed, and the page may have to blank that.
        parts = zip(sent.unknown, seen.unknown, strict=False) if sent and seen else ()
        shown = {typed.written: part.written for typed, part in parts}
        for n, written in enumerate(self.written):
            fields[f"part{n}"] = forms.ChoiceField(
                label=f"Unknown part: {shown[written]}", choices=choices, required=False
            )

    def decisions(self) -> list[forms.BoundField]:
        return [self[f"part{n}"] for n in range(len(self.written))]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        decided: dict[str, Any] = {
            way: [name for n, name in enumerate(self.written) if data[f"part{n}"] == way]
            for way in ("allowed", "struck")
        }
        if "swap" in self.data:
            decided = {"stock": data["stock"] or "?"}
        return {"version": data["version"], "verdict": CheckInVerdict(note=data["note"], **decided)}


@with_fields_of(CarLimits)
class CarLimitsForm(PlainForm):
    banned = forms.MultipleChoiceField(
        label="Banned weapons",
        required=False,
        choices=[(key, name[0].upper() + name[1:]) for key, name in weapon_names().items()],
        widget=forms.CheckboxSelectMultiple({"class": "ticks packed"}),
    )

    def clean(self) -> dict[str, Any]:
        return gathered(self, "car_limits", CarLimits)
