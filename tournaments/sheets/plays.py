"""A play sheet: one row for each play, in order."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from eventlog.progress import Progress, unwatched
from rules_engine.errors import Refused
from rules_engine.plays.play import Play, common_name
from tournaments.sheets import cells
from tournaments.sheets.columns import Vocabulary
from tournaments.sheets.duels import COLUMNS, Gatherer, Sheet
from tournaments.sheets.entering import enter_everyone
from tournaments.sheets.lines import read_name
from tournaments.sheets.numbers import Numbers
from tournaments.sheets.questions import Options

PLAYS = Vocabulary(
    {
        **COLUMNS,
        "scale": "scoring pointscale",
        "play": "action what",
        "turn": "second",
        "phase": "",
        "target": "victim against opponent",
        "thing": "building object feature",
        "amount": "count times quantity qty",
        "method": "how",
        "shared_with": "shared sharewith",
        "note": "notes comment",
    },
    required=("duel", "duellist", "play"),
)


def read_plays(
    data: bytes, options: Options | None = None, progress: Progress = unwatched
) -> Sheet:
    found = Gatherer(data, PLAYS, options or Options(), progress)
    amounts = Numbers((row.get("amount") for _, row in found.rows), found.mark, found.usual_mark)
    readers: dict[str, Callable[[Any], Any]] = {
        **{"duellist": read_name, "play": _kind, "turn": _clock, "phase": _clock},
        **dict.fromkeys(("target", "method", "team", "note"), _words),
        "thing": lambda cell: "" if cells.is_missing(cell) else cells.text(cell),
        "amount": lambda cell: Decimal(1) if cells.is_blank(cell) else amounts.read(cell),
        "shared_with": lambda cell: (*filter(None, re.split(" ?[;&] ?", _words(cell))),),
    }
    for duel, number, row in found:
        facts = {}
        for column, read in readers.items():
            try:
                facts[column] = read(row.get(column))
            except Refused as refusal:
                found.findings.problem(str(refusal), column, number)
        if facts.get("play") == "award" and cells.is_blank(row.get("amount")):
            found.findings.note("an award with no amount is 1 point.", number)
        if len(facts) == len(readers):
            duel.plays.append(Play(facts.pop("play"), **facts))
            duel.rows.append(number)
    for duel in found.duels.values():
        if duel.plays and not any(play.kind == "enter" for play in duel.plays):
            found.findings.note(
                "nobody enters this duel, so everyone with a play does.", duel.rows[0]
            )
            enter_everyone(duel)
    return found.finish([])


def _kind(cell: Any) -> str:
    if not (kind := common_name(cells.text(cell))):
        raise Refused("The play is missing.")
    return kind


def _words(cell: Any) -> str:
    return "" if cells.is_blank(cell) else cells.text(cell)


def _clock(cell: Any) -> int | None:
    if cells.is_missing(cell):
        return None
    number = re.sub(r"^(turn|phase|t|p) ?|(st|nd|rd|th)$", "", cells.text(cell).lower())
    return Numbers([]).count(number)
