"""Which rows count, and which duel each belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from tournaments.sheets import cells
from tournaments.sheets.columns import Header
from tournaments.sheets.records import Findings, Record

_HEADING = ("duel", "round", "date")
_OF_THE_DUEL = {*_HEADING, "kind", "scale", "division", "arena"}
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum|average", re.I)


def duellists_rows(header: Header, rows: Sequence[Record], findings: Findings) -> Iterator[Record]:
    """Leaves out totals and captions, and fills in what merged cells leave empty."""
    rows = [(number, row) for number, row in rows if not _is_total(number, row, findings)]
    written_once = {column for column in _HEADING if _is_written_once(rows, column)}
    above: dict[str, Any] = {}
    for number, row in rows:
        filled = {column for column, cell in row.items() if cells.text(cell)}
        # A footer is a lone remark in the first column.
        remark = [header.positions[column] for column in filled] == [0]
        remark = remark and " " in cells.text(row[next(iter(filled))])
        if not (remark and "duellist" in filled):
            above = _filled_down(number, row, above, written_once, findings)
        if "duellist" not in filled and (remark or filled <= _OF_THE_DUEL):
            findings.note("it names no duellist, and was skipped.", number)
        elif cells.text(row["duel"]):
            yield number, row
        else:
            findings.problem("The duel's name is missing.", "duel", number)


def _is_total(number: int, row: dict[str, Any], findings: Findings) -> bool:
    texts = {column: cells.text(cell) for column, cell in row.items()}
    if texts["duellist"]:
        found = _TOTAL.fullmatch(texts["duellist"]) and not (
            texts.get("place") or texts.get("play")
        )
    else:
        found = any(map(_TOTAL.fullmatch, texts.values()))
    if found:
        findings.note("a total, which was skipped.", number)
    return bool(found)


def _is_written_once(rows: Sequence[Record], column: str) -> bool:
    """A column that never repeats a value from the row above leaves gaps to mean "the same"."""
    texts = [cells.text(row.get(column)) for _, row in rows]
    return not any(one and one == two for one, two in pairwise(texts))


def _filled_down(
    number: int, row: dict[str, Any], above: dict[str, Any], once: set[str], findings: Findings
) -> dict[str, Any]:
    for column in _HEADING:
        if column not in row or cells.text(row[column]) or not cells.text(above.get(column)):
            continue
        same_duel = column == "round" and cells.text(row["duel"]) == cells.text(above["duel"])
        if column in once or same_duel:
            row[column] = above[column]
            findings.note(f"no {column} is given, so the one above was taken.", number)
    return row
