"""The design that an entrant fights in: one of those on offer, or one that is pasted."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from duellists.models.roster import Duellist
from eventlog.operations import Caller
from rules_engine.core.errors import Problem, Refused
from rules_engine.vehicles.by_figures import GamebookCar, Rig
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.notation.reader import read_design
from tournaments.duels.arena import operations
from tournaments.duels.arena.characters import HIGHEST, clean_skills, driver_skills, last_skills
from tournaments.garages.choices import DesignChoice, choices, stock_choices
from tournaments.results.models.duels import Duel
from website.arena import words
from website.arena.fielded_before import Earlier, earlier
from website.arena.fields import Pick, number
from website.arena.forms import StepForm
from website.arena.prompts.base import Groups
from website.arena.shown import FightView
from website.kit.forms import name_field, text_field

Offers = Sequence[DesignChoice | Earlier]

_OTHER_SKILLS = 6


def offers(view: FightView, duel: Duel, who: Duellist, caller: Caller) -> Offers:
    if words.in_rounds(view.rules):
        return earlier(view, who.id, caller)
    if supplied := [f"stock:{key}" for key in view.scenario.supplied]:
        return [one for key in supplied for one in stock_choices() if one.key == key]
    rigs = earlier(view, who.id, caller) if takes_rigs(view) else []
    return [*choices(duel, who, caller), *rigs]


def takes_rigs(view: FightView) -> bool:
    if view.scenario.supplied or view.scenario.own_characters:
        return False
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

    def __init__(
        self, data: QueryDict | None, view: FightView, who: Duellist, offered: Offers
    ) -> None:
        self.title, self._who = f"{who.name}: Field a vehicle", who.id
        self._offered = offered
        options = [(one.key, one.label, one.key) for one in self._offered]
        groups: Groups = {"": {"choice": Pick("Vehicle", options, widget=forms.Select)}}
        if view.scenario.supplied:
            self.lead = "This event supplies its vehicles."
        else:
            pasted = text_field("The design, in the usual notation")
            groups["Paste a design instead"] = {"design": pasted}
        super().__init__(data, groups)

    def show(self, problem: Problem) -> None:
        chosen = problem.field == "design" and not self.data.get("design")
        super().show(Problem(problem.message, "choice") if chosen else problem)

    def skills(self) -> dict[str, int] | None:
        return None

    def carry_out(self, caller: Caller, duel: str, server_rolls: bool) -> None:
        given = self.cleaned_data
        operations.field_vehicle(
            caller,
            duel=duel,
            duellist=self._who,
            design=design_of(self._offered, given["choice"], given.get("design", "")),
            skills=self.skills(),
            version=given["version"],
        )


class CharacterForm(FieldForm):
    """For a scenario with characters of its own. A skill is posted by its position."""

    template = "arena/_character.html"
    refusal = ""

    def __init__(
        self, data: QueryDict | None, view: FightView, who: Duellist, offered: Offers
    ) -> None:
        super().__init__(data, view, who, offered)
        # Whatever it drives, a character starts with the skills that the scenario gives.
        sample = view.scenario.outfit(stock_choices()[0].design, {})
        self._given = dict(sorted(driver_skills(sample).items()))
        last = last_skills(view.history, who.id)
        self.carried_over = bool(last)
        self.levels = [
            self._add(f"level.{n}", number(skill, 0, HIGHEST, initial=last.get(skill, level)))
            for n, (skill, level) in enumerate(self._given.items())
        ]
        others = [(s, level) for s, level in last.items() if s not in self._given]
        self.others = [
            (
                self._add(f"skill.{n}", name_field("Skill", required=False, initial=skill)),
                self._add(f"bonus.{n}", number("Its bonus", 0, HIGHEST, initial=level)),
            )
            for n, (skill, level) in enumerate(others + [("", 0)] * (_OTHER_SKILLS - len(others)))
        ]

    @property
    def has_others(self) -> bool:
        return any(name.value() or name.errors or bonus.errors for name, bonus in self.others)

    def show(self, problem: Problem) -> None:
        if problem.field == "skills":
            self.refusal = problem.message
        else:
            super().show(problem)

    def skills(self) -> dict[str, int]:
        given = self.cleaned_data
        levels = [given[field.name] or 0 for field in self.levels]
        others = [(given[name.name], given[bonus.name] or 0) for name, bonus in self.others]
        if any(bonus and not name for name, bonus in others):
            raise Refused("Name the skill that each bonus is for.", "skills")
        return clean_skills([*zip(self._given, levels, strict=True), *(o for o in others if o[0])])

    def _add(self, name: str, field: forms.Field) -> forms.BoundField:
        self.fields[name] = field
        return self[name]
