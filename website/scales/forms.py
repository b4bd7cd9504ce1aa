from collections.abc import Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any

from django import forms
from msgspec.structs import asdict

from rules_engine.core import limits
from rules_engine.core.errors import Problem, Refused
from rules_engine.core.figures import plain
from rules_engine.duel.play import spelt_out
from rules_engine.duel.scale import Multiplier, Order, Removal, Scale, ScaleLine, Tiebreak, Winner
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scales.words import ORDERS
from tournaments.duels.scales.library import played_duels, scale_of
from tournaments.imports.sheets.files import scale_from_file
from website.kit.forms import PlainForm, name_field, text_field, tick_field, version_field
from website.kit.number_fields import PlacesField, PointsField

_TIEBREAKS = [f"tiebreak_{number}" for number in range(len(Tiebreak))]
_SPARE_LINES = 3

_PLANNED = "programme:"
_REMOVALS = {
    Removal.NONE: "No",
    Removal.DUEL: "From this duel",
    Removal.CHAMPIONSHIP: "From the championship",
    Removal.REFEREE: "If the referee says so",
}
_WINNERS = {
    Winner.FIRST: "Whoever comes first",
    Winner.POSITIVE_SCORE: "Whoever comes first, if anyone scores above 0",
    Winner.LAST_DRIVER: "The last surviving driver, or else the best score above 0",
    Winner.NOBODY: "Nobody",
}


class ChooseScaleForm(PlainForm):
    scale = forms.ChoiceField(initial="kills", help_text="You can edit it afterwards.")
    scale_file = forms.FileField(
        label="Or a scale file", required=False, widget=forms.FileInput({"accept": ".toml"})
    )

    def __init__(self, *args: Any, club: str, planned: Scale | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._planned = planned
        self._duels = {f"duel:{duel.id}": duel for duel in played_duels(club)[:50]}
        standard = [
            (key, s.name + (" (partial)" if s.partial else "")) for key, s in shipped().items()
        ]
        copies = [(key, f"{duel.scale_name}, from {duel}") for key, duel in self._duels.items()]
        groups = [("Shipped", standard)]
        if copies:
            groups.append(("Copy from one of our duels", copies))
        if planned:
            groups.insert(0, ("In the programme", [(_PLANNED, planned.name)]))
            self.initial = {**self.initial, "scale": _PLANNED}
        self.fields["scale"].choices = groups  # type: ignore[attr-defined]

    def chosen_scale(self) -> Scale | None:
        key, file = self.cleaned_data["scale"], self.cleaned_data["scale_file"]
        try:
            if file:
                return scale_from_file(file.read())
            if key in ("", _PLANNED):
                return self._planned if key else None
            return scale_of(self._duels[key]) if key in self._duels else shipped()[key]
        except Refused as refusal:
            self.add_error("scale_file", str(refusal))
            return None

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data if self.errors else {"scale": self.chosen_scale()}


class ReplaceScaleForm(ChooseScaleForm):
    def __init__(self, *args: Any, scenario: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if scenario:
            self.fields["leave"] = tick_field(f"Drop this duel's set-up for {scenario}")

    def clean(self) -> dict[str, Any]:
        return super().clean() | {"keep_staging": not self.cleaned_data.get("leave")}


def _one_of(label: str, words: Mapping[Any, str], default: StrEnum) -> forms.TypedChoiceField:
    choices = [(each.value, text) for each, text in words.items()]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=type(default), required=False, empty_value=default
    )


def _count(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=limits.TALLY)


def _suggesting(label: str, datalist: str) -> forms.CharField:
    widget = forms.TextInput({"list": datalist, "autocomplete": "off"})
    return name_field(label, required=False, widget=widget)


def _window() -> dict[str, forms.Field]:
    return {
        "method": _suggesting("Only by method", "methods"),
        "from_turn": _count("From turn"),
        "to_turn": _count("Up to turn"),
    }


def _line_fields() -> dict[str, forms.Field]:
    return {
        "play": _suggesting("Play", "plays"),
        "points": PointsField("Scorer"),
        "victim": PointsField("Victim"),
        "label": name_field("Button label", required=False),
        **_window(),
        "limit": _count("Most times each"),
        "limit_in_duel": _count("Most in the duel"),
        "nth": _count("Only the nth time"),
        "raises": PointsField("Raises multiplier by"),
        "until": _suggesting("Only until the first", "plays"),
        "cancels": _suggesting("Makes good one", "plays"),
        "removes": _one_of("Disqualifies", _REMOVALS, Removal.NONE),
        "prestige": forms.IntegerField(label="Prestige", required=False),
        "wins": tick_field("Wins the duel"),
        "once_per_level": tick_field("Once at each multiplier"),
        "reduces_kill": tick_field("Comes off a later kill of the target"),
        "finishes": tick_field("Finishes the course"),
    }


class ScaleForm(PlainForm):
    """A line with no play, or a multiplier with no factor, is left out."""

    name = name_field("Scale name")
    about = text_field("Notes")
    partial = tick_field("We know only part of this scale")
    order = forms.TypedChoiceField(
        label="Who wins",
        choices=[(order.value, text) for order, text in ORDERS.items()],
        coerce=Order,
    )
    winner = _one_of("If no play wins it, the winner is", _WINNERS, Winner.FIRST)
    places = PlacesField(
        "Points for lasting", help_text="For the last one running down: 15, 10, 5."
    )
    target_score = PointsField("Ends at a score of")
    turn_limit = _count("Ends after turn")
    out_when_immobile = tick_field("A vehicle that cannot move is out")
    scores_when_out = tick_field("A duellist who is out can still gain points")

    def __init__(self, scale: Scale, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**self.initial, **_initial(scale)}
        self.fields["version"] = version_field()
        self._staging = scale.staging
        self._rows = {
            "line": min(len(scale.lines) + _SPARE_LINES, limits.SCALE_LINES),
            "multiplier": len(scale.multipliers) + 1,
        }
        # The form that was sent may have had more rows than the stored scale now needs.
        for prefix, first in (("line", "play"), ("multiplier", "factor")):
            sent = [
                n + 1 for n in range(limits.SCALE_LINES) if f"{prefix}_{n}_{first}" in self.data
            ]
            self._rows[prefix] = max([self._rows[prefix], *sent])
        self._filled: list[int] = []
        for prefix in self._rows:
            for row in range(self._rows[prefix]):
                fields = self._fields_of(prefix).items()
                self.fields.update((f"{prefix}_{row}_{name}", field) for name, field in fields)
        choices = [("", "None"), *((each.value, spelt_out(each).capitalize()) for each in Tiebreak)]
        for index, name in enumerate(_TIEBREAKS):
            label = "Then" if index else "Tie-break"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def lines(self) -> Iterator[dict[str, Any]]:
        for fields in self._bound("line"):
            is_set = any(field.value() or field.errors for field in fields[3:])
            yield {"main": fields[:3], "more": fields[3:], "open": is_set}

    @property
    def multipliers(self) -> list[list[forms.BoundField]]:
        return self._bound("multiplier")

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAKS]

    def show(self, problem: Problem) -> None:
        if problem.row is None:
            super().show(problem)
        else:
            self.add_error(f"line_{self._filled[problem.row - 1]}_{problem.field}", problem.message)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        lines, multipliers = self._given("line"), self._given("multiplier")
        self._filled = [row for row, line in enumerate(lines) if "play" in line]
        scale = Scale(
            **{name: data[name] for name in self.base_fields},
            lines=tuple(ScaleLine(**line) for line in lines if "play" in line),
            multipliers=tuple(Multiplier(**each) for each in multipliers if "factor" in each),
            staging=self._staging,
            tiebreaks=tuple(Tiebreak(data[name]) for name in _TIEBREAKS if data[name]),
        )
        return {"scale": scale, "version": data["version"]}

    @staticmethod
    def _fields_of(prefix: str) -> dict[str, forms.Field]:
        return _line_fields() if prefix == "line" else {"factor": PointsField("Times"), **_window()}

    def _bound(self, prefix: str) -> list[list[forms.BoundField]]:
        names = list(self._fields_of(prefix))
        return [[self[f"{prefix}_{row}_{n}"] for n in names] for row in range(self._rows[prefix])]

    def _given(self, prefix: str) -> list[dict[str, Any]]:
        return [
            {
                field.name.split("_", 2)[2]: value
                for field in fields
                if (value := self.cleaned_data[field.name]) not in (None, "")
            }
            for fields in self._bound(prefix)
        ]


def _initial(scale: Scale) -> dict[str, Any]:
    initial = asdict(scale) | {"order": scale.order.value, "winner": scale.winner.value}
    initial |= {name: each.value for name, each in zip(_TIEBREAKS, scale.tiebreaks, strict=False)}
    for prefix, rules in (("line", scale.lines), ("multiplier", scale.multipliers)):
        for row, rule in enumerate(rules):
            for name, value in asdict(rule).items():
                if isinstance(value, Decimal):
                    value = plain(value) if value or name == "factor" else None
                elif name in ("play", "method", "until", "cancels"):
                    value = spelt_out(value)
                elif name == "prestige":
                    value = value or None
                initial[f"{prefix}_{row}_{name}"] = value
    return initial
