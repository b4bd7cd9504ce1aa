from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any

from django import forms
from msgspec.structs import asdict

from duellists.clubs.zones import zone_names
from duellists.models.roster import Duellist
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.programmes.prizes import Prizes
from rules_engine.championship.programmes.programme import PlannedRound, Setting, WildBy
from rules_engine.core import limits
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.library import shipped, staged
from website.kit.forms import PlainForm, name_field, text_field, tick_field
from website.kit.number_fields import AmountField, PurseField
from website.rulesets.forms import RulesetPicker
from website.scales.forms import ChooseScaleForm


class WallClockField(forms.DateTimeField):
    """A time on the venue's clock, which the framework would otherwise take for its own."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        try:
            return datetime.fromisoformat(value.strip()) if value else None
        except ValueError as error:
            raise forms.ValidationError("Write a time like 2036-07-26 10:00.") from error


class SettingForm(ChooseScaleForm):
    starts = WallClockField(required=False, help_text="On the venue's clock.")
    division = name_field("Division", required=False)
    arena = name_field("Arena", required=False)
    sponsor = name_field(
        "Sponsor", required=False, help_text="Backs each duel, and offers its winner a contract."
    )
    house_rules = text_field("House rules")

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
        setting = Setting(**{name: data.pop(name) for name in Setting.__struct_fields__})
        del data["scale_file"]
        return data | {"setting": setting}

    def _still_staged(self, scale: Scale) -> Scale:
        """Another scale keeps the options and arena, unless it brings a scenario or an arena."""
        was, own = self._staging, scale.staging
        usual = was and own and own.scenario == was.scenario and scale in shipped().values()
        described = was and (was.features or was.arena)
        return staged(scale, was) if usual or (described and not own) else scale


class DetailsForm(SettingForm):
    venue = name_field("Venue", required=False)
    time_zone = name_field("Time zone", help_text="Such as America/Chicago or Europe/London.")
    cap = forms.IntegerField(
        label="Most entrants", required=False, help_text="Anyone after that joins a waiting list."
    )
    approval = tick_field("An organizer approves even signed-in players")
    late_entry = tick_field("Sign-up stays open once it is running")
    check_in = tick_field("Draw only those who have checked in")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.zones = zone_names()
        self.fields["time_zone"].widget.attrs |= {"list": "zones", "autocomplete": "off"}


class StageForm(SettingForm):
    name = name_field("Round", help_text="A number, or a name such as Heats.")
    position = forms.IntegerField(min_value=1, max_value=limits.ROUNDS)
    final = tick_field("This is the final: one duel, which decides the title")
    heat_size = forms.IntegerField(label="Most in a heat")
    method = forms.TypedChoiceField(
        label="Draw",
        coerce=Method,
        choices=[("random", "At random"), ("seeded", "Seeded"), ("standing", "By standing")],
    )
    advance = forms.IntegerField(label="Through from each heat", required=False)
    wild_cards = forms.IntegerField(required=False)
    wild_by = forms.TypedChoiceField(
        label="Wild cards go by",
        coerce=WildBy,
        choices=[("score", "Score in the heat"), ("table", "The table")],
    )
    re_entry = tick_field("Those knocked out may re-enter a later heat")

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.errors:
            return data
        position = data.pop("position")
        data.update({name: data[name] or 0 for name in ("advance", "wild_cards")})
        return {"position": position, "stage": PlannedRound(**data)}


class PrizesForm(PlainForm):
    purse = PurseField("Purse, by final rank", help_text="Dollars, one place a line. Ties share.")
    fee = AmountField("Appearance fee", help_text="For everyone who fought.")
    duel_purse = PurseField("Purse for each duel, by place")
    prestige_bonus = tick_field("Prestige of 10 or more adds that percentage to a purse")
    prestige_times = forms.IntegerField(label="Prestige counts this many times")
    options_wait = tick_field("Winners of duels get their contract options only at the end")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["fee"] = data.get("fee") or Decimal(0)
        return data if self.errors else {"prizes": Prizes(**data)}


class ChoosingForm(PlainForm):
    chosen = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, error_messages={"required": "Tick who goes through."}
    )
    reason = text_field("Reason", required=True, help_text="This is public.")

    def __init__(self, among: Sequence[Duellist], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["chosen"].choices = [(one.id, one.name) for one in among]  # type: ignore[attr-defined]
