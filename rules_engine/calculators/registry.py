"""The rules as questions in JSON. An entry here gets its command, route and OpenAPI schema."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

import msgspec

from rules_engine.calculators import classic as game
from rules_engine.calculators import variants
from rules_engine.calculators.draws import advanced, drawn
from rules_engine.core.errors import Refused
from rules_engine.duel.scenarios.registry import scenarios
from rules_engine.vehicles.report import vehicle


@dataclass(frozen=True)
class Calculator:
    """`function` takes one struct, named `given`, and returns another. `slow` can take seconds."""

    function: Callable[[Any], msgspec.Struct]
    slow: bool = False

    @property
    def given(self) -> Any:
        return get_type_hints(self.function)["given"]

    @property
    def answer(self) -> Any:
        return get_type_hints(self.function)["return"]


CALCULATORS = {
    "advance": Calculator(advanced),
    "draw": Calculator(drawn, slow=True),
    "vehicle": Calculator(vehicle),
    "to_hit": Calculator(game.to_hit),
    "skill_roll": Calculator(game.skill_roll),
    "skill_cost": Calculator(game.skill_cost),
    "movement": Calculator(game.movement),
    "control": Calculator(game.control),
    "crash": Calculator(game.crash),
    "recovery": Calculator(game.recovery),
    "damage_hazard": Calculator(game.damage_hazard),
    "collision": Calculator(game.collision),
    "maneuvers": Calculator(variants.maneuvers),
    "t_bone": Calculator(variants.t_bone),
    **{
        name: Calculator(function)
        for scenario in scenarios().values()
        for name, function in scenario.calculators.items()
    },
}

_FAULT = re.compile(r"(?P<what>.*?)(?: - at `\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (?P<how>missing required|contains unknown) field `(?P<name>.*)`")


def calculator(name: str) -> Calculator:
    if name not in CALCULATORS:
        raise Refused(f"There is no such calculator. There are: {', '.join(CALCULATORS)}.", "calc")
    return CALCULATORS[name]


def calculate(name: str, given: object) -> dict[str, Any]:
    """Takes and returns plain JSON values."""
    found = calculator(name)
    try:
        question = msgspec.convert(given, found.given)
    except msgspec.ValidationError as error:
        raise _refusal(str(error)) from error
    except UnicodeError as error:
        raise Refused("The question holds a character that cannot be printed.") from error
    answer: dict[str, Any] = msgspec.to_builtins(found.function(question))
    return answer


def _refusal(fault: str) -> Refused:
    """msgspec's complaint, naming the field as the API does: `heats.0.2`."""
    parts = _FAULT.fullmatch(fault)
    assert parts, "The pattern matches any text."
    what, path = parts["what"], re.findall(r"\w+", parts["path"] or "")
    if named := _FIELD.fullmatch(what):
        field = ".".join([*path, named["name"]])
        missing = named["how"] == "missing required"
        return Refused(f"{field} is missing." if missing else f"There is no field {field}.", field)
    field = ".".join(path)
    return Refused(f"{field or 'given'}: {what.replace('`', '')}.", field or None)
