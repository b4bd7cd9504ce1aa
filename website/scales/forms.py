"""Choosing a scale that exists."""

from typing import Any

from django import forms

from rules_engine.core.errors import Refused
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import shipped
from tournaments.duels.scales.library import played_duels, scale_of
from tournaments.imports.sheets.files import scale_from_file
from website.kit.forms import PlainForm, tick_field

_PLANNED, _DRAFT = "programme:", "draft:"


class ChooseScaleForm(PlainForm):
    scale = forms.ChoiceField(initial="kills", help_text="You can edit it afterwards.")
    scale_file = forms.FileField(
        label="Or a scale file", required=False, widget=forms.FileInput({"accept": ".toml"})
    )

    def __init__(
        self,
        *args: Any,
        club: str,
        planned: Scale | None = None,
        draft: Scale | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self._given = {"": None, _PLANNED: planned, _DRAFT: draft}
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
        if draft:
            groups.insert(0, ("From the editor", [(_DRAFT, f"{draft.name}, as you left it")]))
            self.initial = {**self.initial, "scale": _DRAFT}
        self.fields["scale"].choices = groups  # type: ignore[attr-defined]

    def chosen_scale(self) -> Scale | None:
        key, file = self.cleaned_data["scale"], self.cleaned_data["scale_file"]
        try:
            if file:
                return scale_from_file(file.read())
            if key in self._given:
                return self._given[key]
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
