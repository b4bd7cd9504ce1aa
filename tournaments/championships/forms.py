from typing import Any

from django import forms

from duellists.web.forms import PlainForm, name_field, text_field, version_field
from rules_engine import limits
from rules_engine.tables import tiebreaks
from rules_engine.tables.rule import TableRule
from tournaments.championships.models import Championship
from tournaments.sheets.fields import PlacesField

_TIEBREAKS = [f"tiebreak_{number}" for number in range(1, len(tiebreaks.NAMES) + 1)]


class ChampionshipForm(PlainForm):
    name = name_field("Championship name")
    about = text_field("About it", help_text="Division, arena, house rules. This is public.")
    places = PlacesField(
        "Points for each place",
        help_text="From first place down, such as 9, 6, 4, 3, 2, 1. If empty, a duel is worth its "
        "own score or, with no scores, 1 for fighting and 1 for each entrant outplaced.",
    )
    add_score = forms.BooleanField(label="Add the duel's score to the place points", required=False)
    best = forms.IntegerField(
        label="Count only the best results",
        required=False,
        min_value=1,
        help_text="How many of each duellist's results count. If empty, all do.",
    )
    depth = forms.IntegerField(
        label="Countback stops at place",
        required=False,
        min_value=1,
        max_value=limits.LAST_PLACE,
        help_text="Countback compares 1st places, then 2nds, and so on. If empty, it goes on.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", "None"), *((name, name.capitalize()) for name in tiebreaks.NAMES)]
        for index, name in enumerate(_TIEBREAKS):
            label = "Then" if index else "First"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAKS]

    def clean(self) -> dict[str, Any]:
        """The operation's arguments."""
        data = self.cleaned_data
        if self.errors:
            return data
        depth = data.pop("depth")
        chosen = [choice for name in _TIEBREAKS if (choice := data.pop(name))]
        breaks = (f"{name}:{depth}" if name == "countback" and depth else name for name in chosen)
        rule = TableRule(data.pop("places"), data.pop("add_score"), data.pop("best"), (*breaks,))
        return {**data, "rule": rule}


class EditChampionshipForm(ChampionshipForm):
    version = version_field()


def initial_of(championship: Championship) -> dict[str, Any]:
    rule = championship.rule
    breaks = [tiebreaks.split(tiebreak) for tiebreak in rule.tiebreaks]
    return {
        **vars(championship),
        "places": rule.places,
        "add_score": rule.add_score,
        "best": rule.best,
        "depth": next((depth for _, depth in breaks if depth), None),
        **{field: name for field, (name, _) in zip(_TIEBREAKS, breaks, strict=False)},
    }
