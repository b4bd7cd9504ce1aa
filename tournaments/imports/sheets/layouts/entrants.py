"""A row for each entrant, or for each play.

duel,duellist,place
Final,Mona,1
Final,Dutch,2
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from rules_engine.core.text import name_key
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.headings import IGNORE
from tournaments.imports.sheets.records import EntrantCells, Findings, RowReader
from tournaments.imports.sheets.tabs import Row, Tab

TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum|average", re.I)

_HEADING = ("duel", "heat", "round", "date")
_OF_THE_DUEL = {*_HEADING, "kind", "scale", "division", "arena"}
_SKIPPED = "it names no duellist, and was skipped."


def entrant_records(tab: Tab, findings: Findings) -> Iterator[EntrantCells]:
    """Leaves out totals and captions, and fills in what is written only on a duel's first row."""
    reader = RowReader(tab, [column for column in tab.columns if column.field not in ("", IGNORE)])
    rows = [(row, reader.read(row)) for row in tab.rows]
    rows = [(row, record) for row, record in rows if not _is_total(tab, record, findings)]
    if not tab.first("duel", "date"):
        rows = list(_under_captions(tab, rows, findings))
    _spread_lone_round([record for _, record in rows])
    filler = _Filler([record for _, record in rows], findings)
    for row, record in rows:
        is_named, is_footer = bool(_text(record.cells["duellist"])), _is_footer(row, record)
        if not (is_footer and is_named):
            filler.fill(record)
        if not is_named and (is_footer or set(_filled(record)) <= _OF_THE_DUEL):
            findings.note(_SKIPPED, record.origin)
        elif "duel" in record.cells and not _text(record.cells["duel"]):
            findings.problem("The duel's name is missing.", "duel", record.origin)
        else:
            yield _with_bye(_with_winner_placed(record))


def _text(cell: Any) -> str:
    """A record's heat has a part for each column that holds one."""
    return "".join(cell) if isinstance(cell, tuple) else cells.text(cell)


def _filled(record: EntrantCells) -> Iterator[str]:
    return (field for field, cell in record.cells.items() if _text(cell))


def _is_footer(row: Row, record: EntrantCells) -> bool:
    has_two_fields = len(list(islice(_filled(record), 2))) == 2
    return not has_two_fields and row.lone_cell == 0 and " " in cells.text(row.cells[0])


def _is_total(tab: Tab, record: EntrantCells, findings: Findings) -> bool:
    if name := cells.text(record.cells["duellist"]):
        results = (cells.text(record.cells.get(field)) for field in ("place", "play"))
        is_last = record.origin.row == tab.rows[-1].number and not tab.first("duel")
        found = bool(TOTAL.fullmatch(name)) and (is_last or not any(results))
    else:
        found = any(TOTAL.fullmatch(_text(cell)) for cell in record.cells.values())
    if found:
        findings.note("a total, which was skipped.", record.origin)
    return found


def _under_captions(
    tab: Tab, rows: Sequence[tuple[Row, EntrantCells]], findings: Findings
) -> Iterator[tuple[Row, EntrantCells]]:
    """With no column to name them, duels are told apart by a caption or a header over each."""
    caption, game = tab.title, 0
    above, is_captioned = Row(tab.header_row, []), False
    for row, record in rows:
        if text := _caption(row, record, above):
            caption, game, is_captioned = text, game + 1, True
            if row is rows[-1][0]:
                findings.note(_SKIPPED, record.origin)
        else:
            # A header that is repeated on a new page does not start a duel, but a winner does.
            if row.part != above.part and not is_captioned and not _continues(record):
                caption, game = "", game + 1
            is_captioned = False
            if not _text(record.cells.get("round")):
                record.caption, record.game = caption, game
            yield row, record
        above = row


def _continues(record: EntrantCells) -> bool:
    place = cells.text(record.cells.get("place"))
    return bool(place) and column_clues.is_place(place) and cells.place(place).place != 1


def _caption(row: Row, record: EntrantCells, above: Row) -> str:
    if (at := row.lone_cell) is None or len(row.cells) == 1:
        return ""
    text = cells.text(row.cells[at])
    if text == cells.text(record.cells["duellist"]):
        # A name alone is an entrant with no place, unless it stands apart from the rows above.
        after_a_gap = row.number > above.number + 1 and row.part == above.part
        return text if after_a_gap or column_clues.is_stage(text) else ""
    names_a_duel = any(_text(record.cells.get(field)) for field in _HEADING)
    return "" if names_a_duel or column_clues.is_result(text) else text


def _spread_lone_round(records: Sequence[EntrantCells]) -> None:
    """A sheet's only round is its whole duel's, on whichever of the rows it was typed."""
    typed = [at for at, record in enumerate(records) if _text(record.cells.get("round"))]
    if len(typed) != 1 or "duel_id" in records[0].cells:
        return
    lone = records[typed[0]].cells
    for record in reversed(records[: typed[0]]):
        if not _text(lone.get("duel")) or _text(record.cells["duel"]) != _text(lone["duel"]):
            break
        record.cells["round"] = lone["round"]


class _Filler:
    """A gap under a duel's name, round or date can mean "the same", as merged cells leave it."""

    def __init__(self, records: Sequence[EntrantCells], findings: Findings) -> None:
        self._findings = findings
        self._above: dict[str, Any] = {}
        written = {f: [_text(record.cells.get(f)) for record in records] for f in _HEADING}
        once = {field for field, texts in written.items() if _never_repeats(texts)}
        self._within_a_duel = once | {"round"}
        self._across_duels = {field for field in once if _heads_several_duels(field, written)}
        # Each row of a download says all that there is to say, so a gap in it is a gap.
        if records and "duel_id" in records[0].cells:
            self._within_a_duel = set()
            self._across_duels &= {"duel"}

    def fill(self, record: EntrantCells) -> None:
        row = record.cells
        for field in _HEADING:
            if field not in row or _text(row[field]) or not _text(self._above.get(field)):
                continue
            same_duel = _text(row.get("duel")) == _text(self._above.get("duel"))
            if field in self._across_duels or (same_duel and field in self._within_a_duel):
                row[field] = self._above[field]
                note = f"no {field} is given, so the one above was taken."
                self._findings.note(note, record.origin)
        self._above = row


def _never_repeats(texts: Sequence[str]) -> bool:
    return not any(one and one == two for one, two in pairwise(texts))


def _heads_several_duels(field: str, written: dict[str, list[str]]) -> bool:
    """One round typed into an empty column is that duel's alone."""
    texts = written[field]
    if field == "duel" or sum(map(bool, texts)) > 1:
        return True
    is_on_top = bool(texts and texts[0])
    return is_on_top and (field == "date" or "" in written["duel"])


def _with_winner_placed(record: EntrantCells) -> EntrantCells:
    """A Winner column has a yes beside the winner, or the winner's name on every row."""
    row = record.cells
    if "winner" in row and "place" not in row:
        said = cells.text(row["winner"])
        is_named = name_key(said) == name_key(cells.text(row["duellist"]))
        is_ticked = column_clues.reads(cells.yes_or_no, said) and cells.yes_or_no(said)
        has_won = is_named or is_ticked or cells.outcome(said) == cells.ResultWord(1)
        row["place"] = 1 if has_won else "lost"
    return record


def _with_bye(record: EntrantCells) -> EntrantCells:
    """Someone with no result in a duel or at a table called "Bye" has one."""
    row = record.cells
    names = (cells.text(row.get("duel")), *row.get("heat", ()))
    is_a_bye = any(name.lower() in ("bye", "byes") for name in names)
    if is_a_bye and all(cells.is_missing(row.get(field)) for field in ("place", "status")):
        row["place"] = "bye"
    return record
