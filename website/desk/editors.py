"""How the desk asks for each type of input that a ruling can have."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.utils import timezone
from msgspec.structs import asdict

from rules_engine.core import limits
from rules_engine.core.declaring import Label
from rules_engine.core.figures import plain
from rules_engine.duel.docket.effects import Place
from rules_engine.duel.docket.filed import NamesParties
from rules_engine.duel.play import Play, spelt_out
from rules_engine.duel.results import finishing_places, ruled_lines
from rules_engine.duel.rulings.ruling import InputMark
from rules_engine.duel.scale import Scale
from rules_engine.duel.scoring.checks import methods_of
from tournaments.duels.scoring.features import things_shown
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import conditions_of
from website.desk.case import DeskCase
from website.kit.declarations import NO_DEFAULT, Declared
from website.kit.declared_forms import form_field
from website.kit.forms import name_field
from website.kit.number_fields import PointsField


class Editor(NamedTuple):
    """The form's fields for one input, and how to read the input from their cleaned data."""

    fields: dict[str, forms.Field]
    read: Callable[[Mapping[str, Any]], Any]
    # The field that shows a refusal of the whole input, if it has another name than the input.
    blames: str = ""


def editor_for(name: str, declared: Declared, case: DeskCase, suggested: Any) -> Editor:
    if InputMark.ENTRY in declared.marks:
        return Editor({}, lambda _: case.slot and case.slot.entry)
    if InputMark.RULING in declared.marks:
        return Editor({}, lambda _: case.row.number)
    if declared.kind is Play:
        return _play_editor(case, suggested or Play("", ""))
    if declared.kind == tuple[Place, ...]:
        return _places_editor(case)
    field = _single_field(declared, case)
    if suggested is not None:
        field.initial = suggested
    return Editor({name: field}, lambda data: data[name])


def _single_field(declared: Declared, case: DeskCase) -> forms.Field:
    label = declared.mark(Label)
    assert label
    if declared.mark(NamesParties):
        if declared.kind is not str:
            return _PeopleField(case, label.text, help_text=label.hint)
        nobody = "" if declared.default is NO_DEFAULT else "Nobody"
        return _person_field(case, label.text, nobody, help_text=label.hint)
    if declared.kind is Scale:
        return _ProposedScaleField(widget=forms.HiddenInput)
    field = form_field(declared, label)
    if InputMark.ADJUSTMENT in declared.marks:
        field.help_text = _penalty_hint(case)
    if InputMark.TODAY in declared.marks:
        field.initial = timezone.localdate()
    return field


def _person_field(case: DeskCase, label: str, nobody: str = "", help_text: str = "") -> forms.Field:
    """It is optional if `nobody` gives the words for choosing none."""
    choices = [("", nobody or "Choose…"), *case.people]
    return forms.ChoiceField(label=label, choices=choices, required=not nobody, help_text=help_text)


class _PeopleField(forms.MultipleChoiceField):
    def __init__(self, case: DeskCase, label: str, help_text: str = "") -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            choices=case.people,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        )

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(super().clean(value))


class _ProposedScaleField(forms.CharField):
    """The scale editor fills this in."""

    def clean(self, value: Any) -> Scale:
        try:
            return msgspec.json.decode(super().clean(value), type=Scale)
        except msgspec.DecodeError as error:
            raise forms.ValidationError("Go back to the scale editor, and save again.") from error


def _penalty_hint(case: DeskCase) -> str:
    within = case.row.championship if isinstance(case.row, Duel) else case.row
    if isinstance(within, Championship) and within.rule.lowest_wins:
        return "The lowest total wins here, so a penalty adds points: 2.5"
    return "With a minus for a penalty: -2.5"


def _places_editor(case: DeskCase) -> Editor:
    duel, names = case.history.state, dict(case.people)
    lines = [line for line in ruled_lines(duel) if line.status.fought]
    places = finishing_places(lines, conditions_of(duel).lowest_wins)
    fields: dict[str, forms.Field] = {
        line.duellist: forms.IntegerField(
            label=names[line.duellist],
            initial=places.get(line.duellist),
            required=False,
            min_value=1,
            max_value=limits.LAST_PLACE,
        )
        for line in lines
    }
    return Editor(fields, lambda data: tuple(Place(who, data[who]) for who in fields))


def _play_editor(case: DeskCase, start: Play) -> Editor:
    assert case.played
    scoreboard = case.played.scoreboard
    plays = [(name, kind.label) for name, kind in scoreboard.plays.items() if name != "enter"]
    methods = [(name, spelt_out(name).capitalize()) for name in methods_of(scoreboard)]
    fields = {
        "kind": forms.ChoiceField(label="Play", choices=[("", "Choose…"), *plays]),
        "duellist": _person_field(case, "By"),
        "target": _person_field(case, "Target", nobody="None"),
        "method": forms.ChoiceField(choices=[("", "Ordinary"), *methods], required=False),
        "amount": PointsField("Times, or points awarded"),
        "turn": forms.IntegerField(required=False),
        "phase": forms.IntegerField(required=False),
        "note": name_field("Note", required=False),
        "shared_with": _PeopleField(case, "Credit is shared with"),
    }
    things, played_on = things_shown(scoreboard), scoreboard.scenario.plays_on.values()
    if named := [(one.key, one.name) for one in things.values() if one.kind in played_on]:
        choices = [("", "Not noted"), *named]
        fields["thing"] = forms.ChoiceField(label="Done to", choices=choices, required=False)
    initial = asdict(start)
    initial["amount"] = plain(start.amount)
    initial["thing"] = things[start.thing].key if start.thing in things else ""
    for name, field in fields.items():
        field.initial = initial[name]

    def read(data: Mapping[str, Any]) -> Play:
        facts = {name: data[name] for name in fields}
        if facts["amount"] is None:
            facts["amount"] = Decimal(1)
        return Play(**facts)

    return Editor(fields, read, blames="kind")
