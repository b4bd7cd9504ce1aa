"""A form for each kind of ruling on a whole duel, a championship or a club."""

from collections.abc import Iterable
from typing import Any, ClassVar

import msgspec
from django import forms
from django.utils import timezone

from rules_engine.core import limits
from rules_engine.duel.results import finishing_places, ruled_lines
from rules_engine.duel.rulings import kinds
from rules_engine.duel.scale import Scale
from tournaments.results.models.championships import Championship
from tournaments.results.projections.duels import conditions_of
from website.desk.case import Case
from website.kit.forms import PlainForm, date_field, text_field
from website.kit.number_fields import PointsField


class RulingForm(PlainForm):
    """A subclass's own fields are named as its `kind` names them."""

    kind: ClassVar[type[kinds.Ruling]]
    verb: ClassVar[str]
    label: ClassVar[str]
    effect: ClassVar[str]
    # Pages list the classes themselves.
    do_not_call_in_templates = True

    def __init__(self, case: Case, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.case = case
        self.fields.update(self.own_fields())
        self.fields["reason"] = text_field(
            "Reason", required=True, help_text="This is public and permanent, with your username."
        )
        if case.scope.kind != "club":
            label = f"I am an entrant in this {case.scope.kind}"
            self.fields["by_entrant"] = forms.BooleanField(label=label, required=False)

    @classmethod
    def applies(cls, case: Case) -> bool:
        return True

    def own_fields(self) -> dict[str, forms.Field]:
        return {}

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return data

    def draft(self) -> kinds.Ruling:
        return self.kind(**self.arguments(dict(self.cleaned_data)))

    def person(self, label: str, nobody: str = "", **options: Any) -> forms.ChoiceField:
        choices = [("", nobody or "Choose…"), *self.case.people]
        return forms.ChoiceField(label=label, choices=choices, required=not nobody, **options)


class WarnForm(RulingForm):
    kind, verb, label = kinds.Warned, "warn", "Warn"
    effect = "A warning goes on the public record. It changes no figure."

    def own_fields(self) -> dict[str, forms.Field]:
        return {"duellist": self.person("Duellist")}


class AdjustForm(RulingForm):
    kind, verb, label = kinds.PointsAdjusted, "adjust", "Adjust points"
    effect = "Adds to one duellist's points. A duel that is placed by score is placed again."

    def own_fields(self) -> dict[str, forms.Field]:
        within = getattr(self.case.row, "championship", self.case.row)
        if isinstance(within, Championship) and within.rule.lowest_wins:
            hint = "The lowest total wins here, so a penalty adds points: 2.5"
        else:
            hint = "With a minus for a penalty: -2.5"
        points = PointsField("Points", required=True, help_text=hint)
        return {"duellist": self.person("Duellist"), "points": points}


class DisqualifyForm(WarnForm):
    kind, verb, label = kinds.Disqualified, "disqualify", "Disqualify"  # type: ignore[assignment]
    effect = (
        "The duellist loses their place and points in this duel, and those behind move up one. "
        "Everyone keeps their shots, kills and deaths."
    )


class ExpelForm(DisqualifyForm):
    effect = "The duellist loses their rank. Each duel's result stands, unless you strike them."

    def own_fields(self) -> dict[str, forms.Field]:
        label = "Strike their results: disqualify them from each duel as well"
        return super().own_fields() | {"struck": forms.BooleanField(label=label, required=False)}


class SuspendForm(RulingForm):
    kind, verb, label = kinds.Suspended, "suspend", "Suspend"
    effect = "The duellist cannot enter this club's duels on these days. Recorded results stand."

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "duellist": self.person("Duellist"),
            "since": date_field("First day", initial=timezone.localdate()),
            "until": date_field("Last day"),
        }


class MoveKillForm(RulingForm):
    kind, verb, label = kinds.KillMoved, "move-kill", "Reassign a kill"
    effect = "Moves one vehicle kill on the sheet. Places and scores stay as they were written."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return not case.played and any(line.kills for line in ruled_lines(case.history.state))

    def own_fields(self) -> dict[str, forms.Field]:
        label = "Move one combatant killed with it"
        return {
            "taken_from": self.person("From"),
            "duellist": self.person("To", nobody="Nobody"),
            "with_combatant": forms.BooleanField(label=label, required=False),
        }


class ResultForm(RulingForm):
    kind, verb, label = kinds.ResultSet, "set-result", "Set the result"
    effect = "These places replace the duel's own. Equal numbers share a place; a blank is none."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return not case.row.is_open

    def own_fields(self) -> dict[str, forms.Field]:
        lines = [line for line in ruled_lines(self.case.history.state) if line.status.fought]
        lowest_wins = conditions_of(self.case.history.state).lowest_wins
        places, names = finishing_places(lines, lowest_wins), dict(self.case.people)
        self._fought = [line.duellist for line in lines]
        bounds: dict[str, Any] = {"required": False, "min_value": 1, "max_value": limits.LAST_PLACE}
        return {
            who: forms.IntegerField(label=names[who], initial=places.get(who), **bounds)
            for who in self._fought
        }

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        places = tuple(kinds.Place(who, data.pop(who)) for who in self._fought)
        return data | {"places": places}


class RescoreForm(RulingForm):
    """The scale editor leads here, with the new scale."""

    kind, verb, label = kinds.Rescored, "rescore", "Score again"
    effect = "Every play is scored again on the new scale. The earlier score stays in the history."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return bool(case.played and case.played.closed)

    def own_fields(self) -> dict[str, forms.Field]:
        return {"scale": forms.CharField(widget=forms.HiddenInput)}

    def clean_scale(self) -> Scale:
        try:
            return msgspec.json.decode(self.cleaned_data["scale"], type=Scale)
        except msgspec.DecodeError as error:
            raise forms.ValidationError("Go back to the scale editor, and save again.") from error


class VoidForm(RulingForm):
    kind, verb, label = kinds.DuelVoided, "void", "Void the duel"
    effect = "The duel counts in no table and no career. It stays on view, marked void."


class ReopenForm(RulingForm):
    kind, verb, label = kinds.Reopened, "reopen", "Reopen"
    effect = "It takes changes again, until it is closed once more."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return bool(getattr(case.played or case.history.state, "closed", None))


class OverturnForm(RulingForm):
    kind, verb, label = kinds.Overturned, "overturn", "Overturn"
    effect = "Every figure becomes what it would be without that ruling. Both stay on record."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return bool(case.row.in_force and case.row.kind != kinds.Reopened.kind())

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return data | {"overturns": self.case.row.number}


def offered(choices: Iterable[type[RulingForm]], case: Case) -> list[type[RulingForm]]:
    return [form for form in choices if form.applies(case)]
