from collections.abc import Callable
from typing import Any, TypeVar

from django import forms

from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.errors import Refused
from rules_engine.duel.scale import Scale
from tournaments.imports.sheets.files import rule_from_file, scale_from_file
from tournaments.imports.sheets.questions import Options
from website.kit.forms import PlainForm, name_field

T = TypeVar("T")


class UploadForm(PlainForm):
    championship = name_field(
        "Championship", help_text="A new name makes a new championship. An old one adds to it."
    )
    sheet = forms.ChoiceField(
        label="The sheet holds",
        required=False,
        choices=[("results", "Results, in any layout"), ("plays", "Plays, one on each row")],
    )
    file = forms.FileField(
        label="Spreadsheet",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"}),
        help_text="Excel, OpenDocument or CSV, up to 20 MB.",
    )
    cells = forms.CharField(
        label="Or paste its cells, or a report",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
        help_text="Cells with their header row, or lines such as “1st - Mona Overdrive”.",
    )
    rules = forms.FileField(
        label="Table rule file",
        required=False,
        widget=forms.FileInput({"accept": ".toml"}),
        help_text="In TOML. Without one, you can set points and tie-breaks in a form afterwards.",
    )
    scale = forms.FileField(
        label="Scale file",
        required=False,
        widget=forms.FileInput({"accept": ".toml"}),
        help_text="For a play sheet that names a scale which the club has not used yet.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["championship"].widget.attrs |= {"list": "championships", "autocomplete": "off"}

    def clean_rules(self) -> TableRule | None:
        return self._read("rules", rule_from_file)

    def clean_scale(self) -> Scale | None:
        return self._read("scale", scale_from_file)

    def _read(self, field: str, read: Callable[[bytes], T]) -> T | None:
        try:
            return read(file.read()) if (file := self.cleaned_data[field]) else None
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
            "scale": data["scale"],
            "sheet": data["sheet"] or "results",
            "options": Options(is_from_a_page=True),
        }
