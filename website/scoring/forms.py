from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import forms

from rules_engine.core.errors import Problem
from rules_engine.core.text import ordinal
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from tournaments.duels.scoring.answers import LiveEntrant
from website.duels.forms import HeadingForm
from website.kit.declared_forms import with_fields_of
from website.kit.forms import PlainForm, text_field, version_field
from website.rulesets.forms import RulesetPicker
from website.scales.forms import ChooseScaleForm


@with_fields_of(Switches)
class SettingsForm(HeadingForm):
    def settings(self) -> dict[str, Any]:
        switches = Switches(self.cleaned_data["counts_shots"], self.cleaned_data["in_teams"])
        return {"heading": self.heading(), "switches": switches}

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data if self.errors else self.settings()


class StartForm(SettingsForm, ChooseScaleForm):
    entrants = forms.CharField(
        widget=forms.Textarea({"rows": 6, "autocapitalize": "words"}),
        max_length=10_000,
        help_text="One name a line. New names join the roster. For a team, write "
        "“Mona Overdrive / Night Shift”. More can enter later.",
    )

    def __init__(self, *args: Any, club: str, programmed: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, club=club, **kwargs)
        blank = "As in the programme" if programmed else "The usual: Classic"
        self.fields["ruleset"] = RulesetPicker(club, blank=blank)
        self.fields["ruleset"].help_text = "For full depth. You can build your own afterwards."

    def clean(self) -> dict[str, Any]:
        scale = None if self.errors else self.chosen_scale()
        if self.errors:
            return self.cleaned_data
        lines = self.cleaned_data["entrants"].replace("\t", " / ").splitlines()
        entrants = [line.partition(" / ")[::2] for line in lines if line.strip()]
        ruleset = self.cleaned_data["ruleset"]
        return {**self.settings(), "scale": scale, "ruleset": ruleset, "entrants": entrants}

    def show(self, problem: Problem) -> None:
        if problem.row is None:
            super().show(problem)
        else:
            self.add_error("entrants", f"Name {problem.row}: {problem.message}")


class CloseForm(PlainForm):
    version = version_field()
    # How many held taps its page told of.
    held = forms.IntegerField(widget=forms.HiddenInput, required=False)
    result = forms.ChoiceField(
        label="Who wins?",
        required=False,
        choices=[("", "As the scale says"), ("named", "Those ticked below"), ("nobody", "Nobody")],
    )
    winners = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    reason = text_field(
        "Reason", help_text="Needed if you name winners or break a tie. It is public."
    )

    def __init__(
        self, standing: Sequence[LiveEntrant], held: int, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**self.initial, "held": held}
        self._held = held
        everyone = [(row["id"], row["name"]) for row in standing]
        self.fields["winners"].choices = everyone  # type: ignore[attr-defined]
        self._ties = []
        for place, level in groupby((r for r in standing if r["place"]), lambda row: row["place"]):
            tied = [("", "Leave it tied"), *((row["id"], row["name"]) for row in level)]
            for at in range(place, place + len(tied) - 2):
                self._ties.append(f"tie_{at}")
                label = f"{ordinal(at)} place goes to"
                self.fields[f"tie_{at}"] = forms.ChoiceField(
                    label=label, choices=tied, required=False
                )

    @property
    def tie_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._ties]

    @property
    def shows_ties(self) -> bool:
        """Lower ties are usually left, so their fields are folded away until one is used."""
        return "tie_1" in self._ties or any(field.value() for field in self.tie_fields)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if (data["result"] == "named") != bool(data["winners"]):
            raise forms.ValidationError(
                "To name winners, choose “Those ticked below” and tick them."
            )
        # A held tap is no event, so the duel's version does not show that one has come.
        if self._held > (data["held"] or 0):
            self.data["held"] = self._held  # type: ignore[index]
            raise forms.ValidationError("A tap was held after you opened this page. See below.")
        winners = tuple(data["winners"]) if data["result"] else None
        order = tuple(dict.fromkeys(data[name] for name in self._ties if data[name]))
        return {"call": Call(winners, order, data["reason"]), "version": data["version"]}
