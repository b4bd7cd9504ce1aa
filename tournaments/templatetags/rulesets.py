from fractions import Fraction
from typing import Any

from django import template

from duellists.roster.veil import Veil
from rules_engine.variants.ruleset import Ruleset, shipped

register = template.Library()


@register.filter
def chance(share: Fraction) -> str:
    return f"{float(share):.1%}"


@register.filter
def hundredths(figure: Fraction, sign: str = "") -> str:
    return f"{float(figure):{sign}.2f}"


@register.filter
def preset_name(ruleset: Ruleset) -> str:
    """A typed name is left to the house-rules page, which has a veil for it."""
    return ruleset.name if ruleset in shipped().values() else "The club's own"


@register.filter
def veiled(text: str, row: Any) -> str:
    return Veil.of(row)(text)


@register.filter
def rating_in(skill: str, skills: dict[str, str]) -> str:
    """What a character sheet writes after the skill's name."""
    return skills[skill].removeprefix(skill).strip() or "Base"
