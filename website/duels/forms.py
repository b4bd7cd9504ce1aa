"""One form for a duel's whole sheet. Its cells are read just as an imported sheet's are."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from duellists.models.roster import Duellist
from duellists.roster.name_book import NameBook
from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Problem
from rules_engine.duel.sheets import REPORTED, TEXTS, SheetLine, Status
from rules_engine.duel.stream import DuelKind, DuelState, Heading
from tournaments.duels.repeats import Repeat, RepeatAnswer
from tournaments.imports.sheets.cells import NOT_COUNTED, is_blank
from tournaments.imports.sheets.lines import LineReader, written_facts
from website.kit.forms import PlainForm, date_field, name_field

COLUMNS = {
    "duellist": "Duellist",
    "place": "Place",
    "points": "Score",
    "team": "Team",
    "shots": "Shots",
    "hits": "Hits",
    "kills": "Vehicle kills",
    "combatants_killed": "People killed",
}
# Few clubs keep these, so the page folds them away.
RARE_COLUMNS = {
    "vehicle": "Vehicle",
    "club": "Club",
    "gate": "Gate",
    "mobility_kills": "Mobility kills",
    "firepower_kills": "Firepower kills",
}
_TYPED = COLUMNS | RARE_COLUMNS
_KINDS = {
    DuelKind.ARENA: "Arena duel",
    DuelKind.HIGHWAY: "Highway fight",
    DuelKind.FOOT: "On foot",
    DuelKind.SPONTANEOUS: "Spontaneous",
}
_FEWEST_SHOWN = 6


class RecordingForm(PlainForm):
    """Records a duel, which may be recorded already. `duels/_repeat.html` then asks."""

    repeat: Repeat | None = None

    def show(self, problem: Problem) -> None:
        if isinstance(problem, Repeat):
            self.repeat = problem
        else:
            super().show(problem)


def repeat_answer(request: HttpRequest) -> RepeatAnswer:
    shown = request.POST.get("repeats", "")
    return RepeatAnswer("another" in request.POST, shown if shown.isalnum() else "")


class HeadingForm(RecordingForm):
    duel = name_field("Duel name", help_text="Such as Heat A, or Amateur Night.")
    round = name_field("Round", required=False, help_text="A number, or a name such as Final.")
    date = date_field(
        "Date",
        required=False,
        input_formats=["%Y-%m-%d"],
    )
    kind = forms.TypedChoiceField(
        choices=[(kind.value, label) for kind, label in _KINDS.items()],
        coerce=DuelKind,
        help_text="Only arena duels count as Duels.",
    )
    division = name_field("Division", required=False, help_text="Such as 15, or Unlimited.")
    arena = name_field("Arena", required=False, help_text="Left empty, both follow the programme.")

    def heading(self) -> Heading:
        data = self.cleaned_data
        return Heading(
            data["duel"], data["round"], data["date"], data["kind"], data["division"], data["arena"]
        )


def heading_initial(heading: Heading) -> dict[str, Any]:
    return {
        "duel": heading.name,
        "round": heading.round,
        "date": heading.played_on,
        "kind": heading.kind.value,
        "division": heading.division,
        "arena": heading.arena,
    }


class SheetForm(HeadingForm):
    deaths_counted = forms.BooleanField(
        label="We kept track of deaths: everyone not ticked survived", required=False
    )
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)
    # A tick box cannot say "not counted", which an import may have said of some lines only.
    unknown_fates = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._filled: list[int] = []
        for row in range(limits.DUEL_ENTRANTS):
            for column, label in _TYPED.items():
                widget = forms.TextInput(_attributes(column, f"{label}, line {row + 1}"))
                field = forms.CharField(label=label, required=False, max_length=200, widget=widget)
                self.fields[f"{column}_{row}"] = field
            tick = forms.CheckboxInput({"aria-label": f"Died, line {row + 1}"})
            self.fields[f"died_{row}"] = forms.BooleanField(
                label="Died", required=False, widget=tick
            )

    @property
    def rows(self) -> Iterator[tuple[list[forms.BoundField], list[forms.BoundField], bool]]:
        """Each line's usual and rare fields, and whether it is a spare that may be folded away."""
        used = [row for row in range(limits.DUEL_ENTRANTS) if self._is_used(row)]
        shown = max(_FEWEST_SHOWN, max(used, default=0) + 2)
        for row in range(limits.DUEL_ENTRANTS):
            usual = [self[f"{column}_{row}"] for column in (*COLUMNS, "died")]
            yield usual, [self[f"{column}_{row}"] for column in RARE_COLUMNS], row >= shown

    def field_of(self, problem: Problem) -> str | None:
        if problem.row is None:
            return super().field_of(problem)
        column = "place" if problem.field == "status" else problem.field
        return f"{column}_{self._filled[problem.row - 1]}"

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        self._filled = [row for row in range(limits.DUEL_ENTRANTS) if self._is_used(row)]
        rows = [
            {column: data[f"{column}_{row}"] for column in (*_TYPED, "died")}
            for row in self._filled
        ]
        for row, cells in zip(self._filled, rows, strict=True):
            if str(row) in data["unknown_fates"].split() and not cells["died"]:
                cells["died"] = NOT_COUNTED
        lines = self._read(rows, data["deaths_counted"])
        return {"heading": self.heading(), "lines": lines, "version": data["version"]}

    def _read(self, rows: Sequence[dict[str, Any]], deaths_counted: bool) -> list[SheetLine]:
        # A column left wholly empty was not counted.
        kept = {column for column in _TYPED if not all(is_blank(row[column]) for row in rows)}
        if deaths_counted or any(row["died"] is True for row in rows):
            kept.add("died")
        rows = [
            {c: cell for c, cell in row.items() if c in kept or c == "duellist"} for row in rows
        ]
        reader, lines = LineReader(rows), []
        for number, row in enumerate(rows, 1):
            try:
                lines.append(reader.read(row, number))
            except Invalid as invalid:
                for problem in invalid.problems:
                    self.show(problem)
        return lines

    def _is_used(self, row: int) -> bool:
        values = (self[f"{column}_{row}"].value() for column in (*_TYPED, "died"))
        return any(value not in (None, False) and str(value).strip() for value in values)


def initial_of(duel: DuelState, version: int, name_book: NameBook) -> dict[str, Any]:
    duellists = Duellist.objects.in_bulk([line.duellist for line in duel.lines])
    names = {id: name_book.written(duellist) for id, duellist in duellists.items()}
    return sheet_initial(duel, names) | {"version": version}


def sheet_initial(duel: DuelState, names: Mapping[str, str]) -> dict[str, Any]:
    initial: dict[str, Any] = {
        **heading_initial(duel.heading),
        "deaths_counted": any(line.died is not None for line in duel.lines),
    }
    if initial["deaths_counted"]:
        unknown = (str(row) for row, line in enumerate(duel.lines) if line.died is None)
        initial["unknown_fates"] = " ".join(unknown)
    left_empty = dict.fromkeys(_empty_columns(duel.lines))
    for row, line in enumerate(duel.lines):
        cells = written_facts(line) | left_empty | {"duellist": names[line.duellist]}
        cells |= {fact: getattr(line, fact) for fact in REPORTED}
        if line.status is not Status.FOUGHT:
            cells["place"] = f"{line.place or ''} {line.status.upper()}".strip()
        initial |= {f"{column}_{row}": cell for column, cell in cells.items()}
        initial[f"died_{row}"] = bool(line.died)
    return initial


def _empty_columns(lines: Sequence[SheetLine]) -> list[str]:
    uncounted = ["mobility_kills", "firepower_kills"]
    following = []
    # Left empty, people killed go on following the vehicle kills that they were taken from.
    if all(line.combatants_killed == line.kills for line in lines):
        uncounted.append("kills")
        following.append("combatants_killed")
    return following + [c for c in uncounted if all(getattr(line, c) is None for line in lines)]


def _attributes(column: str, label: str) -> dict[str, str]:
    attributes = {"aria-label": label, "autocomplete": "off"}
    if column == "duellist":
        attributes["list"] = "duellists"
    elif column not in ("place", "points", *TEXTS):
        attributes["inputmode"] = "numeric"
    return attributes
