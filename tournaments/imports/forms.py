from typing import Any

from django import forms

from duellists.web.forms import PlainForm, name_field
from rules_engine.errors import Refused
from rules_engine.tables.rule import TableRule
from tournaments.sheets.duels import CHOICES, Options
from tournaments.sheets.files import rule_from_file


class OptionsForm(PlainForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, choices in CHOICES.items():
            self.fields[name] = forms.ChoiceField(
                choices=[("", "Work it out"), *choices.items()], required=False
            )

    def clean(self) -> dict[str, Any]:
        return {"options": Options(**self.cleaned_data)}


class UploadForm(PlainForm):
    championship = name_field(
        "Championship", help_text="A new name makes a new championship. An old one adds to it."
    )
    file = forms.FileField(
        label="Spreadsheet",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text="CSV, TSV or XLSX, up to 20 MB.",
    )
    cells = forms.CharField(
        label="Or paste its cells",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
        help_text="Copy them from the spreadsheet, header row included.",
    )
    rules = forms.FileField(
        label="Table rule file",
        required=False,
        widget=forms.FileInput({"accept": ".toml"}),
        help_text="In TOML. Without one, you can set points and tie-breaks in a form afterwards.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["championship"].widget.attrs |= {"list": "championships", "autocomplete": "off"}

    def clean_rules(self) -> TableRule | None:
        try:
            return rule_from_file(file.read()) if (file := self.cleaned_data["rules"]) else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        file, cells = data["file"], data["cells"]
        if bool(file) == bool(cells.strip()):
            raise forms.ValidationError("Choose a file or paste cells: one of the two.")
        return {
            "championship": data["championship"],
            "data": file.read() if file else cells.encode(),
            "filename": file.name if file else "",
            "rule": data["rules"],
        }
