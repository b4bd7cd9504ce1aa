"""A play sheet: one row for each play, in order."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from eventlog.progress import Progress, track, unwatched
from rules_engine.core.errors import Refused
from rules_engine.duel.play import Play, code, common_name
from tournaments.imports.sheets import cells, opening
from tournaments.imports.sheets.columns import settle_rivals
from tournaments.imports.sheets.duels import Sheet
from tournaments.imports.sheets.flaws import ask_about_flaws, is_kept
from tournaments.imports.sheets.grouping import Gathered, gather
from tournaments.imports.sheets.headers import read_tab
from tournaments.imports.sheets.headings import IGNORE, PLAYS
from tournaments.imports.sheets.implied_entrants import enter_everyone
from tournaments.imports.sheets.layouts.entrants import entrant_records
from tournaments.imports.sheets.lines import read_name
from tournaments.imports.sheets.numbers import Numbers
from tournaments.imports.sheets.questions import Interview
from tournaments.imports.sheets.records import Findings
from tournaments.imports.sheets.tabs import Tab

_REQUIRED = ("duellist", "play")


def read_plays(
    data: bytes,
    interview: Interview | None = None,
    filename: str = "",
    progress: Progress = unwatched,
) -> Sheet:
    interview = interview or Interview()
    found = opening.open_tabs(
        data, PLAYS, interview, lambda ways: read_tab(opening.likeliest(ways), progress)
    )
    tabs = interview.tabs = _tabs_of_plays(found)
    for tab in tabs:
        settle_rivals(tab, PLAYS, interview, PLAYS.fields.keys() - {IGNORE})
    ask_about_flaws(tabs, interview)
    interview.require_answers()
    findings = Findings(len(tabs))
    records = [r for tab in tabs for r in entrant_records(tab, findings) if is_kept(tab, r)]
    gathered = gather(records, filename, findings, interview)
    marks = opening.decimal_marks(records, ["amount"], interview)
    interview.require_answers()
    amounts = Numbers((record.cells.get("amount") for record in records), *marks)
    for one in track(gathered, "Checking rows", len(gathered), progress):
        _read_plays(one, amounts, findings)
    sheet = opening.finished([one.duel for one in gathered], findings, interview)
    sheet.layout = "a row for each play"
    return sheet


def _tabs_of_plays(tabs: Sequence[Tab]) -> list[Tab]:
    if found := [tab for tab in tabs if all(map(tab.first, _REQUIRED))]:
        return found
    missing = [f"“{field}”" for field in _REQUIRED if not tabs[0].first(field)]
    raise opening.no_column(tabs[0], " or ".join(missing))


def _read_plays(gathered: Gathered, amounts: Numbers, findings: Findings) -> None:
    duel = gathered.duel
    readers: dict[str, Callable[[Any], Any]] = {
        "duellist": read_name,
        "play": _kind,
        **dict.fromkeys(("turn", "phase"), _clock),
        **dict.fromkeys(("target", "method", "team", "note"), _words),
        "thing": lambda cell: "" if cells.is_missing(cell) else cells.text(cell),
        "amount": lambda cell: Decimal(1) if cells.is_blank(cell) else amounts.read(cell),
        "shared_with": lambda cell: (*filter(None, re.split(" ?[;&] ?", _words(cell))),),
    }
    for record in gathered.records:
        facts = {}
        for field, read in readers.items():
            try:
                facts[field] = read(record.cells.get(field))
            except Refused as refusal:
                findings.problem(str(refusal), field, record.origin)
        if facts.get("play") == "award" and cells.is_blank(record.cells.get("amount")):
            findings.note("an award with no amount is 1 point.", record.origin)
        if len(facts) == len(readers):
            duel.plays.append(Play(facts.pop("play"), **facts))
            duel.rows.append(record.origin)
    if duel.plays and not any(play.kind == "enter" for play in duel.plays):
        findings.note("nobody enters this duel, so everyone named in it does.", duel.rows[0])
        enter_everyone(duel)


def _kind(cell: Any) -> str:
    if not (kind := common_name(cells.text(cell))):
        raise Refused("The play is missing.")
    # Any other waits for the scale, which may have a “Wreck” of its own.
    return kind if kind == "enter" else code(cells.text(cell))


def _words(cell: Any) -> str:
    return "" if cells.is_blank(cell) else cells.text(cell)


def _clock(cell: Any) -> int | None:
    if cells.is_missing(cell):
        return None
    number = re.sub(r"^(turn|phase|t|p) ?|(st|nd|rd|th)$", "", cells.text(cell).lower())
    return Numbers([]).count(number)
