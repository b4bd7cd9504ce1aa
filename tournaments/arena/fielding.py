"""The design that an entrant fights in: one of those on offer, or one that is pasted."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from duellists.roster.models import Duellist
from duellists.web.forms import text_field
from eventlog.operations import Caller
from rules_engine.errors import Refused
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.entered import GamebookCar, Rig
from rules_engine.vehicles.notation.reader import read_design
from tournaments.arena import operations, words
from tournaments.arena.earlier import Earlier, earlier
from tournaments.arena.fields import Pick
from tournaments.arena.forms import StepForm
from tournaments.arena.view import FightView
from tournaments.duels.models import Duel
from tournaments.garages.choices import Choice, choices

Offers = Sequence[Choice | Earlier]


def offers(view: FightView, duel: Duel, who: Duellist, caller: Caller) -> Offers:
    if words.in_rounds(view.rules):
        return earlier(view, who.id)
    rigs = earlier(view, who.id) if takes_rigs(view) else []
    return [*choices(duel, who, caller), *rigs]


def takes_rigs(view: FightView) -> bool:
    return view.rules.ruleset.entry == "open" and not words.in_rounds(view.rules)


def design_of(offered: Offers, choice: str, design: str) -> Design | Rig | GamebookCar:
    """What is pasted comes first."""
    if not design:
        if chosen := next((one for one in offered if one.key == choice), None):
            return chosen.design
        raise Refused("There is no such design to choose.", "choice")
    try:
        return read_design(design)
    except Refused as refusal:
        raise Refused(str(refusal), "design") from refusal


class FieldForm(StepForm):
    submit = "Field it"

    def __init__(self, data: QueryDict | None, who: Duellist, offered: Offers) -> None:
        self.title, self._who = f"{who.name}: Field a vehicle", who.id
        self._offered = offered
        options = [(one.key, one.label, one.key) for one in self._offered]
        pasted: dict[str, forms.Field] = {"design": text_field("The design, in the usual notation")}
        choice = Pick("Vehicle", options, widget=forms.Select)
        super().__init__(data, {"": {"choice": choice}, "Paste a design instead": pasted})

    def carry_out(self, caller: Caller, duel: str, server_rolls: bool) -> None:
        given = dict(self.cleaned_data)
        version = given.pop("version")
        design = design_of(self._offered, **given)
        operations.field_vehicle(
            caller, duel=duel, duellist=self._who, design=design, version=version
        )
