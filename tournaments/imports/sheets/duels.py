"""A file as it was read: its duels, with names where the record will have duellists."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from rules_engine.core.errors import Refused
from rules_engine.duel.play import Play
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelKind, Heading
from tournaments.imports.sheets.layouts.own_table import OwnTable
from tournaments.imports.sheets.layouts.totals import CareerTotals
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.records import Findings, SourceRow


@dataclass
class SheetDuel:
    """A duel as the file gives it. Its lines or plays hold names; `rows` says where each was."""

    name: str
    round: str
    played_on: date | None = None
    kind: DuelKind | None = None
    scale: str = ""
    lines: list[SheetLine] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)
    rows: list[SourceRow] = field(default_factory=list)
    division: str = ""
    arena: str = ""
    # The file gave it no name, so this one is the file's own, its tab's, its date or a number.
    unnamed: bool = False
    named_after_arena: bool = False
    # Its table or heat, such as "Table 2", where that is not already in its name.
    heat: str = ""
    # Each line's cells as they were read, by field. A field that the sheet lacks is absent.
    cells: list[dict[str, Any]] = field(default_factory=list)

    @property
    def heading(self) -> Heading:
        kind = self.kind or DuelKind.ARENA
        return Heading(self.name, self.round, self.played_on, kind, self.division, self.arena)

    @property
    def names(self) -> set[str]:
        return {line.duellist for line in self.lines} | {play.duellist for play in self.plays}

    def report(self, refusal: Refused, findings: Findings) -> None:
        for problem in refusal.problems:
            findings.problem(problem.message, problem.field, self.rows[(problem.row or 1) - 1])


@dataclass
class Sheet:
    """It has duels or totals, and never both."""

    duels: list[SheetDuel]
    notes: list[str]
    rows: int
    interview: Interview
    # In words, such as "a row for each game".
    layout: str = ""
    own_table: OwnTable = field(default_factory=OwnTable)
    totals: list[CareerTotals] = field(default_factory=list)

    @property
    def is_download(self) -> bool:
        """Our own downloads hold what a site has accepted already."""
        return any(duel.cells[0].get("duel_id") for duel in self.duels if duel.cells)

    def findings(self) -> Findings:
        """For problems that come to light once the sheet meets the record."""
        return Findings(len(self.interview.tabs))
