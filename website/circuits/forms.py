from itertools import groupby
from typing import Any

from django import forms

from rules_engine.championship.circuits.stream import TIEBREAKS, USUAL_WEIGHTS, Tier
from rules_engine.championship.tables.rule import TableRule
from tournaments.championships.circuits.models import Circuit
from tournaments.results.models.championships import Championship
from website.championships.forms import TiebreakForm
from website.kit.forms import PlainForm, name_field, text_field, version_field
from website.kit.number_fields import PlacesField, PointsField

_USUAL = ", ".join(f"{tier} {weight}" for tier, weight in USUAL_WEIGHTS.items())


class CircuitForm(TiebreakForm):
    offered = TIEBREAKS

    name = name_field("Circuit name")
    about = text_field(
        "About it", help_text="Who takes part, and what is at stake. This is public."
    )
    places = PlacesField(
        "Points for each rank in a leg",
        required=True,
        help_text="From first down. They are multiplied by the leg's weight.",
    )
    best = forms.IntegerField(
        label="Count only the best legs",
        required=False,
        min_value=1,
        help_text="How many of each duellist's legs count. If empty, all do.",
    )

    def clean(self) -> dict[str, Any]:
        """The operation's arguments."""
        data = self.cleaned_data
        if self.errors:
            return data
        breaks = self.pop_tiebreaks()
        rule = TableRule(places=data.pop("places"), best=data.pop("best"), tiebreaks=breaks)
        return {**data, "rule": rule}


class EditCircuitForm(CircuitForm):
    version = version_field()


class WeightForm(PlainForm):
    tier = forms.TypedChoiceField(
        choices=[(tier.value, tier.capitalize()) for tier in Tier], coerce=Tier
    )
    weight = PointsField("Weight", help_text=f"If empty, it follows the tier: {_USUAL}.")


class EditLegForm(WeightForm):
    version = version_field()


class NewLegForm(WeightForm):
    championship = forms.ChoiceField(help_text="Any club's. Nothing in it changes.")

    field_order = ("championship",)

    def __init__(self, circuit: Circuit, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = Championship.public()
        # The second of two clicks names what has just become a leg.
        if not self.is_bound:
            offered = offered.exclude(circuit_legs__circuit=circuit)
        in_order = offered.order_by("club__sort_name", "club", "-opened")
        groups = [
            (club.name, [(one.id, one.name) for one in own])
            for club, own in groupby(in_order, lambda one: one.club)
        ]
        fields: Any = self.fields
        fields["championship"].choices = [("", "Choose one"), *groups]
