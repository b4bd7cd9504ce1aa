from typing import Any

from django import forms
from django.db.models import QuerySet

from rules_engine.people.contracts import Terms
from rules_engine.people.sponsors import Backed
from tournaments.sponsors.models import Sponsor
from tournaments.sponsors.operations import back, register_sponsor
from website.kit.declared_forms import gathered, with_fields_of
from website.kit.forms import PlainForm, version_field


@with_fields_of(Terms)
class TermsForm(PlainForm):
    def clean(self) -> dict[str, Any]:
        return gathered(self, "terms", Terms)


@with_fields_of(register_sponsor)
class SponsorForm(TermsForm):
    pass


class EditSponsorForm(SponsorForm):
    version = version_field()


@with_fields_of(back)
class BackingForm(PlainForm):
    sponsor = forms.ChoiceField(help_text="Those kept by the clubs that you organize.")
    field_order = ("sponsor",)

    def __init__(self, kind: Backed, kept: QuerySet[Sponsor], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: Any = self.fields
        fields["sponsor"].choices = [(one.id, f"{one} ({one.club})") for one in kept]
        if not kind.can_be_won:
            del fields["option"]
