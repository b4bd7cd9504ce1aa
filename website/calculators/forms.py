"""The calculators as forms. Each answers with figures, and a sentence to go under them."""

from decimal import Decimal
from typing import Any

from django import forms

from rules_engine.calculators import shots
from rules_engine.calculators.registry import calculate
from rules_engine.duel import tables, to_hit
from rules_engine.duel.variants.ruleset import options
from rules_engine.duel.variants.typed_rolls import odds
from rules_engine.vehicles.gear import COMPUTER, gear_for
from rules_engine.vehicles.parts import parts
from rules_engine.vehicles.weapons import weapons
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
from website.calculators.rodeo import BallForm, BannerForm, RodeoCharacterForm
from website.calculators.variants import ManeuversForm, TBoneForm
from website.kit.forms import tick_field


def _needs(number: int, given: dict[str, Any]) -> int | str:
    return f"≤ {number}" if given["system"] == "advanced" else number


def _sizes() -> dict[int, str]:
    car, compact, cycle = (parts().bodies[key].size for key in ("sedan", "compact", "light cycle"))
    examples = {
        car[0]: "Car's side",
        car[1]: "Car's end, or compact's side",
        compact[1]: "Compact's end, or cycle's side",
        cycle[1]: "Cycle's end",
    }
    return {size: f"{size} {example}" for size, example in examples.items()}


def _computers() -> dict[int, str]:
    return {0: "None"} | {
        gear.figure: f"{name.removesuffix(' computer').capitalize()} {gear.figure:+}"
        for name, gear in gear_for(COMPUTER).items()
    }


def _turns_of_fire() -> dict[int, str]:
    """By the turns already fired."""
    (_, second), (_, later) = to_hit.sustained_fire(1), to_hit.sustained_fire(2)
    return {0: "First turn", 1: f"Second {second:+}", 2: f"Later {later:+}"}


class ToHitForm(CalculatorForm):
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
    size = choice_field("Target's size", _sizes())
    computer = choice_field("Computer", _computers())
    sustained = choice_field("Sustained fire", _turns_of_fire())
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
            for name, value in shots.conditions().items()
        },
    )

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        shot = shots.DescribedShot(
            weapon=weapons().mounted[given["weapon"]].weapon,
            system=given["system"],
            skill=given["skill"],
            computer=given["computer"],
            sustained_turns=given["sustained"],
            range=given["range"],
            size=given["size"],
            effective_speed=given["speed"] or 0,
            difficulty=given["difficulty"] or 0,
            smoke=given["smoke"] or Decimal(0),
            conditions=given["ticked"],
            other=given["other"] or 0,
            gunnery=given["gunnery"],
            defense=given["defense"],
        )
        check, why = shots.needed(shot)
        chance, hit = odds(check, given["roll"])
        result = {} if hit is None else {"Result": "Hit" if hit else "Miss"}
        natural = " A natural 2 always misses." if check.number < (check.needed or 0) else ""
        natural += " 17 and 18 always miss." if check.at_most not in (None, check.number) else ""
        figures = {"Needs": _needs(check.number, given), "Chance": percent(chance), **result}
        return ShownAnswer(figures, f"{why}.{natural}")


class ControlForm(CalculatorForm):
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


class CrashForm(CalculatorForm):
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


class CollisionForm(CalculatorForm):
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


class MovementForm(CalculatorForm):
    title = "Movement"
    speed = speed_field()

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        moves = enumerate(calculate("movement", given)["inches"], 1)
        return ShownAnswer({f"Phase {phase}": far for phase, far in moves}, "In inches.")


class DamageHazardForm(CalculatorForm):
    title = "Hazard"
    rule = rule_field("hazard", "Table")
    damage = number_field("Damage", 0, 9_999)
    flame = tick_field("From a flame cloud or flaming oil")

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        hazard = calculate("damage_hazard", given)["difficulty"]
        return ShownAnswer(
            {"Hazard": f"D{hazard}"}, options()["hazard"].choices[given["rule"]].words
        )


class RecoveryForm(CalculatorForm):
    title = "Recovery"
    hc = number_field("Handling class", -20, 20)
    skill = skill_field("Driving skill", untrained=False)

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        gain = calculate("recovery", given)["gain"]
        return ShownAnswer(
            {"Regains": gain}, "At the end of a turn, up to HC and the reflex bonus."
        )


class SkillRollForm(CalculatorForm):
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


class SkillCostForm(CalculatorForm):
    title = "Skill cost"
    start = skill_field("From", initial="")
    end = skill_field("To", untrained=False)

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        return ShownAnswer({"Points": calculate("skill_cost", given)["points"]})


QUESTIONS: dict[str, type[CalculatorForm]] = {
    "to-hit": ToHitForm,
    "control": ControlForm,
    "crash": CrashForm,
    "collision": CollisionForm,
    "t-bone": TBoneForm,
    "maneuvers": ManeuversForm,
    "movement": MovementForm,
    "hazard": DamageHazardForm,
    "recovery": RecoveryForm,
    "skill-roll": SkillRollForm,
    "skill-cost": SkillCostForm,
    "ball": BallForm,
    "banner": BannerForm,
    "rodeo-character": RodeoCharacterForm,
}
