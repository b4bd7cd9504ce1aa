"""The forms for rules that the classic game lacks."""

from typing import Any

from django import forms

from rules_engine.calculators.registry import calculate
from rules_engine.duel import tables
from rules_engine.duel.variants.ruleset import options
from rules_engine.duel.variants.t_bones import require_measure
from website.calculators.fields import (
    CalculatorForm,
    ShownAnswer,
    inches_field,
    number_field,
    rule_field,
    speed_field,
)

_KINDS = ("bend", "drift", "steep drift", "swerve")
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


class ManeuversForm(CalculatorForm):
    title = "Maneuvers"
    rule = rule_field("maneuvers", "Maneuvers in a phase", initial="escalating")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        ways = {
            f"{kind}:{side}": f"{kind.capitalize()} {side}"
            for kind in _KINDS
            for side in ("left", "right")
        }
        for n, nth in enumerate(_ORDINALS):
            self.fields[f"way{n}"] = forms.ChoiceField(label=nth, choices=ways, required=False)
            self.fields[f"d{n}"] = number_field("Its own D", 0, 99, required=not n)

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        made = {}
        for n, nth in enumerate(_ORDINALS):
            if (own := given[f"d{n}"]) is not None:
                kind, _, side = given[f"way{n}"].partition(":")
                made[nth] = {"type": kind, "difficulty": own, "direction": side}
        found = calculate("maneuvers", {"rule": given["rule"], "maneuvers": [*made.values()]})
        return ShownAnswer(
            {nth: f"D{d}" for nth, d in zip(made, found["difficulties"], strict=True)},
            options()["maneuvers"].choices[given["rule"]].words,
        )


class TBoneForm(CalculatorForm):
    title = "Real T-bone"
    speed1 = speed_field("Rammer's mph")
    weight1 = number_field("Rammer's lb", 1, 999_999)
    speed2 = speed_field("Target's mph")
    weight2 = number_field("Target's lb", 1, 999_999)
    struck = forms.ChoiceField(
        label="Struck in the",
        choices={"centre": "Centre", "front": "Front half", "rear": "Rear half"},
    )
    inches = inches_field("Pushed, inches", required=False)
    degrees = number_field("Turned, degrees", 0, 180, required=False)
    reading = rule_field("spin", "A certain spin")

    def answer(self, given: dict[str, Any]) -> ShownAnswer:
        measure = "inches" if given["struck"] == "centre" else "degrees"
        require_measure(given["struck"], given["inches"], given["degrees"])
        dms = {f"dm{n}": str(tables.damage_modifier(given[f"weight{n}"])) for n in (1, 2)}
        asked = {name: given[name] for name in ("speed1", "speed2", "struck", "reading", measure)}
        found = calculate("t_bone", asked | dms)
        spin = found["spin_in_six"]
        notes = ["The damage is that of any T-bone."]
        if not found["moved"]:
            notes.append("The target is not moved.")
        if found["bulldozed"]:
            notes.append("The target is bulldozed.")
        if spin == 6:
            notes.append("The target spins out.")
        elif 0 < spin < 6:
            notes.append(f"The target has {spin} in 6 of spinning out instead.")
        return ShownAnswer(
            {
                "Rammer's mph": found["speed1"],
                "Rammer's hazard": f"D{found['hazard1']}",
                "Target's mph": found["speed2"],
                "Target's hazard": f"D{found['hazard2']}",
            },
            " ".join(notes),
        )
