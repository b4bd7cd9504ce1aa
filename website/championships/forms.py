import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from django import forms
from msgspec.structs import asdict

from duellists.models.naming import SLUG_LENGTH, slug_words
from rules_engine.championship.tables import tiebreaks
from rules_engine.championship.tables.rule import FieldPlaces, RoundMultiplier, TableRule
from rules_engine.core import limits
from rules_engine.core.figures import plain
from tournaments.championships.operations import create_championship
from tournaments.results.models.championships import Championship
from website.kit.declared_forms import gathered, with_fields_of
from website.kit.forms import PlainForm, name_field, text_field, version_field
from website.kit.number_fields import PairsField, PlacesField, PointsField

_TIEBREAKS = [f"tiebreak_{number}" for number in range(1, limits.TIEBREAKS + 1)]
_TO_A_DEPTH = re.compile("countback:[1-9][0-9]{0,3}")
_LEAGUE = (
    "by_field",
    "per_rival",
    "participation",
    "bye",
    "multipliers",
    "best_per_round",
    "min_field",
    "monthly_cap",
    "min_duels",
)


class TiebreakForm(PlainForm):
    """`offered` has each tie-break's name, and the words for it."""

    offered: Mapping[str, str] = MappingProxyType({name: name for name in tiebreaks.NAMES})

    depth = forms.IntegerField(
        label="Countback stops at place",
        required=False,
        min_value=1,
        max_value=limits.LAST_PLACE,
        help_text="Countback compares 1st places, then 2nds, and so on. If empty, it goes on.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", "None"), *((n, words.capitalize()) for n, words in self.offered.items())]
        given = self.data if self.is_bound else self.initial
        chosen = {
            number: given[name] for number, name in enumerate(_TIEBREAKS, 1) if given.get(name)
        }
        # A rules file can give countback at two depths, which the one depth field cannot hold.
        deep = dict.fromkeys(name for name in chosen.values() if _TO_A_DEPTH.fullmatch(name))
        choices += [(name, tiebreaks.in_words(name).capitalize()) for name in deep]
        self._slots = _TIEBREAKS[: max(len(self.offered), max(chosen, default=0) + 1)]
        for index, name in enumerate(self._slots):
            label = "Then" if index else "First"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._slots]

    def pop_tiebreaks(self) -> tuple[str, ...]:
        depth = self.cleaned_data.pop("depth")
        chosen = [choice for name in self._slots if (choice := self.cleaned_data.pop(name))]
        return tuple(f"{n}:{depth}" if n == "countback" and depth else n for n in chosen)


@with_fields_of(create_championship)
@with_fields_of(TableRule)
class ChampionshipForm(TiebreakForm):
    by_field = PairsField(
        "Place points by field size",
        help_text="One size a line, such as “4: 5, 3, 1”. Each holds from that size up.",
    )
    multipliers = PairsField("Multipliers", help_text="One round or duel a line: “Final: 2”.")

    @property
    def has_league_rules(self) -> bool:
        return any(self[name].value() for name in _LEAGUE)

    def clean_by_field(self) -> tuple[FieldPlaces, ...]:
        rows = []
        for size, places in self.cleaned_data["by_field"]:
            if not (found := re.fullmatch(r"([0-9]{1,4}) ?\+?", size)):
                raise forms.ValidationError(f"“{size[:40]}” is not a number of duellists.")
            rows.append(FieldPlaces(int(found[1]), PlacesField("").clean(places)))
        return tuple(rows)

    def clean_multipliers(self) -> tuple[RoundMultiplier, ...]:
        number = PointsField("", required=True)
        return tuple(
            RoundMultiplier(round, number.clean(times.strip("xX\N{MULTIPLICATION SIGN} ")))
            for round, times in self.cleaned_data["multipliers"]
        )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.cleaned_data["tiebreaks"] = self.pop_tiebreaks()
        return gathered(self, "rule", TableRule)


def _readdress_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Make its address fit its name",
        required=False,
        help_text="Its duels' addresses follow. Old links and QR codes still work.",
    )


class EditChampionshipForm(ChampionshipForm):
    readdress = _readdress_field()
    version = version_field()


class DescriptionForm(PlainForm):
    """All that can be mended in a closed championship."""

    name = name_field("Championship name")
    readdress = _readdress_field()
    about = text_field("About it", help_text="This is public.")
    version = version_field()


def initial_of(championship: Championship) -> dict[str, Any]:
    # An address that was kept through an earlier renaming is not changed unasked.
    fits = championship.slug.startswith(slug_words(championship.name)[:SLUG_LENGTH].strip("-"))
    return vars(championship) | rule_initial(championship.rule) | {"readdress": fits}


def rule_initial(rule: TableRule) -> dict[str, Any]:
    sizes = (f"{row.at_least}: {', '.join(map(plain, row.places))}" for row in rule.by_field)
    return {
        **{name: given for name, given in asdict(rule).items() if given},
        "by_field": "\n".join(sizes),
        "multipliers": "\n".join(f"{one.round}: {plain(one.times)}" for one in rule.multipliers),
        **_tiebreaks_initial(rule.tiebreaks),
    }


def _tiebreaks_initial(listed: Sequence[str]) -> dict[str, Any]:
    breaks = [tiebreaks.split(tiebreak) for tiebreak in listed]
    depths = {depth for name, depth in breaks if name == "countback"}
    if len(depths) > 1:
        return dict(zip(_TIEBREAKS, listed, strict=False))
    names = (name for name, _ in breaks)
    return dict(zip(_TIEBREAKS, names, strict=False), depth=next(iter(depths), None))
