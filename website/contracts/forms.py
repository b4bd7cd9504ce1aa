from django import forms

from duellists.models.roster import Duellist
from duellists.roster.finding import find_duellist
from rules_engine.core.errors import Refused
from website.kit.forms import PlainForm, date_field, name_field, text_field, version_field
from website.sponsors.forms import TermsForm, dollars_field


class OfferForm(TermsForm):
    duellist = name_field(
        "Duellist",
        help_text="From any club. For one of two namesakes, give the end of the profile's address.",
        widget=forms.TextInput({"list": "roster", "autocomplete": "off"}),
    )
    starts = date_field(
        "Starts on",
        required=False,
        help_text="If empty, today, or the latest date in the duellist's career if that is later.",
    )

    def clean_duellist(self) -> str:
        try:
            return find_duellist(Duellist.objects.all(), self.cleaned_data["duellist"]).id
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class OptionForm(PlainForm):
    starts = date_field("Starts on", required=False, help_text="Not before the win.")
    version = version_field()


class EndForm(PlainForm):
    day = date_field("Last day", help_text="Whole months are paid, up to and including this day.")
    reason = text_field("Reason", help_text="The sponsor need not give one. This is public.")


class WithdrawForm(EndForm):
    day = None  # type: ignore[assignment]


class TripForm(PlainForm):
    day = date_field("Date")
    where = name_field("Where, or what for", required=False)


class PurchaseForm(PlainForm):
    day = date_field("Date")
    item = name_field("Item")
    list_price = dollars_field("List price, $")
