from typing import Any

from django import forms
from msgspec.structs import asdict, replace

from rules_engine.core import limits
from rules_engine.core.errors import Problem, Refused
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import staged
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scenarios.setting_up import clean_staging
from rules_engine.duel.staging import Feature, NumberAsked, Staging
from tournaments.duels.scenarios.briefings import scales_for
from tournaments.duels.scenarios.rows import FeatureRow, folded
from website.kit.forms import name_field
from website.scales.forms import ChooseScaleForm

_FIGURES = {"dp": "DP", "breaches": "Breaches", "weight": "Weight, lb"}
_COLUMNS = ("kind", "name", "count", *_FIGURES)
_SPARE = 3


class ScenarioForm(ChooseScaleForm):
    """`staging` is what it starts from, and names the scenario. With none, it takes one away."""

    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        *args: Any,
        club: str,
        current: Scale | None,
        staging: Staging | None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, club=club, planned=current, **kwargs)
        self.staging, self.scenario = staging, scenario_of(staging)
        self._offer_scales(current)
        for key, number in self.scenario.options.items():
            self.fields[f"option_{key}"] = _number_field(number, self.scenario.option(key))
        self._size = 0
        # The form's row for each feature, since a row with a count makes several.
        self._origins: list[int] = []
        self._before = folded(self.scenario.features(0)) if self.scenario.describable else []
        if self.scenario.describable:
            self._add_arena()

    def _offer_scales(self, current: Scale | None) -> None:
        field: Any = self.fields["scale"]
        field.help_text = "Any will do. The scenario's plays that it lacks are added, for 0 points."
        if current:
            field.choices = [("In use", field.choices[0][1]), *field.choices[1:]]
        was = current.staging.scenario if current and current.staging else ""
        if was != self.scenario.key and (own := scales_for(self.scenario.key)):
            self.initial = {**self.initial, "scale": next(iter(own))}

    def _add_arena(self) -> None:
        name = self.scenario.staging.arena
        self.fields["arena"] = name_field("Arena's name", required=False, initial=name)
        kinds = {"": "None", **{kind: kind.capitalize() for kind in self.scenario.describable}}
        sent = sum(f"kind_{n}" in self.data for n in range(limits.ARENA_FEATURES))
        wanted = sent or len(self._before)
        if not sent or "more" in self.data:
            wanted += _SPARE
        self._size = min(wanted, limits.ARENA_FEATURES)
        for n in range(self._size):
            self.fields |= {
                f"kind_{n}": forms.ChoiceField(label="Kind", choices=kinds, required=False),
                f"name_{n}": name_field("Name", required=False),
                f"count_{n}": forms.IntegerField(
                    label="How many", required=False, min_value=0, max_value=limits.ARENA_FEATURES
                ),
                **{
                    f"{figure}_{n}": forms.IntegerField(label=label, required=False)
                    for figure, label in _FIGURES.items()
                },
            }
        for n, (feature, count) in enumerate(self._before):
            facts = asdict(feature) | {"count": count}
            self.initial = {**self.initial, **{f"{k}_{n}": v for k, v in facts.items() if v}}

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[f"option_{key}"] for key in self.scenario.options]

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{column}_{n}"] for column in _COLUMNS] for n in range(self._size)]

    def is_valid(self) -> bool:
        """Asking for more rows saves nothing."""
        return super().is_valid() and "more" not in self.data

    def clean(self) -> dict[str, Any]:
        features = self._features()
        scale = None if self.errors else self.chosen_scale()
        if not scale:
            return self.cleaned_data
        data, staging = self.cleaned_data, self.staging
        try:
            if staging:
                options = {key: data[f"option_{key}"] for key in self.scenario.options}
                arena = data.get("arena", "")
                staging = self._tidied(Staging(staging.scenario, arena, options, features))
            return {"scale": staged(scale, staging), "version": data["version"]}
        except Refused as refusal:
            for problem in refusal.problems:
                self.show(problem)
            return data

    def _tidied(self, staging: Staging) -> Staging:
        """The scenario's own arena, left as it is, is not one that the club has described."""
        staging = clean_staging(staging)
        usual = scenario_of(Staging(staging.scenario)).features(0)
        untouched = list(staging.features) == usual and not staging.arena
        return replace(staging, features=()) if untouched else staging

    def _features(self) -> tuple[Feature, ...]:
        features: list[Feature] = []
        for n in range(self._size):
            if any(f"{column}_{n}" in self.errors for column in _COLUMNS):
                continue
            kind, name, count, *figures = (self.cleaned_data[f"{c}_{n}"] for c in _COLUMNS)
            if not kind and count != 0 and (name or any(figures)):
                self.add_error(f"kind_{n}", "Choose a kind, or make the count 0 to leave it out.")
            if not kind:
                continue
            name = name or self.scenario.describable[kind].name
            feature = Feature(kind, name, *(figure or 0 for figure in figures))
            made = FeatureRow(feature, 1 if count is None else count).features()
            features += made
            self._origins += [n] * len(made)
        if self._size and not (features or self.errors):
            self.add_error(None, "Describe at least one thing in the arena.")
        return tuple(features)

    def show(self, problem: Problem) -> None:
        message = problem.message
        if problem.row and problem.row <= len(self._origins) and problem.field in _COLUMNS:
            self.add_error(f"{problem.field}_{self._origins[problem.row - 1]}", message)
        else:
            super().show(Problem(message, problem.field))


def _number_field(number: NumberAsked, value: int) -> forms.Field:
    if number.names:
        choices = list(enumerate(number.names, number.least))
        return forms.TypedChoiceField(
            label=number.label, choices=choices, coerce=int, initial=value
        )
    return forms.IntegerField(
        label=number.label, min_value=number.least, max_value=number.most, initial=value
    )
