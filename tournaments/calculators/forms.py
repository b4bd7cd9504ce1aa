"""The calculators as forms. Each answers with figures, and a sentence to go under them."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from django import forms

from duellists.web.forms import PlainForm, tick_field
from rules_engine.arena import tables
from rules_engine.arena.questions import odds
from rules_engine.arena.targeting import require_reach
from rules_engine.calculators import calculate
from rules_engine.careers.skills import STEPS
from rules_engine.variants.rules import rules_of
from rules_engine.variants.ruleset import CLASSIC
from rules_engine.vehicles.weapons import weapons


class Shown(NamedTuple):
    figures: dict[str, object]
    working: str = ""


def _number(label: str, least: int, most: int, step: int = 1, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, step_size=step, **options
    )


def _speed(label: str = "Speed, mph") -> forms.IntegerField:
    messages = {"step_size": "Use steps of 5."}
    return _number(label, 0, tables.FASTEST, 5, error_messages=messages)


def _roll(label: str = "Roll, if made", required: bool = False) -> forms.IntegerField:
    return _number(label, 2, 12, required=required)


def _inches(label: str, **options: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, max_value=999, decimal_places=2, **options)


def _choice(label: str, choices: dict[int, str], initial: int = 0) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)


def _skill(label: str, untrained: bool = True, initial: int | str = 0) -> forms.TypedChoiceField:
    levels = [(str(level), f"+{level}" if level else "Base") for level in range(len(STEPS))]
    return forms.TypedChoiceField(
        label=label,
        choices=[("", "Untrained")] * untrained + levels,
        coerce=int,
        empty_value=None,
        required=not untrained,
        initial=initial,
    )


def _percent(chance: float) -> str:
    return f"{100 * chance:.0f}%"


def _named_modifiers() -> dict[str, int]:
    """Those of a vehicle's weapon that no other field of the form covers."""
    table = tables.tables()
    seen = ("target stopped", "firer stopped", "trike's top", "painted windshield", "poor surface")
    return {
        **table.aims,
        **{name: table.modifiers[name] for name in seen},
        **{name: value for name, value in table.visibility.items() if value},
        **{k: v for k, v in table.circumstances.items() if k not in ("braced", "bad road")},
    }


class Question(PlainForm):
    title: ClassVar[str]

    def answer(self, given: dict[str, Any]) -> Shown:
        raise NotImplementedError


class ToHit(Question):
    title = "To hit"
    weapon = forms.ChoiceField(
        choices=lambda: {
            code: f"{one.weapon.name[0].upper()}{one.weapon.name[1:]} ({one.weapon.to_hit})"
            for code, one in weapons().mounted.items()
            if one.weapon.to_hit
        }
    )
    skill = _skill("Gunner")
    range = _inches("Range, inches", initial=1)
    speed = _number("Effective mph", 0, 600, required=False)
    size = _choice(
        "Target's size",
        {
            0: "0 Car's side",
            -1: "-1 Car's end, or compact's side",
            -2: "-2 Compact's end, or cycle's side",
            -3: "-3 Cycle's end",
        },
    )
    computer = _choice(
        "Computer", {0: "None", 1: "Targeting +1", 2: "Hi-res +2", 3: "Cyberlink +3"}
    )
    sustained = _choice("Sustained fire", {0: "First turn", 1: "Second +1", 2: "Later +2"})
    difficulty = _number("This phase's D", 0, 99, required=False)
    smoke = _inches("Smoke, inches", required=False)
    other = _number("Other modifiers", -99, 99, required=False)
    roll = _roll()
    ticked = forms.MultipleChoiceField(
        label="Modifiers",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=lambda: {
            name: f"{name.capitalize()}\N{NO-BREAK SPACE}{value:+}"
            for name, value in _named_modifiers().items()
        },
    )

    def answer(self, given: dict[str, Any]) -> Shown:
        weapon = weapons().mounted[given["weapon"]].weapon
        smoke = given["smoke"] or Decimal(0)
        require_reach(weapon, given["range"], smoke)
        modifiers = [
            tables.gunnery(given["skill"]),
            ("computer", given["computer"]),
            ("sustained fire", given["sustained"]),
            tables.range_modifier(given["range"]),
            ("target's size", given["size"]),
            ("target's speed", tables.speed_modifier(Fraction(given["speed"] or 0))),
            ("this phase's maneuvers", -(given["difficulty"] or 0)),
            ("smoke or paint", tables.smoke_modifier(smoke)),
            *(pair for pair in _named_modifiers().items() if pair[0] in given["ticked"]),
            ("other", given["other"] or 0),
        ]
        check, why = rules_of(CLASSIC).dice.explained(weapon, modifiers)
        needed, (chance, hit) = check.number, odds(check, given["roll"])
        result = {} if hit is None else {"Result": "Hit" if hit else "Miss"}
        natural = " A natural 2 always misses." * (needed <= 2)
        return Shown({"Needs": needed, "Chance": _percent(chance), **result}, f"{why}.{natural}")


class Control(Question):
    title = "Control"
    speed = _speed()
    status = _choice("Handling status", {n: str(n) for n in range(7, tables.WORST_STATUS - 1, -1)})

    def answer(self, given: dict[str, Any]) -> Shown:
        found = calculate("control", given)
        figures = {"Needs": str(found["needed"]).capitalize(), "Chance": _percent(found["chance"])}
        return Shown({**figures}, "On one die, at the status after the maneuver or hazard.")


class Crash(Question):
    title = "Crash"
    speed = _speed()
    difficulty = _number("Difficulty", 0, 99)
    skill = _skill("Driving skill", untrained=False)
    roll = _roll("Roll", required=True)

    def answer(self, given: dict[str, Any]) -> Shown:
        found = calculate("crash", given)
        working = "After a maneuver: a {after_maneuver}. After a hazard: a {after_hazard}."
        return Shown({"Total": found["total"]}, working.format(**found))


class Collision(Question):
    title = "Collision"
    kind = forms.ChoiceField(
        choices={k: k.capitalize() for k in ("head-on", "rear-end", "t-bone", "sideswipe")}
    )
    roll = _number("Ram dice, if rolled", 1, 999, required=False)
    speed1 = _speed("Rammer's mph")
    weight1 = _number("Rammer's lb", 1, 999_999)
    speed2 = _speed("Target's mph")
    weight2 = _number("Target's lb", 1, 999_999)
    plate1 = tick_field("Rammer has a ram plate")
    plate2 = tick_field("Target has a ram plate")
    opposite = tick_field("A sideswipe in opposite directions")

    def answer(self, given: dict[str, Any]) -> Shown:
        found = calculate("collision", given)
        sides = (
            f"The {who} "
            + f"takes {found[f'damage{n}']}, " * (found[f"damage{n}"] is not None)
            + f"has a D{found[f'hazard{n}']} hazard and is left at {found[f'speed{n}']} mph."
            for n, who in enumerate(("rammer", "target"), 1)
        )
        return Shown({"At mph": found["speed"], "Dice": found["dice"]}, " ".join(sides))


class Movement(Question):
    title = "Movement"
    speed = _speed()

    def answer(self, given: dict[str, Any]) -> Shown:
        moves = enumerate(calculate("movement", given)["inches"], 1)
        return Shown({f"Phase {phase}": far for phase, far in moves}, "In inches.")


class DamageHazard(Question):
    title = "Hazard"
    damage = _number("Damage from one attack", 0, 9_999)

    def answer(self, given: dict[str, Any]) -> Shown:
        return Shown({"Hazard": f"D{calculate('damage_hazard', given)['difficulty']}"})


class Recovery(Question):
    title = "Recovery"
    hc = _number("Handling class", -20, 20)
    skill = _skill("Driving skill", untrained=False)

    def answer(self, given: dict[str, Any]) -> Shown:
        gain = calculate("recovery", given)["gain"]
        return Shown({"Regains": gain}, "At the end of a turn, up to HC and the reflex bonus.")


class SkillRoll(Question):
    title = "Skill roll"
    skill = _skill("Skill")
    modifiers = _number("Modifiers", -99, 99, initial=0)
    hc = _number("HC, if driving", -20, 20, required=False)
    roll = _roll()

    def answer(self, given: dict[str, Any]) -> Shown:
        found = calculate("skill_roll", given)
        made = found["success"]
        result = {} if made is None else {"Result": "Pass" if made else "Fail"}
        figures = {"Needs": found["needed"], "Chance": _percent(found["chance"]), **result}
        return Shown(figures, "On two dice. A natural 2 always fails.")


class SkillCost(Question):
    title = "Skill cost"
    start = _skill("From", initial="")
    end = _skill("To", untrained=False)

    def answer(self, given: dict[str, Any]) -> Shown:
        return Shown({"Points": calculate("skill_cost", given)["points"]})


QUESTIONS: dict[str, type[Question]] = {
    "to-hit": ToHit,
    "control": Control,
    "crash": Crash,
    "collision": Collision,
    "movement": Movement,
    "hazard": DamageHazard,
    "recovery": Recovery,
    "skill-roll": SkillRoll,
    "skill-cost": SkillCost,
}
