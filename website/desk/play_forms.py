"""A form for each kind of ruling on one play."""

from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from msgspec.structs import asdict, replace

from rules_engine.core.errors import Problem
from rules_engine.core.figures import plain
from rules_engine.duel.play import MISHAPS, Play, spelt_out
from rules_engine.duel.rulings import kinds
from rules_engine.duel.scoring.checks import methods_of
from rules_engine.duel.scoring.timeline import KILLS
from tournaments.duels.scoring.features import things_shown
from website.desk.case import Case
from website.desk.forms import RulingForm
from website.kit.forms import name_field
from website.kit.number_fields import PointsField


class OnPlayForm(RulingForm):
    @classmethod
    def applies(cls, case: Case) -> bool:
        return bool(case.slot and not case.slot.void)

    @property
    def play(self) -> Play:
        assert self.case.slot
        return self.case.slot.play

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        assert self.case.slot
        return data | {"entry": self.case.slot.entry}

    def sharers(self, initial: tuple[str, ...] = ()) -> forms.Field:
        return forms.MultipleChoiceField(
            label="Credit is shared with",
            choices=self.case.people,
            initial=initial,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        )


class VoidPlayForm(OnPlayForm):
    kind, verb, label = kinds.PlayVoided, "void-play", "Void"
    effect = "The play never happened. Later plays stand, and are flagged if they need it."


class LetStandForm(OnPlayForm):
    kind, verb, label = kinds.PlayLetStand, "let-stand", "Let it stand"
    effect = "The play counts as it is, and its flag is cleared."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return case.slot is not None and case.slot.entry in case.in_doubt


class OverturnRemovalForm(OnPlayForm):
    kind, verb, label = kinds.RemovalOverturned, "overturn-removal", "Overturn the removal"
    effect = "The play stands with its points, but disqualifies nobody and costs no prestige."

    @classmethod
    def applies(cls, case: Case) -> bool:
        removal = case.removals.get(case.slot.entry) if case.slot else None
        return removal is not None and not removal.awaits_ruling


class ReassignForm(OnPlayForm):
    kind, verb, label = kinds.KillReassigned, "reassign", "Reassign the kill"
    effect = "The victim's loss stays. The credit for it goes to someone else, or to nobody."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return super().applies(case) and bool(case.slot and case.slot.play.kind in KILLS)

    def own_fields(self) -> dict[str, forms.Field]:
        killer = self.play.target if self.play.kind in MISHAPS else self.play.duellist
        return {
            "duellist": self.person("The kill goes to", nobody="Nobody", initial=killer),
            "shared_with": self.sharers(self.play.shared_with),
        }

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        return super().arguments(data | {"shared_with": tuple(data["shared_with"])})


class AmendForm(OnPlayForm):
    kind: ClassVar[type[kinds.Ruling]] = kinds.PlayAmended
    verb, label = "amend", "Amend"
    effect = "The play below takes this one's place, and the duel is scored again from there."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return super().applies(case) and bool(case.slot and case.slot.play.kind != "enter")

    def start(self) -> Play:
        return self.play

    def own_fields(self) -> dict[str, forms.Field]:
        assert self.case.played
        scoreboard, start = self.case.played.scoreboard, self.start()
        things = things_shown(scoreboard)
        start = replace(start, thing=things[start.thing].key if start.thing in things else "")
        plays = [(name, kind.label) for name, kind in scoreboard.plays.items() if name != "enter"]
        methods = [(name, spelt_out(name).capitalize()) for name in methods_of(scoreboard)]
        fields = {
            "kind": forms.ChoiceField(label="Play", choices=[("", "Choose…"), *plays]),
            "duellist": self.person("By"),
            "target": self.person("Target", nobody="None"),
            "method": forms.ChoiceField(choices=[("", "Ordinary"), *methods], required=False),
            "amount": PointsField("Times, or points awarded"),
            "turn": forms.IntegerField(required=False),
            "phase": forms.IntegerField(required=False),
            "note": name_field("Note", required=False),
            "shared_with": self.sharers(),
        }
        on = scoreboard.scenario.plays_on.values()
        if named := [(one.key, one.name) for one in things.values() if one.kind in on]:
            choices = [("", "Not noted"), *named]
            fields["thing"] = forms.ChoiceField(label="Done to", choices=choices, required=False)
        for name, value in (asdict(start) | {"amount": plain(start.amount)}).items():
            if name in fields:
                fields[name].initial = value
        return fields

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        play = {name: data.pop(name) for name in Play.__struct_fields__ if name in data}
        play["shared_with"] = tuple(play["shared_with"])
        play["amount"] = Decimal(1) if play["amount"] is None else play["amount"]
        return super().arguments(data | {"play": Play(**play)})

    def show(self, problem: Problem) -> None:
        super().show(Problem(problem.message, "kind") if problem.field == "play" else problem)


class InsertForm(AmendForm):
    kind = kinds.PlayInserted
    verb, label = "insert", "Insert a play after"
    effect = "The play below goes in after this one, and the duel is scored again from there."

    @classmethod
    def applies(cls, case: Case) -> bool:
        return True

    def start(self) -> Play:
        return Play("", "", turn=self.play.turn, phase=self.play.phase)


ON_PLAYS = (LetStandForm, OverturnRemovalForm, VoidPlayForm, AmendForm, ReassignForm, InsertForm)
