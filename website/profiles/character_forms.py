from typing import Any

from django import forms
from django.conf import settings

from duellists.models.clubs import Club
from rules_engine.careers.characters import Death, IncidentRecorded, OpeningTotals
from rules_engine.people import skills
from website.kit.forms import PlainForm, date_field, name_field, text_field
from website.kit.number_fields import AmountField, PointsField

_LEVELS = [("", "Untrained")] + [
    (str(level), f"{f'+{level}' if level else 'Base'} ({skills.cost(level)} points)")
    for level in range(len(skills.STEPS))
]


def _count(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, **options)


def _suggesting(label: str, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": "suggestions", "autocomplete": "off"})
    return name_field(label, widget=widget, **options)


class CampaignForm(PlainForm):
    campaign = forms.BooleanField(
        label="We play it: show our duellists' skills, prestige and cash", required=False
    )
    clone_cost = AmountField(
        "A new clone costs",
        help_text="Charged for each death. Gold Cross asks $10,000 to grow one.",
    )
    clone_cost_from = date_field(
        "For deaths from",
        required=False,
        help_text="If empty, your first price covers all deaths so far, and a later one applies "
        "from now. To put a mistyped price right, give the day from which it should apply.",
    )


class BiographyForm(PlainForm):
    biography = text_field("Biography", help_text="This is public.")
    retired_on = date_field("Retired on", required=False, help_text="Empty it for a comeback.")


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


class RaiseForm(DatedForm):
    skill = _suggesting("Skill", help_text="A new skill also takes $1,000.")
    field_order = ("skill",)


class LineForm(DatedForm):
    account = _suggesting("Ledger", help_text="Prestige, cash, general, or a skill's name.")
    amount = AmountField("Amount", required=True, help_text="With a minus to take some away.")
    reason = text_field("Reason", required=True, help_text="This is public.")
    field_order = ("account", "amount", "reason")


class IncidentForm(DatedForm):
    story = text_field("What happened", required=True, help_text="This is public.")
    kills = _count("Vehicle kills")
    confirmed = forms.BooleanField(
        label="The kills are confirmed (on the road, 2 in 6 are)", required=False, initial=True
    )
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


class TotalsForm(PlainForm):
    first_year = _count("First year")
    duels = _count("Duels")
    wins = PointsField("Wins")
    deaths = _count("Deaths in Duels")
    shots = _count("Shots")
    hits = _count("Hits")
    combatants_killed = _count("People killed")
    vehicle_kills = _count("Vehicle kills")
    prestige = AmountField("Prestige")
    cash = AmountField("Cash")
    skill_points = _count("Skill points earned")

    def __init__(self, *args: Any, campaign: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if offset := settings.YEAR_OFFSET:
            self.fields["first_year"].help_text = f"The real year. The site adds {offset}."
        self._kept = {}
        for name in () if campaign else ("prestige", "cash", "skill_points"):
            self._kept[name] = self.initial[name]
            del self.fields[name]

    def clean(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return {"totals": OpeningTotals(**given, **self._kept)}


class TransferForm(DatedForm):
    club = forms.ModelChoiceField(
        Club.objects.all(), to_field_name="slug", required=False, empty_label="No transfer"
    )
    field_order = ("club",)

    def clean(self) -> dict[str, Any]:
        club = self.cleaned_data.get("club")
        return self.cleaned_data | {"club": club and club.id}
