"""The form on an import's page: its questions, and a chooser over each column."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from msgspec.structs import replace

from eventlog.chain import sha256
from tournaments.imports.models import ImportJob
from tournaments.imports.preview import ShownColumn
from tournaments.imports.sheets.headings import PLAYS, RESULTS, Vocabulary
from tournaments.imports.sheets.questions import NOTATIONS, Question
from website.kit.forms import PlainForm
from website.kit.number_fields import PlacesField


@dataclass
class Choosers:
    """One tab's columns, each with the field that says what it holds."""

    tab: str
    columns: list[tuple[ShownColumn, forms.BoundField]]

    @property
    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(column.cells for column, _ in self.columns), strict=True)


class AnswersForm(PlainForm):
    """Whatever is not sent stays as it was, so a page from before a new reading does no harm."""

    places = PlacesField(
        "Points for 1st, 2nd, 3rd and so on", help_text="Such as 10, 6, 4, 3, 2, 1."
    )

    def __init__(self, *args: Any, job: ImportJob, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._options = job.options
        # The page shows the first of these. Only the second has hidden names as the file has them.
        self._shown, self._reading = job.preview.reading, job.unblanked_preview.reading
        self.fields["places"].initial = job.options.places
        for question, shown in zip(self._reading.questions, self._shown.questions, strict=True):
            self.fields[_name(question)] = forms.ChoiceField(
                label=shown.text,
                choices=[*zip(map(_token, question.choices), shown.choices.values(), strict=False)],
                initial=_token(question.answer),
                required=False,
                widget=forms.RadioSelect,
            )
        fields = _grouped(PLAYS if job.sheet == "plays" else RESULTS)
        for column, seen in self._columns():
            self.fields[_token(column.key)] = forms.ChoiceField(
                choices=fields,
                initial=column.field,
                required=False,
                widget=forms.Select({"aria-label": f"What {seen.key} holds"}),
            )
        for name, choices in NOTATIONS.items():
            self.fields[name] = forms.ChoiceField(
                choices=[("", "Work it out"), *choices.items()],
                initial=getattr(job.options, name),
                required=False,
            )

    def _columns(self) -> Iterator[tuple[ShownColumn, ShownColumn]]:
        for tab, shown in zip(self._reading.tabs, self._shown.tabs, strict=True):
            yield from zip(tab.columns, shown.columns, strict=True)

    @property
    def waiting(self) -> list[forms.BoundField]:
        return [self[_name(one)] for one in self._reading.questions if not one.answer]

    @property
    def answered(self) -> list[forms.BoundField]:
        return [self[_name(one)] for one in self._reading.questions if one.answer]

    @property
    def notations(self) -> list[forms.BoundField]:
        asked = {question.key for question in self._reading.questions}
        return [self[name] for name in NOTATIONS if name not in asked]

    @property
    def choosers(self) -> Iterator[Choosers]:
        for tab, shown in zip(self._reading.tabs, self._shown.tabs, strict=True):
            fields = [self[_token(column.key)] for column in tab.columns]
            yield Choosers(shown.name, list(zip(shown.columns, fields, strict=True)))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        answers = [
            f"{question.key}={answer}"
            for question in self._reading.questions
            for answer in question.choices
            if _token(answer) == data[_name(question)] and answer != question.answer
        ]
        columns = [
            f"{column.key}={field}"
            for column, _ in self._columns()
            if (field := data[_token(column.key)]) and field != column.field
        ]
        sent = {name: data[name] for name in (*NOTATIONS, "places") if name in self.data}
        return {"options": replace(self._options, **sent).told(columns, answers)}


def _name(question: Question) -> str:
    return _token(f"{question.key}\n{question.text}")


def _token(text: str) -> str:
    """Stands for a user's text in a field's name or value."""
    return f"x{sha256(text.encode())[:12]}"


def _grouped(vocabulary: Vocabulary) -> list[tuple[str, Any]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for name, field in vocabulary.fields.items():
        groups.setdefault(field.group, []).append((name, field.label))
    return [*groups.pop(""), *groups.items()]
