from django import forms

from duellists.models.roster import Duellist
from duellists.roster.finding import find_duellist
from rules_engine.core.errors import Refused
from tournaments.sponsors.contracts.operations import answer_option, offer_contract
from website.kit.declared_forms import with_fields_of
from website.kit.forms import PlainForm, name_field, version_field
from website.sponsors.forms import TermsForm


@with_fields_of(offer_contract)
class OfferForm(TermsForm):
    duellist = name_field(
        "Duellist",
        help_text="From any club. For one of two namesakes, give the end of the profile's address.",
        widget=forms.TextInput({"list": "roster", "autocomplete": "off"}),
    )

    def clean_duellist(self) -> str:
        try:
            return find_duellist(Duellist.objects.all(), self.cleaned_data["duellist"]).id
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


@with_fields_of(answer_option)
class OptionForm(PlainForm):
    version = version_field()
