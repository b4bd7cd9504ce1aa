from itertools import groupby
from typing import Any

from django import forms

from rules_engine.championship.circuits.stream import TIEBREAKS
from rules_engine.championship.tables.rule import TableRule
from tournaments.championships.circuits.models import Circuit
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.results.models.championships import Championship
from website.championships.forms import TiebreakForm
from website.kit.declared_forms import gathered, with_fields_of
from website.kit.forms import PlainForm, version_field
from website.kit.number_fields import PlacesField


@with_fields_of(found_circuit)
class CircuitForm(TiebreakForm):
    offered = TIEBREAKS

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
        if not self.errors:
            self.cleaned_data["tiebreaks"] = self.pop_tiebreaks()
        return gathered(self, "rule", TableRule)


class EditCircuitForm(CircuitForm):
    version = version_field()


@with_fields_of(set_leg)
class EditLegForm(PlainForm):
    version = version_field()


@with_fields_of(set_leg)
class NewLegForm(PlainForm):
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
        fields["tier"].initial = None
