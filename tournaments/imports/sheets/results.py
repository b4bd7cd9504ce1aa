"""A results sheet in any layout, read as duels or as totals."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from eventlog.progress import Progress, track, unwatched
from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Refused
from rules_engine.core.text import name_key
from rules_engine.duel.sheets import TALLIES, Status, given_places, sheet_problems
from tournaments.imports.sheets import cells, opening
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.imports.sheets.flaws import ask_about_flaws, is_kept
from tournaments.imports.sheets.grouping import Gathered, gather
from tournaments.imports.sheets.guessing.layout import Layout, guess_layout
from tournaments.imports.sheets.guessing.worksheets import (
    ask_if_a_season,
    require_results,
    tabs_of_results,
)
from tournaments.imports.sheets.headers import Header, read_tab
from tournaments.imports.sheets.headings import RESULTS
from tournaments.imports.sheets.layouts.entrants import entrant_records
from tournaments.imports.sheets.layouts.games import game_records
from tournaments.imports.sheets.layouts.own_table import OwnTable, Sums
from tournaments.imports.sheets.layouts.report import is_report, report_tab
from tournaments.imports.sheets.layouts.totals import career_totals
from tournaments.imports.sheets.layouts.wide import (
    duel_column_records,
    order_column_records,
    player_column_records,
)
from tournaments.imports.sheets.lines import LineReader
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.records import EntrantCells, Findings
from tournaments.imports.sheets.tabs import Tab


def read_results(
    data: bytes,
    interview: Interview | None = None,
    filename: str = "",
    progress: Progress = unwatched,
) -> Sheet:
    interview = interview or Interview()
    tabs = opening.open_tabs(data, RESULTS, interview, partial(_read_tab, progress=progress))
    layouts = _layouts(tabs, interview)
    main, layout = next(iter(layouts.items()))
    ask_if_a_season(main, layout, filename, interview)
    ask_about_flaws(list(layouts), interview)
    interview.require_answers()
    require_results(layouts)
    findings = Findings(len(layouts))
    if layout is Layout.TOTALS:
        sheet = _totals(list(layouts), findings, interview)
    else:
        records = _all_records(layouts, findings, interview)
        sheet = _duels(records, filename, findings, interview, progress)
    sheet.layout = layout.value
    if layout is Layout.DUEL_COLUMNS and len(layouts) == 1:
        sheet.own_table = _own_table(main)
    return sheet


def _read_tab(ways: Sequence[Header], progress: Progress) -> Tab:
    header = opening.likeliest(ways)
    if is_report(ways[0].grid, header):
        return report_tab(ways[0].grid)
    return read_tab(header, progress)


def _layouts(tabs: Sequence[Tab], interview: Interview) -> dict[Tab, Layout]:
    """The tabs to read, and the layout of each."""
    if any(column.heading.lower() == "play" and not column.chosen for column in tabs[0].columns):
        raise Refused("This is a sheet of plays, and not of results. Import it as one.", "sheet")
    # What a tab leaves open is worth asking only if that tab is read.
    apart = {tab: Interview(interview.options) for tab in tabs}
    guessed = {tab: guess_layout(tab, apart[tab]) for tab in tabs}
    layouts = {tab: layout for tab, layout in guessed.items() if layout}
    if not layouts:
        raise opening.no_column(tabs[0], "“duellist”, and none seems to hold names")
    interview.tabs = tabs_of_results(layouts, interview)
    for tab in interview.tabs:
        interview.asked = apart[tab].asked | interview.asked
    return {tab: layouts[tab] for tab in interview.tabs}


def _all_records(
    layouts: dict[Tab, Layout], findings: Findings, interview: Interview
) -> list[EntrantCells]:
    """One row of a wide sheet gives many records, so these have the limit that rows have."""
    found = (
        record
        for tab, layout in layouts.items()
        for record in _records(tab, layout, findings, interview)
        if is_kept(tab, record)
    )
    records = list(islice(found, limits.UPLOAD_ROWS + 1))
    if len(records) > limits.UPLOAD_ROWS:
        raise Refused(f"The file is over the limit of {limits.UPLOAD_ROWS:,} results.", "file")
    return records


def _records(
    tab: Tab, layout: Layout, findings: Findings, interview: Interview
) -> Iterator[EntrantCells]:
    match layout:
        case Layout.GAMES:
            return game_records(tab, findings, interview)
        case Layout.DUEL_COLUMNS:
            return duel_column_records(tab, _own_table(tab), findings)
        case Layout.PLAYER_COLUMNS:
            return player_column_records(tab, findings)
        case Layout.ORDER_COLUMNS:
            return order_column_records(tab)
    return entrant_records(tab, findings)


def _own_table(tab: Tab) -> OwnTable:
    points = tab.holding("duel_points")
    sums = Sums(tab, points or tab.holding("duel_places"), tab.holding("total"))
    return sums.own_table(are_points=bool(points))


def _totals(tabs: Sequence[Tab], findings: Findings, interview: Interview) -> Sheet:
    interview.ask(
        "totals",
        "This sheet has each person's totals, and no duels, so it cannot make a table. Shall they "
        "be opening totals? Those count in careers and the Handbook, on top of the duels here.",
        {"opening": "Yes, make them opening totals"},
    )
    interview.require_answers()
    totals = [one for tab in tabs for one in career_totals(tab, findings)]
    findings.raise_problems()
    if not totals:
        raise Refused("The sheet has a header, but no totals under it.")
    notes = list(opening.notes_on((one.name for one in totals), findings, interview))
    return Sheet([], notes, len(totals), interview, totals=totals)


def _duels(
    records: list[EntrantCells],
    filename: str,
    findings: Findings,
    interview: Interview,
    progress: Progress,
) -> Sheet:
    gathered = gather(records, filename, findings, interview)
    marks = opening.decimal_marks(records, ("points", *TALLIES), interview)
    reader = LineReader([record.cells for record in records], *marks)
    for one in track(gathered, "Checking rows", len(gathered), progress):
        _read_lines(one, reader, findings)
        if one.duel.lines:
            _place_losers(one.duel)
            _check(one.duel, findings)
    interview.require_answers()
    sheet = opening.finished([one.duel for one in gathered], findings, interview)
    sheet.notes[:0] = _assumptions({field for record in records for field in record.cells})
    return sheet


def _read_lines(gathered: Gathered, reader: LineReader, findings: Findings) -> None:
    duel = gathered.duel
    for record in gathered.records:
        try:
            duel.lines.append(reader.read(record.cells, record.origin.row))
            duel.rows.append(record.origin)
            duel.cells.append(record.cells)
        except Invalid as invalid:
            for problem in invalid.problems:
                findings.problem(problem.message, problem.field, record.origin)


def _place_losers(duel: SheetDuel) -> None:
    """Those who only "lost" follow the winners by their scores. In a duel of two, that is 2nd."""
    losers = [at for at, row in enumerate(duel.cells) if cells.is_loss(row.get("place"))]
    placed = [line.place for line in duel.lines if line.place]
    if not (losers and placed) or len(duel.lines) > limits.DUEL_ENTRANTS:
        return
    scores = [score for at in losers if (score := duel.lines[at].points) is not None]
    if len(scores) < len(losers) and len(duel.lines) > 2:
        return
    for at in losers:
        line = duel.lines[at]
        ahead = sum(score > (line.points or 0) for score in scores)
        duel.lines[at] = replace(line, place=max(len(placed), *placed) + ahead + 1)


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


def _assumptions(fields: set[str]) -> Iterator[str]:
    if "kills" in fields and "combatants_killed" not in fields:
        yield "With no column of people killed, kills count as both vehicles and combatants."
    if "place" not in fields:
        order = "scores give the order" if "points" in fields else "nobody is placed"
        yield f"With no column of places, {order}."
