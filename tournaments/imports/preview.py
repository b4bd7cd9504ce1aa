from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from rules_engine.core.errors import Problem
from rules_engine.core.text import counted
from tournaments.imports.sheets.questions import Question

# The question that points for places can settle.
LEADER = "leader"
# A preview names this many duels of each sort, and only counts the rest.
MOST_SPELT_OUT = 100


class Correction(msgspec.Struct):
    duel: str
    changes: list[str]


class ShownColumn(msgspec.Struct):
    """A column of the file: its heading made unique, what we take it to hold, its first cells."""

    key: str
    field: str
    cells: list[str]


class ShownTab(msgspec.Struct):
    name: str
    columns: list[ShownColumn]


class Ranked(msgspec.Struct):
    rank: int | None
    name: str
    points: str
    duels: int


class ImportReading(msgspec.Struct):
    """How the file was read, and what it leads to. Confirming a preview does not depend on it."""

    questions: list[Question] = []
    tabs: list[ShownTab] = []
    # The top of the table that would result, and how many rows it has in all.
    standings: list[Ranked] = []
    ranked: int = 0

    @property
    def waiting(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    @property
    def asks_for_places(self) -> bool:
        return any(question.key == LEADER for question in self.waiting)

    def blanked(self, blanker: Callable[[str], str]) -> "ImportReading":
        questions = [
            Question(
                blanker(one.key),
                blanker(one.text),
                {blanker(answer): blanker(label) for answer, label in one.choices.items()},
                blanker(one.answer),
            )
            for one in self.questions
        ]
        tabs = [
            ShownTab(
                blanker(tab.name),
                [
                    ShownColumn(blanker(c.key), c.field, [*map(blanker, c.cells)])
                    for c in tab.columns
                ],
            )
            for tab in self.tabs
        ]
        standings = [replace(row, name=blanker(row.name)) for row in self.standings]
        return ImportReading(questions, tabs, standings, self.ranked)


class ImportPreview(msgspec.Struct):
    """What an import will do, or the problems that stop it."""

    problems: list[Problem] = []
    notes: list[str] = []
    club: str = ""
    championship: str = ""
    creates_club: bool = False
    creates_championship: bool = False
    restates_rule: bool = False
    # Another championship's download brings rounds, entries or draws, and this many rulings.
    takes_programme: bool = False
    rulings: int = 0
    rows: int = 0
    new_duels: int = 0
    corrected_duels: int = 0
    unchanged_duels: int = 0
    new_duellists: list[str] = []
    # The first few duels that the file adds, and the stored ones that it lacks, by name.
    new_duel_names: list[str] = []
    absent_duel_names: list[str] = []
    absent_duels: int = 0
    # Only the first few are spelt out. The digest stands for the state of all that they overwrite.
    corrections: list[Correction] = []
    overwrites: str = ""
    # Each column that was used and the file's heading for it, then the first rows as read.
    columns: dict[str, str] = {}
    sample: list[list[str]] = []
    layout: str = ""
    rule: list[str] = []
    opened_totals: int = 0
    reading: ImportReading = msgspec.field(default_factory=ImportReading)

    @property
    def is_only_asking(self) -> bool:
        """Programs find each open question among the problems too."""
        asked = {question.text for question in self.reading.waiting}
        return bool(asked) and all(problem.message in asked for problem in self.problems)

    @property
    def sample_headings(self) -> list[str]:
        return [field.replace("_", " ") for field in self.columns]

    @property
    def changes_anything(self) -> bool:
        duels = self.new_duels or self.corrected_duels
        carried = self.takes_programme or self.rulings
        return bool(duels or carried or self.restates_rule or self.opened_totals)

    def blanked(self, blanker: Callable[[str], str]) -> "ImportPreview":
        """With hidden names blanked wherever it repeats the file."""
        return replace(
            self,
            problems=[replace(one, message=blanker(one.message)) for one in self.problems],
            notes=[*map(blanker, self.notes)],
            new_duellists=[*map(blanker, self.new_duellists)],
            corrections=[
                Correction(blanker(c.duel), [*map(blanker, c.changes)]) for c in self.corrections
            ],
            sample=[[*map(blanker, row)] for row in self.sample],
            columns={field: blanker(heading) for field, heading in self.columns.items()},
            new_duel_names=[*map(blanker, self.new_duel_names)],
            absent_duel_names=[*map(blanker, self.absent_duel_names)],
            reading=self.reading.blanked(blanker),
        )

    def summary(self) -> str:
        if self.opened_totals:
            newcomers = counted(len(self.new_duellists), "new duellist")
            return f"opening totals for {counted(self.opened_totals, 'duellist')}; {newcomers}."
        return (
            f"{counted(self.rows, 'row')}: {counted(self.new_duels, 'new duel')}, "
            f"{self.corrected_duels:,} corrected, {self.unchanged_duels:,} unchanged; "
            f"{counted(len(self.new_duellists), 'new duellist')}."
        )
