from typing import Any

from django import forms
from django.conf import settings

from duellists.models.clubs import Club
from rules_engine.careers.characters import CAMPAIGN_TOTALS, Death, IncidentRecorded, OpeningTotals
from rules_engine.people import skills
from tournaments.careers import characters
from website.kit.declared_forms import gathered, with_fields_of
from website.kit.forms import PlainForm, date_field, name_field

_LEVELS = [("", "Untrained")] + [
    (str(level), f"{f'+{level}' if level else 'Base'} ({skills.cost(level)} points)")
    for level in range(len(skills.STEPS))
]


def _suggest(field: forms.Field) -> None:
    field.widget.attrs |= {"list": "suggestions", "autocomplete": "off"}


class SkillsForm(PlainForm):
    """A level for each usual skill and each one held, and room for one more."""

    other = name_field("Another skill", required=False)
    other_level = forms.ChoiceField(label="Its level", choices=_LEVELS[1:], required=False)

    def __init__(self, *args: Any, initial: dict[str, int], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._skills = {
            f"skill_{n}": s for n, s in enumerate(dict.fromkeys([*skills.USUAL, *initial]))
        }
        for name, skill in self._skills.items():
            self.fields[name] = forms.ChoiceField(
                label=skill, choices=_LEVELS, required=False, initial=initial.get(skill)
            )
        self.order_fields(list(self._skills))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        levels = {skill: int(data[name]) for name, skill in self._skills.items() if data.get(name)}
        if data.get("other"):
            levels[data["other"]] = int(data.get("other_level") or 0)
        return {"skills": levels}


class DatedForm(PlainForm):
    day = date_field("Date")


@with_fields_of(characters.raise_skill)
class RaiseForm(DatedForm):
    field_order = ("skill",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _suggest(self.fields["skill"])


@with_fields_of(characters.add_line)
class LineForm(DatedForm):
    field_order = ("account", "amount", "reason")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _suggest(self.fields["account"])


@with_fields_of(IncidentRecorded)
class IncidentForm(DatedForm):
    death = forms.TypedChoiceField(
        required=False,
        coerce=Death,
        empty_value=None,
        choices=[("", "Survived"), *((death.value, death.title()) for death in Death)],
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["kills"] = data.get("kills") or 0
        return data if self.errors else {"incident": IncidentRecorded(**data)}


@with_fields_of(OpeningTotals)
class TotalsForm(PlainForm):
    def __init__(self, *args: Any, campaign: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if offset := settings.YEAR_OFFSET:
            self.fields["first_year"].help_text = f"The real year. The site adds {offset}."
        self._kept = {}
        if not campaign:
            for name in CAMPAIGN_TOTALS:
                self._kept[name] = self.initial[name]
                del self.fields[name]

    def clean(self) -> dict[str, Any]:
        self.cleaned_data.update(self._kept)
        return gathered(self, "totals", OpeningTotals)


class TransferForm(DatedForm):
    club = forms.ModelChoiceField(
        Club.objects.all(), to_field_name="slug", required=False, empty_label="No transfer"
    )
    field_order = ("club",)

    def clean(self) -> dict[str, Any]:
        club = self.cleaned_data.get("club")
        return self.cleaned_data | {"club": club and club.id}
