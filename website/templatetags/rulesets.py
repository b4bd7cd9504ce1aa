from fractions import Fraction

from django import template

from rules_engine.duel.variants.ruleset import Ruleset, shipped

register = template.Library()


@register.filter
def chance(share: Fraction) -> str:
    return f"{float(share):.1%}"


@register.filter
def hundredths(figure: Fraction, sign: str = "") -> str:
    return f"{float(figure):{sign}.2f}"


@register.filter
def preset_name(ruleset: Ruleset) -> str:
    """A typed name is left to the house-rules page."""
    return ruleset.name if ruleset in shipped().values() else "The club's own"


@register.filter
def rating_in(skill: str, skills: dict[str, str]) -> str:
    """What a character sheet writes after the skill's name."""
    return skills[skill].removeprefix(skill).strip() or "Base"
