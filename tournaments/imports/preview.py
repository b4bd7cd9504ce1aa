from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from rules_engine.errors import Problem
from rules_engine.text import counted


class Correction(msgspec.Struct):
    duel: str
    changes: list[str]


class Preview(msgspec.Struct):
    """What an import will do, or the problems that stop it."""

    problems: list[Problem] = []
    notes: list[str] = []
    club: str = ""
    championship: str = ""
    creates_club: bool = False
    creates_championship: bool = False
    restates_rule: bool = False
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

    @property
    def changes_anything(self) -> bool:
        return bool(self.new_duels or self.corrected_duels or self.restates_rule)

    def veiled(self, veil: Callable[[str], str]) -> "Preview":
        """With hidden names blanked wherever it repeats the file."""
        return replace(
            self,
            problems=[replace(one, message=veil(one.message)) for one in self.problems],
            notes=[*map(veil, self.notes)],
            new_duellists=[*map(veil, self.new_duellists)],
            corrections=[replace(c, changes=[*map(veil, c.changes)]) for c in self.corrections],
            sample=[[*map(veil, row)] for row in self.sample],
        )

    def summary(self) -> str:
        return (
            f"{counted(self.rows, 'row')}: {counted(self.new_duels, 'new duel')}, "
            f"{self.corrected_duels:,} corrected, {self.unchanged_duels:,} unchanged; "
            f"{counted(len(self.new_duellists), 'new duellist')}."
        )
