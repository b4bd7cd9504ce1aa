"""What the crew do for themselves."""

from collections.abc import Callable, Iterator
from typing import Any

from django import forms

from rules_engine.duel.arena import skills
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.variants.systems import BASE_LEVEL
from website.arena import words
from website.arena.fields import CombinedChoice, Option, Pick, menu, number
from website.arena.prompts.base import Groups, Prompt, Situation, on_foot
from website.kit.forms import text_field


def _crew(label: str) -> Callable[[Situation], Groups]:
    return lambda spot: {"": {"crew": Pick(label, spot.aboard())}}


def _walking(spot: Situation) -> list[Option]:
    return spot.crew(on_foot(spot.car).__contains__)


def _board(spot: Situation) -> Groups:
    told = "Anyone can read this. Set any damage by hand."
    return {
        "": {
            "crew": Pick("Who boards", _walking(spot)),
            "target": Pick("Whose vehicle", spot.rivals()),
            "note": text_field("The outcome", required=True, help_text=told),
        }
    }


def _skills(spot: Situation, car: Car, whose: str = "") -> Iterator[Option]:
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


def _rating(spot: Situation, label: str) -> forms.IntegerField:
    if spot.arena.rules.ruleset.dice != "advanced":
        return number(label.format("bonus").capitalize(), -30, 30)
    return _Level(
        label=label.format("level").capitalize(),
        min_value=0,
        max_value=BASE_LEVEL + 30,
        required=False,
        help_text=f"For Mechanic, which stays on 2d6, give {BASE_LEVEL} more than the bonus.",
    )


def _skill(spot: Situation) -> Groups:
    # Two of one crew can contest as well.
    cars = [*spot.others, *[spot.car] * (len(spot.car.vehicle.crew) > 1)]
    cars = [car for car in cars if not car.extra]
    rivals = [one for car in cars for one in _skills(spot, car, f"{spot.names[car.who]}'s ")]
    return {
        "": {
            "skill": Pick("Skill", _skills(spot, spot.car), widget=forms.Select),
            "modifier": number("Modifier", -30, 30),
            "bonus": _rating(spot, "{}, if not the sheet's"),
        },
        "A contest": {
            "against.skill": menu("Against", rivals, "Nobody"),
            "against.modifier": number("Their modifier", -30, 30),
            "against.bonus": _rating(spot, "Their {}, if not the sheet's"),
        },
    }


SKILL = Prompt("Skill roll", _skill, lambda spot: not spot.car.extra and spot.crew(lambda n: True))
BAIL_OUT = Prompt("Bail out", _crew("Who gets out"), Situation.aboard)
TAKE_WHEEL = Prompt(
    "Take the wheel", _crew("Who takes it"), lambda spot: not spot.car.driven and spot.aboard()
)
BOARD = Prompt("Board", _board, lambda spot: spot.others and _walking(spot))
