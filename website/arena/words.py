"""Rolls, hits and a vehicle's visible state in words."""

from collections.abc import Mapping

from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.words import aimed_at, mentioned
from rules_engine.duel.dice import Ask, Roll, Source
from rules_engine.duel.variants.rules import Rules

_VERDICTS = {
    "to hit": ("a miss", "a hit"),
    "control": ("control lost", "control kept"),
    "skill": ("a failure", "a success"),
}


def in_rounds(rules: Rules) -> bool:
    """A gamebook duel has no map, and so no phases, speeds or conditions."""
    return rules.dice.game == "book"


def landing(hit: Hit, names: Mapping[str, str]) -> str:
    at = aimed_at(hit.aim, hit.face, hit.section, mentioned(hit.target, names))
    whose = f"{names[hit.by]}'s" if hit.by else "the"
    return f"{hit.damage} to {at}, from {whose} {hit.weapon.name}"


def verdicts(ask: Ask) -> tuple[str, str]:
    """For a check that fails, and one that passes."""
    return _VERDICTS.get(ask.kind, ("no", "yes"))


def outcome(roll: Roll) -> str:
    ask, answer = roll.ask, roll.answer
    meaning = ""
    if ask.options:
        meaning = ask.options[answer.total - 1]
    elif ask.is_check:
        failed, passed = verdicts(ask)
        meaning = passed if roll.passed else failed
    if answer.source is Source.STATED:
        return meaning or str(answer.total)
    rolled = str(answer.total)
    if len(answer.faces) > 1:
        rolled = f"{' + '.join(map(str, answer.faces))} = {rolled}"
    return f"{rolled}, {meaning}" if meaning else rolled


def signs(car: Car) -> list[str]:
    """What anyone can see of its state."""
    shown = {
        "On fire": car.burning,
        "Exploded": car.exploded,
        "Spinning": car.spinning,
        "Rolling": car.rolling,
        "Wrecked": car.wrecked,
        "Painted": car.paint_turns,
        "The referee owes a crash result": car.crash_owed,
        "Bulldozing": car.bulldozing.target_seat,
        "Trailer dropped": car.unhitched,
        "Legs down": car.legs.down,
    }
    return [sign for sign, applies in shown.items() if applies]
