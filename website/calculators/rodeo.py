"""The forms for the Autoduel Rodeo's questions."""

from typing import Any

from django import forms

from rules_engine.calculators.registry import calculate
from rules_engine.core.errors import Refused
from rules_engine.core.text import counted
from rules_engine.duel.outlook import Arrow
from rules_engine.duel.scenarios.rodeo.entry import BASE, GEAR
from website.calculators.fields import (
    CalculatorForm,
    ShownAnswer,
    inches_field,
    number_field,
    percent,
    roll_field,
    skill_field,
)
from website.kit.arrow_diagram import diagram
from website.kit.forms import name_field, tick_field

_OTHER_SKILLS = 3


def _mph_field(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=600)


class BallForm(CalculatorForm):
    title = "Ball deflection"
    car_speed = _mph_field("Car's mph")
    car_heading = number_field("Car's heading", 0, 360, initial=0)
    ball_speed = _mph_field("Ball's mph")
    ball_heading = number_field("Ball's heading", 0, 360, initial=0)
    ruler = tick_field("Measure true lengths, instead of counting squares")
    hint = "Headings are degrees clockwise from north: 90 is east, and 225 southwest."

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        asked = {
            who: {part: given[f"{who}_{part}"] for part in ("speed", "heading")}
            for who in ("car", "ball")
        }
        found = calculate("ball", {**asked, "measure": "ruler" if given["ruler"] else "squares"})
        heading = f"{found['heading']}°" if found["speed"] else "None"
        return ShownAnswer(
            {"Ball's mph": found["speed"], "Heading": heading},
            "One square is 10 mph, and north is up. The car keeps its course.",
            diagram([Arrow(*arrow) for arrow in found["arrows"]]),
        )


class BannerForm(CalculatorForm):
    title = "Banner grab"
    inches = inches_field("Behind it, inches", initial="0.5")
    roll = roll_field(most=12)
    crossing = tick_field("Crossing at a T-bone angle")
    stationary = tick_field("The cycle or the Kart is standing still")

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        found = calculate("banner", given)
        taken = found["success"]
        result = {} if taken is None else {"Result": "Taken" if taken else "Missed"}
        figures = {"Needs": found["needed"], "Chance": percent(found["chance"]), **result}
        return ShownAnswer(figures, "On two dice, once a second.")


class RodeoCharacterForm(CalculatorForm):
    title = "Rodeo character"
    hint = "The first five skills come at base level. Any other costs a level to have at all."

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for skill in BASE:
            self.fields[skill.lower()] = skill_field(skill, untrained=False, optional=True)
        for n in range(_OTHER_SKILLS):
            self.fields[f"skill{n}"] = name_field("Another skill", required=False)
            self.fields[f"level{n}"] = skill_field("Its level", untrained=False, optional=True)
        self.fields["other"] = name_field("Any other gear", required=False)
        self.fields["gear"] = forms.MultipleChoiceField(
            label="Gear",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            choices={item: item.capitalize() for item in GEAR},
        )

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        skills = {skill: given[skill.lower()] or 0 for skill in BASE}
        for n in range(_OTHER_SKILLS):
            if name := given[f"skill{n}"]:
                if name.casefold() in map(str.casefold, skills):
                    raise Refused("That skill is already listed.", f"skill{n}")
                skills[name] = given[f"level{n}"] or 0
        gear = [*given["gear"], *filter(None, [given["other"]])]
        found = calculate("rodeo_character", {"skills": skills, "gear": gear})
        left = found["levels_left"]
        spare = f"There is room for {counted(left, 'more level')}." if left > 0 else ""
        figures = {"Allowed": "Yes" if found["allowed"] else "No", "Levels left": left}
        return ShownAnswer(figures, " ".join(found["faults"]) or spare)
