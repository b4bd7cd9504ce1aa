from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import QuerySet

from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tournaments.sponsors.models import Sponsor
from website.kit.forms import PlainForm, name_field, text_field, version_field


def dollars_field(label: str, **options: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, decimal_places=2, **options)


class TermsForm(PlainForm):
    income = dollars_field("Income, $ a month", required=False, help_text="Paid in arrears.")
    trips = forms.IntegerField(label="Trips a year", min_value=0, help_text="To promote it.")
    price = forms.IntegerField(
        label="Equipment, % of list", min_value=0, max_value=100, help_text="25 is 75% off."
    )
    months = forms.IntegerField(
        label="Length in months", required=False, min_value=1, help_text="If empty, until ended."
    )

    def clean(self) -> dict[str, Any]:
        """The operation's arguments."""
        data = self.cleaned_data
        if not self.errors:
            data["income"] = data["income"] or Decimal(0)
            data["terms"] = Terms(**{name: data.pop(name) for name in Terms.__struct_fields__})
        return data


class SponsorForm(TermsForm):
    name = name_field("Sponsor's name")
    about = text_field("About it", help_text="What it sells, and where. This is public.")


class EditSponsorForm(SponsorForm):
    version = version_field()


class BackingForm(PlainForm):
    sponsor = forms.ChoiceField(help_text="Those kept by the clubs that you organize.")
    option = forms.BooleanField(
        label="The winner gets the option of a contract",
        required=False,
        help_text="On the sponsor's usual terms. Tied winners each get one.",
    )

    def __init__(self, kind: Backed, kept: QuerySet[Sponsor], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: Any = self.fields
        fields["sponsor"].choices = [(one.id, f"{one} ({one.club})") for one in kept]
        if not kind.can_be_won:
            del fields["option"]
