"""The form for a ruling of any kind, made from the inputs that the kind declares."""

from collections.abc import Mapping
from typing import Any

from rules_engine.core.errors import Problem
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.on_plays import OnPlay
from rules_engine.duel.rulings.ruling import OnlyOn, Ruling
from website.desk.case import DeskCase
from website.desk.editors import Editor, editor_for
from website.kit.forms import PlainForm, text_field, tick_field
from website.rulings.inputs import inputs_of


class RulingForm(PlainForm):
    def __init__(self, kind: type[Ruling], case: DeskCase, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._kind, self._editors = kind, _editors(kind, case)
        for editor in self._editors.values():
            self.fields.update(editor.fields)
        self.fields["reason"] = text_field(
            "Reason", required=True, help_text="This is public and permanent, with your username."
        )
        if case.scope.level is not Level.CLUB:
            self.fields["by_entrant"] = tick_field(f"I am an entrant in this {case.scope.level}")

    def draft(self) -> Ruling:
        data = self.cleaned_data
        values = {name: editor.read(data) for name, editor in self._editors.items()}
        # An input that was left empty takes its kind's default.
        given = {name: value for name, value in values.items() if value is not None}
        return self._kind(reason=data["reason"], by_entrant=data.get("by_entrant", False), **given)

    def show(self, problem: Problem) -> None:
        editor = self._editors.get(problem.field or "")
        if editor and editor.blames:
            problem = Problem(problem.message, editor.blames)
        super().show(problem)


def _editors(kind: type[Ruling], case: DeskCase) -> dict[str, Editor]:
    suggested: Mapping[str, object] = {}
    if issubclass(kind, OnPlay) and case.slot:
        suggested = kind.suggested(case.slot.play)
    editors = {}
    for name, declared in inputs_of(kind).items():
        only_on = declared.mark(OnlyOn)
        if only_on is None or only_on.level is case.scope.level:
            editors[name] = editor_for(name, declared, case, suggested.get(name))
    return editors
