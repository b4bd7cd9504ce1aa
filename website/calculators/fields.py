"""What the calculators' forms are made of."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from django import forms

from rules_engine.duel import tables
from rules_engine.duel.variants.ruleset import CLASSIC, options
from rules_engine.people.skills import STEPS
from website.kit.arrow_diagram import Diagram
from website.kit.forms import PlainForm


class ShownAnswer(NamedTuple):
    figures: Mapping[str, object]
    working: str = ""
    diagram: Diagram | None = None


def number_field(
    label: str, least: int, most: int, step: int = 1, **more: Any
) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, step_size=step, **more)


def speed_field(label: str = "Speed, mph") -> forms.IntegerField:
    messages = {"step_size": "Use steps of 5."}
    return number_field(label, 0, tables.FASTEST, 5, error_messages=messages)


def roll_field(
    label: str = "Roll, if made", required: bool = False, most: int = 18
) -> forms.IntegerField:
    return number_field(label, 2, most, required=required)


def inches_field(label: str, **more: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, max_value=999, decimal_places=2, **more)


def choice_field(label: str, choices: dict[int, str], initial: int = 0) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)


def skill_field(
    label: str, untrained: bool = True, initial: int | str = 0, optional: bool = False
) -> forms.TypedChoiceField:
    levels = [(str(level), f"+{level}" if level else "Base") for level in range(len(STEPS))]
    return forms.TypedChoiceField(
        label=label,
        choices=([("", "Untrained")] if untrained else []) + levels,
        coerce=int,
        empty_value=None,
        required=not (untrained or optional),
        initial=initial,
    )


def rule_field(option: str, label: str, but: str = "", initial: str = "") -> forms.TypedChoiceField:
    """An address that leaves it out means the classic rule."""
    choices = {key: one.label for key, one in options()[option].choices.items() if key != but}
    usual = initial or getattr(CLASSIC, option)
    return forms.TypedChoiceField(
        label=label, choices=choices, required=False, empty_value=usual, initial=usual
    )


def percent(chance: float) -> str:
    return f"{100 * chance:.0f}%"


class CalculatorForm(PlainForm):
    title: ClassVar[str]
    hint: ClassVar[str] = ""

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        raise NotImplementedError
