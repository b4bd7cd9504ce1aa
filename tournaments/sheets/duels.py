"""What results sheets and play sheets share: rows gathered into duels."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from eventlog.progress import Progress, track
from rules_engine import championships, duels
from rules_engine.divisions import division_label
from rules_engine.duels import Heading, Kind
from rules_engine.errors import Refused
from rules_engine.plays.play import Play
from rules_engine.sheets import SheetLine
from rules_engine.text import name_key
from tournaments.sheets import cells
from tournaments.sheets.columns import Header, Vocabulary, find_header
from tournaments.sheets.dates import Dates
from tournaments.sheets.files import ENCODINGS, grids
from tournaments.sheets.questions import Interview, Options
from tournaments.sheets.records import Findings, records
from tournaments.sheets.rows import duellists_rows

COLUMNS = {
    "duel": "event eventname duelname match game heat race fight",
    "duellist": "duelist duellistname duelistname name driver drivername player playername "
    "entrant competitor character",
    "round": "rd rnd roundno roundnumber",
    "date": "played playedon dateplayed eventdate dueldate",
    "kind": "dueltype eventtype",
    "division": "div",
    "arena": "arenaname",
    "team": "teamname",
}
CHOICES = {
    "date_order": {"dmy": "Day first: 03/04 is 3 April", "mdy": "Month first: 03/04 is 4 March"},
    "decimal_mark": {"point": "Point: 1,250.5", "comma": "Comma: 1.250,5"},
    "encoding": ENCODINGS,
}


@dataclass
class SheetDuel:
    """A duel as the file gives it. Its lines or plays hold names; `rows` says where each was."""

    name: str
    round: str
    played_on: date | None = None
    kind: Kind | None = None
    scale: str = ""
    lines: list[SheetLine] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    division: str = ""
    arena: str = ""
    # The file gave it no name, so this one is the file's own, or its tab's, or a number.
    unnamed: bool = False
    # Its table or heat, such as "Table 2", where that is not already in its name.
    heat: str = ""
    # Each line's cells as they were read, by field. A field that the sheet lacks is absent.
    cells: list[dict[str, Any]] = field(default_factory=list)

    @property
    def heading(self) -> Heading:
        kind = self.kind or Kind.ARENA
        return Heading(self.name, self.round, self.played_on, kind, self.division, self.arena)

    @property
    def names(self) -> set[str]:
        return {line.duellist for line in self.lines} | {play.duellist for play in self.plays}

    def report(self, refusal: Refused, findings: Findings) -> None:
        for problem in refusal.problems:
            findings.problem(problem.message, problem.field, self.rows[(problem.row or 1) - 1])


@dataclass
class Sheet:
    header: Header
    duels: list[SheetDuel]
    notes: list[str]
    rows: int
    interview: Interview

    def findings(self) -> Findings:
        """For problems that come to light once the sheet meets the record."""
        return Findings(self.header)


class Gatherer:
    """Opens a file, and sorts its rows into duels, wherever in the sheet each row is."""

    def __init__(
        self, data: bytes, vocabulary: Vocabulary, options: Options, progress: Progress
    ) -> None:
        self.header = find_header(grids(data, options.encoding), vocabulary)
        self.findings = Findings(self.header)
        found = list(records(self.header, self.findings, progress))
        self.rows = list(duellists_rows(self.header, found, self.findings))
        self.mark = {"point": ".", "comma": ","}.get(options.decimal_mark)
        # Semicolons are the separator of countries that write 1.250 for 1250.
        self.usual_mark = "" if self.header.grid.separator == ";" else "."
        self.duels: dict[str, SheetDuel] = {}
        self._dates = Dates((row.get("date") for _, row in self.rows), options.date_order or None)
        self._options, self._progress = options, progress
        self.interview = Interview(options)

    def __iter__(self) -> Iterator[tuple[SheetDuel, int, dict[str, Any]]]:
        for number, row in track(self.rows, "Checking rows", len(self.rows), self._progress):
            new = SheetDuel(cells.text(row["duel"]), _label(row.get("round")))
            duel = self.duels.setdefault(duels.identity(new.heading), new)
            for column, fact, read in (
                ("date", "played_on", self._date),
                ("kind", "kind", cells.kind),
                ("division", "division", lambda cell: division_label(_label(cell))),
                ("arena", "arena", _label),
                ("scale", "scale", lambda cell: name_key(cells.text(cell))),
            ):
                try:
                    _agree(duel, fact, read(row.get(column)))
                except Refused as refusal:
                    self.findings.problem(str(refusal), column, number)
            yield duel, number, row

    def finish(self, notes: list[str]) -> Sheet:
        for duel in self.duels.values():
            try:
                duels.clean_heading(duel.heading)
            except Refused as refusal:
                if duel.rows:
                    duel.report(refusal, self.findings)
        self.findings.raise_problems()
        if not self.rows:
            raise Refused("The sheet has a header, but no results under it.")
        names = {name for duel in self.duels.values() for name in duel.names}
        championships.check_field(len({name_key(name) for name in names}))
        notes = [*notes, *self._doubts(names), *self.findings.notes()]
        return Sheet(self.header, list(self.duels.values()), notes, len(self.rows), self.interview)

    def _date(self, cell: Any) -> date | None:
        return None if cells.is_missing(cell) else self._dates.read(cell)

    def _doubts(self, names: set[str]) -> Iterator[str]:
        if self.header.grid.encoding in ENCODINGS and not self._options.encoding:
            example = next((f" as in “{name}”" for name in sorted(names) if not name.isascii()), "")
            yield (
                f"The file is not Unicode, so accents were read as Western European{example}. "
                "If they look wrong, choose the encoding (--encoding)."
            )
        if self._dates.mixed:
            yield "Some dates have the day first, and some the month. Check them."


def _label(cell: Any) -> str:
    return "" if cells.is_missing(cell) else cells.text(cell)


def _agree(duel: SheetDuel, fact: str, value: Any) -> None:
    earlier = getattr(duel, fact)
    if earlier and value and earlier != value and name_key(str(earlier)) != name_key(str(value)):
        raise Refused(
            f"An earlier row of {cells.quoted(duel.name)} says {earlier}, and this says {value}. "
            "If they are two duels, give them different names or rounds."
        )
    setattr(duel, fact, earlier or value)
