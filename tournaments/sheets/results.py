"""A results sheet: one row for each entrant in each duel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from eventlog.progress import Progress, track, unwatched
from rules_engine import championships, duels
from rules_engine.duels import Heading, Kind
from rules_engine.errors import Invalid, Refused
from rules_engine.sheets import SheetLine, Status, given_places, sheet_problems
from rules_engine.text import name_key
from tournaments.sheets import cells
from tournaments.sheets.columns import Header, Vocabulary, find_header
from tournaments.sheets.dates import Dates
from tournaments.sheets.files import ENCODINGS, grids
from tournaments.sheets.lines import FACTS, LineReader
from tournaments.sheets.records import Findings, Record, records

RESULTS = Vocabulary(
    {
        "duel": "event eventname duelname match game heat race fight",
        "duellist": "duelist duellistname duelistname name driver drivername player playername "
        "entrant competitor character",
        "round": "rd rnd roundno roundnumber",
        "date": "played playedon dateplayed eventdate dueldate when",
        "place": "pos position placing placement finish finishposition finishingposition rank pl "
        "result",
        "status": "",
        "points": "pts score point",
        "team": "teamname",
        "shots": "shotsfired shotsattempted shotstaken",
        "hits": "shotshit hitsscored",
        "kills": "vehiclekills vehicularkills vehicleskilled vkills",
        "combatants_killed": "combatantkills combatants peoplekilled ck",
        "died": "dead death deaths",
        "kind": "dueltype eventtype",
        # Written by an export, for people. Rulings are never imported.
        "ruling": "",
    },
    required=("duel", "duellist"),
)
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum|average", re.I)


class Options(msgspec.Struct, frozen=True):
    """What the user can say when a sheet does not settle it. Empty means work it out."""

    date_order: str = ""
    decimal_mark: str = ""
    encoding: str = ""


CHOICES = {
    "date_order": {"dmy": "Day first: 03/04 is 3 April", "mdy": "Month first: 03/04 is 4 March"},
    "decimal_mark": {"point": "Point: 1,250.5", "comma": "Comma: 1.250,5"},
    "encoding": ENCODINGS,
}


@dataclass
class SheetDuel:
    """A duel as the file gives it. Its lines hold names, and `rows` says where each was."""

    name: str
    round: str
    played_on: date | None = None
    kind: Kind | None = None
    lines: list[SheetLine] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)

    @property
    def heading(self) -> Heading:
        return Heading(self.name, self.round, self.played_on, self.kind or Kind.ARENA)

    def report(self, refusal: Refused, findings: Findings) -> None:
        for problem in refusal.problems:
            findings.problem(problem.message, problem.field, self.rows[(problem.row or 1) - 1])


@dataclass
class ResultsSheet:
    header: Header
    duels: list[SheetDuel]
    notes: list[str]


def read_results(
    data: bytes, options: Options | None = None, progress: Progress = unwatched
) -> ResultsSheet:
    options = options or Options()
    header = find_header(grids(data, options.encoding), RESULTS)
    findings = Findings(header)
    rows = list(_entrant_rows(list(records(header, findings, progress)), findings))
    found = _Gatherer(header, rows, options, findings)
    for number, row in track(rows, "Checking rows", len(rows), progress):
        found.add(number, row)
    for duel in found.duels.values():
        _check(duel, findings)
    findings.raise_problems()
    if not rows:
        raise Refused("The sheet has a header, but no results under it.")
    names = {line.duellist for duel in found.duels.values() for line in duel.lines}
    championships.check_field(len({name_key(name) for name in names}))
    notes = [*_general_notes(header, names, options), *findings.notes()]
    return ResultsSheet(header, list(found.duels.values()), notes)


def _entrant_rows(rows: Sequence[Record], findings: Findings) -> Iterator[Record]:
    """Leaves out totals and captions, and fills in a duel that is named only on its first row."""
    names = [cells.text(row["duel"]) for _, row in rows]
    named_once = not all(names) and not any(one and one == two for one, two in pairwise(names))
    above: dict[str, Any] = {}
    for (number, row), duel in zip(rows, names, strict=True):
        duellist = cells.text(row["duellist"])
        written = [text for cell in row.values() if (text := cells.text(cell))]
        if not (duel and duellist) and any(map(_TOTAL.fullmatch, written)):
            findings.note("a total, which was skipped.", number)
            continue
        if duel:
            inherited = above.get("round") if named_once else None
            above = {"duel": row["duel"], "round": cells.text(row.get("round")) or inherited}
        if not duellist and (len(written) < 2 or all(cells.is_blank(row.get(f)) for f in FACTS)):
            findings.note("it names no duellist, and was skipped.", number)
        elif duel or (named_once and above and len(written) > 1):
            if not duel:
                findings.note("no duel is named, so the one above was taken.", number)
            yield number, row | above | ({"round": row["round"]} if _has_round(row) else {})
        else:
            findings.problem("The duel's name is missing.", "duel", number)


def _has_round(row: dict[str, Any]) -> bool:
    return bool(cells.text(row.get("round")))


class _Gatherer:
    """Sorts rows into duels, wherever in the sheet each row is."""

    def __init__(
        self, header: Header, rows: Sequence[Record], options: Options, findings: Findings
    ) -> None:
        mark = {"point": ".", "comma": ","}.get(options.decimal_mark)
        # Semicolons are the separator of countries that write 1.250 for 1250.
        usual = "" if header.grid.separator == ";" else "."
        self._lines = LineReader([row for _, row in rows], mark, usual)
        self._dates = Dates((row.get("date") for _, row in rows), options.date_order or None)
        self._findings = findings
        self.duels: dict[str, SheetDuel] = {}

    def add(self, number: int, row: dict[str, Any]) -> None:
        label = "" if cells.is_missing(row.get("round")) else cells.text(row["round"])
        new = SheetDuel(cells.text(row["duel"]), label)
        duel = self.duels.setdefault(duels.identity(new.heading), new)
        try:
            duel.lines.append(self._lines.read(row, number))
            duel.rows.append(number)
        except Invalid as invalid:
            for problem in invalid.problems:
                self._findings.problem(problem.message, problem.field, number)
        for column, fact, read in (("date", "played_on", self._date), ("kind", "kind", cells.kind)):
            try:
                _agree(duel, fact, read(row.get(column)))
            except Refused as refusal:
                self._findings.problem(str(refusal), column, number)

    def _date(self, cell: Any) -> date | None:
        return None if cells.is_missing(cell) else self._dates.read(cell)


def _agree(duel: SheetDuel, fact: str, value: Any) -> None:
    earlier = getattr(duel, fact)
    if earlier and value and earlier != value:
        raise Refused(
            f"An earlier row of {cells.quoted(duel.name)} says {earlier}, and this says {value}. "
            "If they are two duels, give them different names or rounds."
        )
    setattr(duel, fact, earlier or value)


def _check(duel: SheetDuel, findings: Findings) -> None:
    if not duel.lines:
        return
    lines = [replace(line, duellist=name_key(line.duellist)) for line in duel.lines]
    duel.report(Invalid(sheet_problems(lines)), findings)
    try:
        duels.clean_heading(duel.heading)
    except Refused as refusal:
        duel.report(refusal, findings)
    places = given_places(lines)
    for row, line in zip(duel.rows, lines, strict=True):
        if line.place and line.status is Status.DNF:
            findings.note("a place beside dnf does not count.", row)
        elif line.place and places[line.duellist] != line.place:
            findings.note("a place after a tie makes room for it, so 1, 1, 2 is 1, 1, 3.", row)
        if (line.shots is None) != (line.hits is None) and (line.shots or line.hits):
            findings.note("THA needs both shots and hits, so it leaves this out.", row)


def _general_notes(header: Header, names: set[str], options: Options) -> Iterator[str]:
    columns = header.positions
    if "kills" in columns and "combatants_killed" not in columns:
        yield "With no combatants_killed column, kills count as both vehicles and combatants."
    if "place" not in columns:
        order = "points give the order" if "points" in columns else "nobody is placed"
        yield f"With no place column, {order}."
    if header.grid.encoding in ENCODINGS and not options.encoding:
        example = next((f" as in “{name}”" for name in sorted(names) if not name.isascii()), "")
        yield (
            f"The file is not Unicode, so accents were read as Western European{example}. "
            "If they look wrong, choose the encoding (--encoding)."
        )
