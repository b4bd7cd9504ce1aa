from collections.abc import Sequence
from typing import Any

from django import forms
from msgspec.structs import asdict

from duellists.clubs.zones import zone_names
from duellists.models.aliases import one_profile_each
from duellists.models.roster import Duellist
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.programmes.programme import PlannedRound, Programme, Setting, WildBy
from rules_engine.core import limits
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import shipped, staged
from website.kit.declared_forms import gathered, with_fields_of
from website.kit.forms import PlainForm, text_field
from website.rulesets.forms import RulesetPicker
from website.scales.forms import ChooseScaleForm


@with_fields_of(Setting)
class SettingForm(ChooseScaleForm):
    def __init__(
        self, *args: Any, club: str, setting: Setting, initial: Any, **kwargs: Any
    ) -> None:
        initial = {**asdict(setting), **(initial or {}), "scale": ""}
        super().__init__(*args, club=club, planned=setting.scale, initial=initial, **kwargs)
        self._staging = setting.staging
        self.fields["ruleset"] = RulesetPicker(club, setting.ruleset, "Not set here")
        scale: Any = self.fields["scale"]
        scale.choices, scale.required = [("", "Not set here"), *scale.choices], False
        scale.help_text = ""

    def clean(self) -> dict[str, Any]:
        """What is left in the data is a subclass's own."""
        scale, data = None if self.errors else self.chosen_scale(), self.cleaned_data
        if self.errors:
            return data
        data["scale"] = scale and self._still_staged(scale)
        del data["scale_file"]
        return gathered(self, "setting", Setting)

    def _still_staged(self, scale: Scale) -> Scale:
        """Another scale keeps the options and arena, unless it brings a scenario or an arena."""
        was, own = self._staging, scale.staging
        usual = was and own and own.scenario == was.scenario and scale in shipped().values()
        described = was and (was.features or was.arena)
        return staged(scale, was) if usual or (described and not own) else scale


@with_fields_of(Programme)
class DetailsForm(SettingForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.zones = zone_names()
        self.fields["time_zone"].widget.attrs |= {"list": "zones", "autocomplete": "off"}


@with_fields_of(PlannedRound)
class StageForm(SettingForm):
    position = forms.IntegerField(min_value=1, max_value=limits.ROUNDS)
    method = forms.TypedChoiceField(
        label="Draw",
        coerce=Method,
        choices=[("random", "At random"), ("seeded", "Seeded"), ("standing", "By standing")],
    )
    wild_by = forms.TypedChoiceField(
        label="Wild cards go by",
        coerce=WildBy,
        choices=[("score", "Score in the heat"), ("table", "The table")],
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        return gathered(self, "stage", PlannedRound)


@with_fields_of(Prizes)
class PrizesForm(PlainForm):
    field_order = ("purse", "fee")

    def clean(self) -> dict[str, Any]:
        return gathered(self, "prizes", Prizes)


class ChoosingForm(PlainForm):
    chosen = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick who goes through."}
    )
    reason = text_field("Reason", required=True, help_text="This is public.")

    def __init__(self, among: Sequence[Duellist], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["chosen"].choices = _entries(among)  # type: ignore[attr-defined]


def _entries(among: Sequence[Duellist]) -> list[tuple[str, str]]:
    """A merge leaves seats alone, so one duellist may hold two entries."""
    main = {one.id for one in one_profile_each(among)}
    return [(one.id, one.name if one.id in main else f"{one.name} (merged entry)") for one in among]
