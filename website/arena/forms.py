"""The console's forms. Each knows the one operation that it calls."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from eventlog.operations import Caller
from rules_engine.core import limits
from rules_engine.core.errors import Problem, Refused
from rules_engine.duel.arena.actions import Fire
from rules_engine.duel.arena.declaring import ActionKind
from rules_engine.duel.arena.registry import AnyAction
from rules_engine.duel.arena.situation import Situation
from rules_engine.duel.dice import Answer, Source
from rules_engine.duel.variants.t_bones import require_measure
from tournaments.duels.arena import operations
from website.arena.fields import number, tick
from website.arena.prompts import fields_of, groups_for, moves
from website.arena.prompts.base import Groups
from website.arena.prompts.combat import WALLS
from website.arena.prompts.unused import only_drops, refuse_unused
from website.kit.forms import PlainForm, version_field

# Where one field of a hand-written form stands for several of an action's.
_ASKED_AS = {
    "hand": "mounts",
    "aim": "target",
    "part": "target",
    "section": "target",
    "thing": "target",
    "on": "mount",
    "against": "against.skill",
    "through": "wall1.thing",
    "beyond": "beyond.thing",
}


class StepForm(PlainForm):
    """With no `title`, it is only a button's, and the console does not show it."""

    title = lead = ""
    submit = "Go"
    takes_dice = False
    template = "arena/_form.html"
    asked_as: Mapping[str, str] = _ASKED_AS
    version = version_field()

    def __init__(self, data: QueryDict | None, groups: Groups | None = None) -> None:
        super().__init__(data)
        self._groups = groups or {}
        for group in self._groups.values():
            self.fields.update(group)

    def groups(self) -> Iterator[tuple[str, bool, list[forms.BoundField]]]:
        """Each heading, whether to unfold it, and its fields, less any with nothing to offer."""
        for heading, group in self._groups.items():
            shown = [self[name] for name, field in group.items() if _is_asked(field)]
            touched = self.is_bound and any(
                field.errors or (field.data not in (None, "") and field.name in self.changed_data)
                for field in shown
            )
            if shown:
                yield heading, touched, shown

    def show(self, problem: Problem) -> None:
        field = problem.field
        if field not in self.fields:
            field = self.asked_as.get(field or "")
        asked = field in self.fields and _is_asked(self.fields[field])
        super().show(Problem(problem.message, field if asked else None))

    def carry_out(self, caller: Caller, duel: str, server_rolls: bool) -> None:
        raise NotImplementedError


class ButtonForm(StepForm):
    def __init__(self, data: QueryDict | None, operation: Callable[..., str]) -> None:
        super().__init__(data)
        self._operation = operation

    def carry_out(self, caller: Caller, duel: str, server_rolls: bool) -> None:
        self._operation(caller, duel=duel, **self.cleaned_data)


class UndoForm(ButtonForm):
    entry = forms.IntegerField(widget=forms.HiddenInput)


class DropDepthForm(ButtonForm):
    title = submit = "Drop to plays"
    lead = (
        "The rest of the duel is scored by taps alone. Every play so far stands, and the record "
        "sheets stop as they are. There is no way back to full depth."
    )


class ActionForm(StepForm):
    roll_rest = tick("Roll it all")

    def __init__(
        self, data: QueryDict | None, kind: ActionKind[Any], situation: Situation, move: str = ""
    ) -> None:
        """With a `move`, it is that one of the scenario's own."""
        groups = moves.groups_for(move, situation) if move else groups_for(kind, situation)
        super().__init__(data, groups)
        self.takes_dice = kind.takes_dice
        self.asked_as = _ASKED_AS | {
            other: asked.field for asked in kind.asks for other in asked.answers_for
        }
        self._situation, self._fixed = situation, {"do": kind.tag}
        if situation.who:
            self._fixed["who"] = situation.who
        if move:
            self._fixed["move"] = move
        if groups:
            label = situation.scenario.moves[move].label if move else kind.label
            self.title = f"{situation.names[situation.who]}: {label}" if situation.who else label

    def carry_out(self, caller: Caller, duel: str, server_rolls: bool) -> None:
        given = fields_of(self.cleaned_data)
        version, roll_rest = given.pop("version"), given.pop("roll_rest") or server_rolls
        if (against := given.pop("against", None)) and "who" not in against:
            raise Refused("Choose whom the contest is against.", "against")
        refuse_unused(self._fixed["do"], given, self._filled_in(), self._situation)
        self._require_figures(given)
        if against:
            given["against"] = against
        if through := [wall for name in WALLS if (wall := _wall(given, name))]:
            given["through"] = through
        if beyond := _wall(given, "beyond"):
            given["beyond"] = beyond
        try:
            action = msgspec.convert(msgspec.to_builtins(given | self._fixed), AnyAction)
        except msgspec.ValidationError as error:
            raise Refused("This vehicle has nothing to do that with, or to.") from error
        if isinstance(action, Fire) and only_drops(self._situation, action.mounts):
            # The form always has a target chosen, and a dropped weapon has none.
            action = Fire(action.who, action.mounts, crew=action.crew)
        operations.act(caller, duel=duel, action=action, roll_rest=roll_rest, version=version)

    def _filled_in(self) -> set[str]:
        """The fields that hold something, and not what the form began with."""
        return {name for name in self.changed_data if self[name].data and self.cleaned_data[name]}

    def _require_figures(self, given: dict[str, Any]) -> None:
        """An action takes these as 0, and a blank on the form is more likely an oversight."""
        if given.get("kind") == "flame cloud" and "damage" not in given:
            raise Refused("Give the damage that the flame cloud does, or 0.", "damage")
        if given.get("kind") == "t-bone" and "struck" in given:
            require_measure(given["struck"], given.get("inches"), given.get("degrees"))


class RollForm(StepForm):
    """The console draws it from the roll that is owed."""

    total = number("Total", 0, limits.TALLY)
    stated = number("Outcome", 0, limits.TALLY)
    roll_rest = tick("Roll it all")

    def __init__(self, data: QueryDict | None, dice: int) -> None:
        faces = {f"die_{n}": number(f"Die {n}", 0, 99) for n in range(1, dice + 1)}
        super().__init__(data, {"": dict(faces)})
        self.dice = [self[name] for name in faces]

    def carry_out(self, caller: Caller, duel: str, server_rolls: bool) -> None:
        given = self.cleaned_data
        faces = [given[die.name] for die in self.dice if given[die.name] is not None]
        if given["total"] is not None and given["stated"] is not None:
            raise Refused("Give the total of the dice or state the outcome, and not both.")
        answer = answer_of(given["total"], faces, given["stated"])
        operations.answer_rolls(
            caller,
            duel=duel,
            rolls=[answer] if answer else [],
            roll_rest=given["roll_rest"],
            version=given["version"],
        )


def _wall(given: dict[str, Any], name: str) -> dict[str, Any]:
    """Takes it out of what was given."""
    wall: dict[str, Any] = given.pop(name, {})
    if wall and (lacking := {"thing", "range"} - wall.keys()):
        raise Refused("Give both the building and its range.", f"{name}.{lacking.pop()}")
    return wall


def _is_asked(field: forms.Field) -> bool:
    return bool(getattr(field, "choices", True)) and not field.widget.is_hidden


def answer_of(total: int | None, dice: Sequence[int], stated: int | None) -> Answer | None:
    """Nothing that is sent in can pass for one of the server's own rolls."""
    if stated is not None:
        return Answer(stated, source=Source.STATED)
    if total is None and not dice:
        return None
    return Answer(sum(dice) if total is None else total, tuple(dice))
