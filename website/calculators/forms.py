"""The calculators as forms. Each answers with figures, and a sentence to go under them."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms

from rules_engine.calculators.registry import calculate
from rules_engine.core.errors import Refused
from rules_engine.duel import tables
from rules_engine.duel.arena.targeting import require_reach
from rules_engine.duel.variants.rules import rules_of
from rules_engine.duel.variants.ruleset import Ruleset, options
from rules_engine.duel.variants.systems import Modifier
from rules_engine.duel.variants.typed_rolls import odds
from rules_engine.vehicles.weapons import Weapon, weapons
from website.calculators.fields import (
    CalculatorForm,
    ShownAnswer,
    choice_field,
    inches_field,
    number_field,
    percent,
    roll_field,
    rule_field,
    skill_field,
    speed_field,
)
from website.calculators.rodeo import Ball, Banner, RodeoCharacter
from website.calculators.variants import Maneuvers, TBone
from website.kit.forms import tick_field


def _needs(number: int, given: dict[str, Any]) -> int | str:
    return f"≤ {number}" if given["system"] == "advanced" else number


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


class ToHit(CalculatorForm):
    title = "To hit"
    system = rule_field("dice", "Dice")
    weapon = forms.ChoiceField(
        choices=lambda: {
            code: f"{one.weapon.name[0].upper()}{one.weapon.name[1:]} ({one.weapon.to_hit})"
            for code, one in weapons().mounted.items()
            if one.weapon.to_hit
        }
    )
    skill = skill_field("Gunner")
    range = inches_field("Range, inches", initial=1)
    speed = number_field("Effective mph", 0, 600, required=False)
    size = choice_field(
        "Target's size",
        {
            0: "0 Car's side",
            -1: "-1 Car's end, or compact's side",
            -2: "-2 Compact's end, or cycle's side",
            -3: "-3 Cycle's end",
        },
    )
    computer = choice_field(
        "Computer", {0: "None", 1: "Targeting +1", 2: "Hi-res +2", 3: "Cyberlink +3"}
    )
    sustained = choice_field("Sustained fire", {0: "First turn", 1: "Second +1", 2: "Later +2"})
    difficulty = number_field("This phase's D", 0, 99, required=False)
    smoke = inches_field("Smoke, inches", required=False)
    other = number_field("Other modifiers", -99, 99, required=False)
    defense = number_field("Defense Class", 0, 99, required=False)
    gunnery = number_field("Gunnery", 0, 99, required=False)
    roll = roll_field()
    ticked = forms.MultipleChoiceField(
        label="Modifiers",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=lambda: {
            name: f"{name.capitalize()}\N{NO-BREAK SPACE}{value:+}"
            for name, value in _named_modifiers().items()
        },
    )

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        weapon = weapons().mounted[given["weapon"]].weapon
        dice = rules_of(Ruleset(dice=given["system"])).dice
        modifiers = self._in_book(given) if dice.game == "book" else self._on_map(weapon, given)
        modifiers.append(("other", given["other"] or 0))
        check, why = dice.explained(weapon, modifiers, given["defense"])
        chance, hit = odds(check, given["roll"])
        result = {} if hit is None else {"Result": "Hit" if hit else "Miss"}
        natural = " A natural 2 always misses." if check.number < (check.needed or 0) else ""
        natural += " 17 and 18 always miss." if check.at_most not in (None, check.number) else ""
        figures = {"Needs": _needs(check.number, given), "Chance": percent(chance), **result}
        return ShownAnswer(figures, f"{why}.{natural}")

    def _in_book(self, given: dict[str, Any]) -> list[Modifier]:
        """It has no map, so range, size and speed are nothing to it."""
        if given["gunnery"] is None:
            raise Refused("The gamebook system needs the firer's Gunnery.", "gunnery")
        return [("Gunnery", given["gunnery"]), ("computer", given["computer"])]

    def _on_map(self, weapon: Weapon, given: dict[str, Any]) -> list[Modifier]:
        smoke = given["smoke"] or Decimal(0)
        require_reach(weapon, given["range"], smoke)
        return [
            tables.gunnery(given["skill"]),
            ("computer", given["computer"]),
            ("sustained fire", given["sustained"]),
            tables.range_modifier(given["range"]),
            ("target's size", given["size"]),
            ("target's speed", tables.speed_modifier(Fraction(given["speed"] or 0))),
            ("this phase's maneuvers", -(given["difficulty"] or 0)),
            ("smoke or paint", tables.smoke_modifier(smoke)),
            *(pair for pair in _named_modifiers().items() if pair[0] in given["ticked"]),
        ]


class Control(CalculatorForm):
    title = "Control"
    system = rule_field("dice", "Dice", but="gamebook")
    skill = skill_field("Driving skill, for 3d6", untrained=False, optional=True)
    speed = speed_field()
    status = choice_field(
        "Handling status", {n: str(n) for n in range(7, tables.WORST_STATUS - 1, -1)}
    )

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        found = calculate("control", given)
        needed, dice = found["needed"], "three dice" if given["system"] == "advanced" else "one die"
        needs = needed.capitalize() if isinstance(needed, str) else str(_needs(needed, given))
        working = f"On {dice}, at the status after the maneuver or hazard."
        return ShownAnswer({"Needs": needs, "Chance": percent(found["chance"])}, working)


class Crash(CalculatorForm):
    title = "Crash"
    rule = rule_field("crash", "The roll adds")
    speed = speed_field()
    difficulty = number_field("Difficulty", 0, 99)
    skill = skill_field("Driving skill", untrained=False)
    roll = roll_field("Roll", required=True, most=12)

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        found = calculate("crash", given)
        working = "After a maneuver: a {after_maneuver}. After a hazard: a {after_hazard}."
        return ShownAnswer({"Total": found["total"]}, working.format(**found))


class Collision(CalculatorForm):
    title = "Collision"
    kind = forms.ChoiceField(
        choices={k: k.capitalize() for k in ("head-on", "rear-end", "t-bone", "sideswipe")}
    )
    roll = number_field("Ram dice, if rolled", 1, 999, required=False)
    speed1 = speed_field("Rammer's mph")
    weight1 = number_field("Rammer's lb", 1, 999_999)
    speed2 = speed_field("Target's mph")
    weight2 = number_field("Target's lb", 1, 999_999)
    plate1 = tick_field("Rammer has a ram plate")
    plate2 = tick_field("Target has a ram plate")
    opposite = tick_field("A sideswipe in opposite directions")

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        found = calculate("collision", given)
        sides = (
            f"The {who} "
            + (f"takes {found[f'damage{n}']}, " if found[f"damage{n}"] is not None else "")
            + f"has a D{found[f'hazard{n}']} hazard and is left at {found[f'speed{n}']} mph."
            for n, who in enumerate(("rammer", "target"), 1)
        )
        return ShownAnswer({"At mph": found["speed"], "Dice": found["dice"]}, " ".join(sides))


class Movement(CalculatorForm):
    title = "Movement"
    speed = speed_field()

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        moves = enumerate(calculate("movement", given)["inches"], 1)
        return ShownAnswer({f"Phase {phase}": far for phase, far in moves}, "In inches.")


class DamageHazard(CalculatorForm):
    title = "Hazard"
    rule = rule_field("hazard", "Table")
    damage = number_field("Damage", 0, 9_999)
    flame = tick_field("From a flame cloud or flaming oil")

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        hazard = calculate("damage_hazard", given)["difficulty"]
        return ShownAnswer(
            {"Hazard": f"D{hazard}"}, options()["hazard"].choices[given["rule"]].words
        )


class Recovery(CalculatorForm):
    title = "Recovery"
    hc = number_field("Handling class", -20, 20)
    skill = skill_field("Driving skill", untrained=False)

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        gain = calculate("recovery", given)["gain"]
        return ShownAnswer(
            {"Regains": gain}, "At the end of a turn, up to HC and the reflex bonus."
        )


class SkillRoll(CalculatorForm):
    title = "Skill roll"
    system = rule_field("dice", "Dice", but="gamebook")
    skill = skill_field("Skill")
    modifiers = number_field("Modifiers", -99, 99, initial=0)
    hc = number_field("HC, if driving", -20, 20, required=False)
    roll = roll_field()

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        found = calculate("skill_roll", given)
        made = found["success"]
        result = {} if made is None else {"Result": "Pass" if made else "Fail"}
        figures = {
            "Needs": _needs(found["needed"], given),
            "Chance": percent(found["chance"]),
            **result,
        }
        if given["system"] == "advanced":
            return ShownAnswer(figures, "On three dice. 17 and 18 always fail.")
        return ShownAnswer(figures, "On two dice. A natural 2 always fails.")


class SkillCost(CalculatorForm):
    title = "Skill cost"
    start = skill_field("From", initial="")
    end = skill_field("To", untrained=False)

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        return ShownAnswer({"Points": calculate("skill_cost", given)["points"]})


QUESTIONS: dict[str, type[CalculatorForm]] = {
    "to-hit": ToHit,
    "control": Control,
    "crash": Crash,
    "collision": Collision,
    "t-bone": TBone,
    "maneuvers": Maneuvers,
    "movement": Movement,
    "hazard": DamageHazard,
    "recovery": Recovery,
    "skill-roll": SkillRoll,
    "skill-cost": SkillCost,
    "ball": Ball,
    "banner": Banner,
    "rodeo-character": RodeoCharacter,
}
