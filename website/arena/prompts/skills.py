"""Skill rolls and contests."""

from collections.abc import Iterator
from typing import Any

from django import forms

from rules_engine.duel.arena import skills, words
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.situation import CombinedChoice, Option, Situation
from rules_engine.duel.variants.systems import BASE_LEVEL
from website.arena.fields import Pick, menu, number
from website.arena.prompts.base import Groups


def _skills(situation: Situation, car: Car, whose: str = "") -> Iterator[Option]:
    """A skill is posted by its position, since its name is typed text."""
    for crew in filter(car.conscious, range(len(car.vehicle.crew))):
        for n, (skill, bonus) in enumerate(skills.sheet(car, crew).items()):
            rated = f"{skill}, untrained" if bonus is None else car.rules.dice.rated(skill, bonus)
            label = f"{whose}{words.crew_name(car, crew)}: {rated}"
            yield (
                f"{car.who}:{crew}:{n}",
                label,
                CombinedChoice(who=car.who, crew=crew, skill=skill),
            )


class _Level(forms.IntegerField):
    """It is typed as a level, and an action takes the bonus."""

    def clean(self, value: Any) -> int | None:
        level = super().clean(value)
        return None if level is None else level - BASE_LEVEL


def _rating(situation: Situation, label: str) -> forms.IntegerField:
    if situation.arena.rules.ruleset.dice != "advanced":
        return number(label.format("bonus").capitalize(), -30, 30)
    return _Level(
        label=label.format("level").capitalize(),
        min_value=0,
        max_value=BASE_LEVEL + 30,
        required=False,
        help_text=f"For Mechanic, which stays on 2d6, give {BASE_LEVEL} more than the bonus.",
    )


def skill_roll(situation: Situation) -> Groups:
    cars = situation.others
    if len(situation.car.vehicle.crew) > 1:
        # Two of one crew can contest as well.
        cars.append(situation.car)
    cars = [car for car in cars if not car.extra]
    rivals = [
        one for car in cars for one in _skills(situation, car, f"{situation.names[car.who]}'s ")
    ]
    return {
        "": {
            "skill": Pick("Skill", _skills(situation, situation.car), widget=forms.Select),
            "modifier": number("Modifier", -30, 30),
            "bonus": _rating(situation, "{}, if not the sheet's"),
        },
        "A contest": {
            "against.skill": menu("Against", rivals, "Nobody"),
            "against.modifier": number("Their modifier", -30, 30),
            "against.bonus": _rating(situation, "Their {}, if not the sheet's"),
        },
    }
