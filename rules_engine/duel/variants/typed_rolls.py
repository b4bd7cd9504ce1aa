"""What a roll that was typed into a calculator comes to."""

from rules_engine.core.errors import Refused
from rules_engine.duel.dice import Answer, Ask, Dice
from rules_engine.duel.variants.systems import Check


def odds(check: Check, roll: int | None) -> tuple[float, bool | None]:
    """Its chance, and whether the roll, if there is one, makes it."""
    ask = check.ask()
    made = None if roll is None else ask.passes(total_thrown(ask.dice, roll))
    return round(float(ask.chance), 3), made


def total_thrown(dice: int, roll: int) -> int:
    try:
        return Dice([Answer(roll)]).roll(Ask("", "", "", dice)).answer.total
    except Refused as refusal:
        raise Refused(str(refusal), "roll") from refusal
