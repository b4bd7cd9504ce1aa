"""Setting figures by hand."""

from django import forms

from rules_engine.arena.stating import statable
from rules_engine.arena.tables import tables
from tournaments.arena import words
from tournaments.arena.fields import menu, number
from tournaments.arena.prompts.spot import Groups, Prompt, Spot

_SHELVES = {
    "Armor and tires": ("armor", "tire", "guard"),
    "Trailer": ("fifth_wheel", "legs", "unhitched", "legs_down"),
    "Weapons and plant": ("plant", "mount", "ammo", "automatic", "hand", "clips", "limpet"),
    "Crew": ("crew", "body_armor", "afoot", "driver"),
    "Turn and credit": ("turn", "phase", "lost", "dead"),
}
_UNFOLDED = ("hit_points", "item")
# One of these with a single point is still no matter of yes or no.
_COUNTED = (*_UNFOLDED, "armor", "mount", "ammo", "hand", "clips", "fifth_wheel", "legs")


def _by_hand(spot: Spot) -> Groups:
    """Each is blank until it is typed in, so that a form left open cannot put old figures back."""
    groups: Groups = {name: {} for name in ("Driving and fire", *_SHELVES, "")}
    for figure, span in statable(spot.car).items():
        part = figure.partition(".")[0]
        shelf = next((s for s, parts in _SHELVES.items() if part in parts), "Driving and fire")
        if part in _UNFOLDED or (figure == "crash" and spot.car["crash_owed"]):
            shelf = ""
        groups[shelf][f"figures.{figure}"] = _figure(spot, figure, span)
    groups[""]["by"] = menu("Credit any kill to", spot.anyone(), "Nobody")
    groups[""]["note"] = forms.CharField(label="Why", required=False)
    return groups


def _figure(spot: Spot, figure: str, span: range) -> forms.Field:
    car, part = spot.car, figure.partition(".")[0]
    label, named = words.figure_name(car, figure), None
    label = label[0].upper() + label[1:]
    if part == "limpet":
        return menu(label, [("0", "disarmed", 0)], "Now: ticking")
    if figure == "crash":
        named = ["none", *(crash.name for crash in tables().crashes)]
    elif figure == "driver":
        named = [words.crew_name(car, n) for n in span]
    elif span == range(2) and part not in _COUNTED:
        named = ["no", "yes"]
    if named:
        options = [(str(n), name, n) for n, name in enumerate(named)]
        return menu(label, options, f"Now: {named[car[figure]]}")
    widget = forms.NumberInput({"placeholder": f"Now {car[figure]}"})
    return number(label, span[0], span[-1], widget=widget, step_size=span.step)


STATE = Prompt("Set by hand", _by_hand)
