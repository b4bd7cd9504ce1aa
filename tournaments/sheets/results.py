"""A results sheet: one row for each entrant in each duel."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from eventlog.progress import Progress, unwatched
from rules_engine.errors import Invalid, Refused
from rules_engine.sheets import Status, given_places, sheet_problems
from rules_engine.text import name_key
from tournaments.sheets.columns import Vocabulary
from tournaments.sheets.downloads import DOWNLOAD_COLUMNS
from tournaments.sheets.duels import COLUMNS, Gatherer, Sheet, SheetDuel
from tournaments.sheets.lines import LineReader
from tournaments.sheets.questions import Options
from tournaments.sheets.records import Findings

RESULTS = Vocabulary(
    {
        **COLUMNS,
        "place": "pos position placing placement finish finishposition finishingposition rank pl "
        "result",
        "status": "",
        "points": "pts score point",
        "shots": "shotsfired shotsattempted shotstaken",
        "hits": "shotshit hitsscored",
        "kills": "vehiclekills vehicularkills vehicleskilled vkills killsvehicles killscars",
        "combatants_killed": "combatantkills combatants peoplekilled killspeople ck",
        "died": "dead death deaths",
        **dict.fromkeys(DOWNLOAD_COLUMNS, ""),
    },
    required=("duel", "duellist"),
)


def read_results(
    data: bytes, options: Options | None = None, progress: Progress = unwatched
) -> Sheet:
    found = Gatherer(data, RESULTS, options or Options(), progress)
    if "play" in map(str.lower, found.header.cells):
        raise Refused("This is a sheet of plays. Say so in the form, or use import_plays.")
    reader = LineReader([row for _, row in found.rows], found.mark, found.usual_mark)
    for duel, number, row in found:
        try:
            duel.lines.append(reader.read(row, number))
            duel.rows.append(number)
            duel.cells.append(row)
        except Invalid as invalid:
            for problem in invalid.problems:
                found.findings.problem(problem.message, problem.field, number)
    for duel in found.duels.values():
        if duel.lines:
            _check(duel, found.findings)
    return found.finish(list(_assumptions(found.header.positions)))


def _check(duel: SheetDuel, findings: Findings) -> None:
    lines = [replace(line, duellist=name_key(line.duellist)) for line in duel.lines]
    duel.report(Invalid(sheet_problems(lines)), findings)
    places = given_places(lines)
    for row, line in zip(duel.rows, lines, strict=True):
        if line.place and line.status is Status.DNF:
            findings.note("a place beside dnf does not count.", row)
        elif line.place and places[line.duellist] != line.place:
            findings.note("a place after a tie makes room for it, so 1, 1, 2 is 1, 1, 3.", row)
        if (line.shots is None) != (line.hits is None) and (line.shots or line.hits):
            findings.note("THA needs both shots and hits, so it leaves this out.", row)


def _assumptions(columns: Container[str]) -> Iterator[str]:
    if "kills" in columns and "combatants_killed" not in columns:
        yield "With no combatants_killed column, kills count as both vehicles and combatants."
    if "place" not in columns:
        order = "points give the order" if "points" in columns else "nobody is placed"
        yield f"With no place column, {order}."
