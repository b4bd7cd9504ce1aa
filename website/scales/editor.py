"""The form in which a scale is written."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any

from django import forms
from msgspec.structs import asdict, replace

from rules_engine.core import limits
from rules_engine.core.errors import Problem, Refused
from rules_engine.core.figures import plain
from rules_engine.duel.play import code, spelt_out
from rules_engine.duel.scale import Multiplier, Order, Removal, Scale, ScaleLine, Tiebreak, Winner
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scales.words import ORDERS
from website.kit.forms import PlainForm, name_field, text_field, tick_field, version_field
from website.kit.number_fields import PlacesField, PointsField
from website.scales import questions
from website.scales.questions import AS_TYPED, CHANGED, Question

_TIEBREAKS = [f"tiebreak_{number}" for number in range(len(Tiebreak))]
_SPARE_LINES = 3

_REMOVALS = {
    Removal.NONE: "No",
    Removal.DUEL: "From this duel",
    Removal.CHAMPIONSHIP: "From the championship",
    Removal.REFEREE: "If the referee says so",
}
_WINNERS = {
    Winner.FIRST: "Whoever comes first",
    Winner.POSITIVE_SCORE: "Whoever comes first, if anyone scores above 0",
    Winner.LAST_DRIVER: "The last surviving driver, or else the best score above 0",
    Winner.NOBODY: "Nobody",
}


def _one_of(label: str, words: Mapping[Any, str], default: StrEnum) -> forms.TypedChoiceField:
    choices = [(each.value, text) for each, text in words.items()]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=type(default), required=False, empty_value=default
    )


def _count(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=limits.TALLY)


def _suggesting(label: str, datalist: str) -> forms.CharField:
    widget = forms.TextInput({"list": datalist, "autocomplete": "off"})
    return name_field(label, required=False, widget=widget)


def _window() -> dict[str, forms.Field]:
    return {
        "method": _suggesting("Only by method", "methods"),
        "from_turn": _count("From turn"),
        "to_turn": _count("Up to turn"),
    }


def _line_fields() -> dict[str, forms.Field]:
    return {
        "play": _suggesting("Play", "plays"),
        "points": PointsField("Scorer"),
        "victim": PointsField("Victim"),
        "remove": tick_field("Remove"),
        "label": name_field("Label", required=False),
        **_window(),
        "limit": _count("Most times each"),
        "limit_in_duel": _count("Most in the duel"),
        "nth": _count("Only the nth time"),
        "raises": PointsField("Raises multiplier by"),
        "until": _suggesting("Only until the first", "plays"),
        "cancels": _suggesting("Makes good one", "plays"),
        "removes": _one_of("Disqualifies", _REMOVALS, Removal.NONE),
        "prestige": forms.IntegerField(label="Prestige", required=False),
        "wins": tick_field("Wins the duel"),
        "once_per_level": tick_field("Once at each multiplier"),
        "reduces_kill": tick_field("Comes off a later kill of the target"),
        "finishes": tick_field("Finishes the course"),
    }


class ScaleForm(PlainForm):
    """Only an empty row is left out. Whatever could be read in two ways is asked about."""

    name = name_field("Scale name")
    about = text_field("Notes")
    partial = tick_field("We know only part of this scale")
    order = forms.TypedChoiceField(
        label="Who wins",
        choices=[(order.value, text) for order, text in ORDERS.items()],
        coerce=Order,
    )
    winner = _one_of("If no play wins it, the winner is", _WINNERS, Winner.FIRST)
    places = PlacesField(
        "Points for lasting", help_text="For the last one running down: 15, 10, 5."
    )
    target_score = PointsField("Ends at a score of")
    turn_limit = _count("Ends after turn")
    out_when_immobile = tick_field("A vehicle that cannot move is out")
    scores_when_out = tick_field("A duellist who is out can still gain points")

    def __init__(self, scale: Scale, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**self.initial, **_initial(scale)}
        self.fields["version"] = version_field()
        self._stored = scale
        # The scale as typed, even while a question about its notes is open.
        self.typed: Scale | None = None
        self.dropped_notes = False
        self._rows = {
            "line": min(len(scale.lines) + _SPARE_LINES, limits.SCALE_LINES),
            "multiplier": len(scale.multipliers) + 1,
        }
        # The form that was sent may have had more rows than the stored scale now needs.
        for prefix, first in (("line", "play"), ("multiplier", "factor")):
            sent = [
                n + 1 for n in range(limits.SCALE_LINES) if f"{prefix}_{n}_{first}" in self.data
            ]
            self._rows[prefix] = max([self._rows[prefix], *sent])
        self._filled: list[int] = []
        for prefix in self._rows:
            for row in range(self._rows[prefix]):
                fields = self._fields_of(prefix).items()
                self.fields.update((f"{prefix}_{row}_{name}", field) for name, field in fields)
        choices = [("", "None"), *((each.value, spelt_out(each).capitalize()) for each in Tiebreak)]
        for index, name in enumerate(_TIEBREAKS):
            label = "Then" if index else "Tie-break"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def lines(self) -> Iterator[dict[str, Any]]:
        for row, fields in enumerate(self._bound("line")):
            main, remove, more = fields[:3], fields[3], fields[4:]
            asked = (f"line_{row}_{about}" for about in ("name_means", "second_means"))
            yield {
                "main": main,
                "remove": remove if any(field.value() for field in fields) else None,
                "more": more,
                "open": any(field.value() or field.errors for field in more),
                "questions": [self[name] for name in asked if name in self.fields],
            }

    @property
    def notes_question(self) -> forms.BoundField | None:
        return self["notes"] if "notes" in self.fields else None

    @property
    def multipliers(self) -> list[list[forms.BoundField]]:
        return self._bound("multiplier")

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAKS]

    @property
    def problems(self) -> list[str]:
        """All that stops it from being saved, in the order of its lines."""
        of_lines, others = [], []
        for name, errors in self.errors.items():
            is_question = name.endswith("_means") or name == "notes"
            text = f"{self[name].label} Press Save to answer." if is_question else str(errors[0])
            if name.startswith("line_"):
                of_lines.append((int(name.split("_")[1]) + 1, text))
            else:
                others.append(text)
        return [*(f"Line {number}: {text}" for number, text in sorted(of_lines)), *others]

    def show(self, problem: Problem) -> None:
        if problem.row is None:
            super().show(problem)
        else:
            self.add_error(f"line_{self._filled[problem.row - 1]}_{problem.field}", problem.message)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        lines, multipliers = self._lines(), self._multipliers()
        if self.errors:
            return data
        scale = Scale(
            **{name: data[name] for name in self.base_fields},
            lines=lines,
            multipliers=multipliers,
            staging=self._stored.staging,
            tiebreaks=tuple(Tiebreak(data[name]) for name in _TIEBREAKS if data[name]),
        )
        try:
            self.typed = clean_scale(scale)
        except Refused as refusal:
            for problem in refusal.problems:
                self.show(problem)
            return data
        return {"scale": self._with_fitting_notes(self.typed), "version": data["version"]}

    def _lines(self) -> tuple[ScaleLine, ...]:
        typed = {}
        for row, given in enumerate(self._given("line")):
            if given.pop("remove"):
                continue
            if "play" in given:
                typed[row] = ScaleLine(**given)
            elif any(given.values()):
                self.add_error(f"line_{row}_play", "Name this line's play, or tick Remove.")
        self._filled = list(typed)
        return tuple(self._with_buttons(self._with_names(typed)).values())

    def _with_names(self, typed: dict[int, ScaleLine]) -> dict[int, ScaleLine]:
        lines, renamed = dict(typed), {}
        for row, line in typed.items():
            is_new = not questions.are_stored([line], self._stored.lines)
            asked = questions.about_name(line) if is_new else None
            if asked and self._ask(f"line_{row}_name_means", asked) == CHANGED:
                lines[row] = questions.as_own_play(line)
                renamed[code(line.play)] = lines[row].play
        return {
            row: replace(
                line,
                until=renamed.get(code(line.until), line.until),
                cancels=renamed.get(code(line.cancels), line.cancels),
            )
            for row, line in lines.items()
        }

    def _with_buttons(self, typed: dict[int, ScaleLine]) -> dict[int, ScaleLine]:
        lines: dict[int, ScaleLine] = {}
        for row, line in typed.items():
            first = questions.first_for_play(line, list(lines.values()))
            lines[row] = line
            if not first or questions.are_stored([first, line], self._stored.lines):
                continue
            if self._ask(f"line_{row}_second_means", questions.about_sharing(first)) == CHANGED:
                others = [other for at, other in (typed | lines).items() if at != row]
                try:
                    lines[row] = questions.with_own_button(line, others)
                except Refused as refusal:
                    self.add_error(f"line_{row}_label", str(refusal))
        return lines

    def _multipliers(self) -> tuple[Multiplier, ...]:
        rows = self._given("multiplier")
        for row, given in enumerate(rows):
            if given and "factor" not in given:
                self.add_error(f"multiplier_{row}_factor", "Give a number, or clear this row.")
        return tuple(Multiplier(**given) for given in rows if "factor" in given)

    def _with_fitting_notes(self, scale: Scale) -> Scale:
        """Notes that were left alone while the rules changed may describe the old rules."""
        was = self._stored
        same_rules = replace(scale, name=was.name, partial=was.partial) == was
        if same_rules or not scale.about or scale.about != was.about:
            return scale
        # A shipped scale's notes are about the values that it shipped with.
        self.dropped_notes = any(one.about == was.about for one in shipped().values())
        if self.dropped_notes or self._ask("notes", questions.ABOUT_NOTES) == CHANGED:
            return replace(scale, about="")
        return scale

    def _ask(self, name: str, question: Question) -> str:
        """Adds the question to the form, and gives its answer. With none, nothing is saved."""
        choices = {CHANGED: question.changed, AS_TYPED: question.as_typed}
        self.fields[name] = forms.ChoiceField(
            label=question.text, choices=choices, widget=forms.RadioSelect, required=False
        )
        if (answer := self.data.get(name, "")) not in choices:
            self.add_error(name, "Choose one, and save again.")
        return str(answer)

    @staticmethod
    def _fields_of(prefix: str) -> dict[str, forms.Field]:
        return _line_fields() if prefix == "line" else {"factor": PointsField("Times"), **_window()}

    def _bound(self, prefix: str) -> list[list[forms.BoundField]]:
        names = list(self._fields_of(prefix))
        return [[self[f"{prefix}_{row}_{n}"] for n in names] for row in range(self._rows[prefix])]

    def _given(self, prefix: str) -> list[dict[str, Any]]:
        return [
            {
                field.name.split("_", 2)[2]: value
                for field in fields
                if (value := self.cleaned_data[field.name]) not in (None, "")
            }
            for fields in self._bound(prefix)
        ]


def _initial(scale: Scale) -> dict[str, Any]:
    initial = asdict(scale) | {"order": scale.order.value, "winner": scale.winner.value}
    initial |= {name: each.value for name, each in zip(_TIEBREAKS, scale.tiebreaks, strict=False)}
    for prefix, rules in (("line", scale.lines), ("multiplier", scale.multipliers)):
        for row, rule in enumerate(rules):
            for name, value in asdict(rule).items():
                if isinstance(value, Decimal):
                    value = plain(value) if value or name == "factor" else None
                elif name in ("play", "method", "until", "cancels"):
                    value = spelt_out(value)
                elif name == "prestige":
                    value = value or None
                initial[f"{prefix}_{row}_{name}"] = value
    return initial
