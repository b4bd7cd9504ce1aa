"""Finding a table's header, and the rows under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest
from typing import Any

from eventlog.progress import Progress, track
from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Problem
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.dates import is_date
from tournaments.imports.sheets.grids import Grid, too_many_rows
from tournaments.imports.sheets.headings import IGNORE, Vocabulary, seat_field
from tournaments.imports.sheets.tabs import Row, Tab

_ROWS_SEARCHED = 200
_RULE = re.compile(r"[-:=+]{6,}|```\w*")
_NAMES = {"duellist", "last_name", "winner", "finisher", "players"}
_UNDER_A_DUEL = {"place", "points", "kills"}

# How sure we are of a header, from least to most.
UNSURE, LIKELY, SURE, CERTAIN = range(4)


@dataclass
class Header:
    """`number` is its last row, since it may take two. A table with no header has 0."""

    grid: Grid
    number: int
    headings: list[str]
    certainty: int
    known: int = 0
    title: str = ""


def find_header(grid: Grid, vocabulary: Vocabulary) -> Header | None:
    """The first of the likeliest rows. Anything above it is a title. None for an empty grid."""
    texts = ((number, _headings(grid, row)) for number, row in islice(grid.rows(), _ROWS_SEARCHED))
    top = [(number, row) for number, row in texts if any(row)]
    if not top:
        return None
    rows = [row for _, row in top]
    judged = [_judge(row, below, vocabulary) for row, below in pairwise([*rows, []])]
    at = max(range(len(top)), key=lambda at: (judged[at][0], _heads_a_table(rows[at:]), -at))
    header = Header(grid, top[at][0], rows[at], *judged[at])
    header.title = next((_only(row) for row in reversed(rows[:at]) if _only(row)), "")
    if header.certainty == UNSURE and _is_data(rows[at], rows[at + 1 :]):
        header.number, header.headings = header.number - 1, [""] * max(map(len, rows))
    elif rows[at + 1 :] and _is_lower_half(rows[at + 1], rows[at], vocabulary):
        header.number, header.headings = top[at + 1][0], _joined(rows[at], rows[at + 1])
    elif at and _is_lower_half(rows[at], rows[at - 1], vocabulary):
        header.headings = _joined(rows[at - 1], rows[at])
    return header


def _headings(grid: Grid, row: list[Any]) -> list[str]:
    return [cells.text(cell)[:100] for cell in _unmerged(grid, row)]


def _unmerged(grid: Grid, row: list[Any]) -> list[Any]:
    """A caption that is merged across a worksheet is one cell, and not a row of results."""
    if not grid.worksheet:
        return row
    filled = [at for at, cell in enumerate(row) if cell not in (None, "")]
    if len(filled) < 2 or any(row[at] != row[filled[0]] for at in filled):
        return row
    return [cell if at == filled[0] else None for at, cell in enumerate(row)]


def _only(row: list[str]) -> str:
    filled = [text for text in row if text]
    return filled[0] if len(filled) == 1 else ""


def _judge(row: list[str], below: list[str], vocabulary: Vocabulary) -> tuple[int, int]:
    """How sure we are that a row is the header, and how many of its headings we know."""
    fields = {vocabulary.field(text) for text in row} - {""}
    if {"duel", "duellist"} <= fields:
        return CERTAIN, len(fields)
    if sum(seat_field(text) == "duellist" for text in row) > 1 and not any(map(seat_field, below)):
        return SURE, len(fields) + 1
    pairs = list(zip_longest(row, below, fillvalue=""))
    if any(
        text and column_clues.is_place(text) and column_clues.is_name(under)
        for text, under in pairs
    ):
        fields.add("finisher")
    elif not any(vocabulary.field(text) in _NAMES and under for text, under in pairs):
        fields -= _NAMES - {"duellist"}
    stages = sum(column_clues.is_stage(text) and not column_clues.is_result(text) for text in row)
    # "Winner:" labels the cell beside it, and not a column.
    if any(text.endswith(":") for text in row) and len(fields) < sum(map(bool, row)):
        return UNSURE, 0
    if fields & _NAMES and len(fields) + stages > 1:
        return SURE, len(fields)
    if _heads_a_table([row, below]) and (fields - {"winner", "finisher", IGNORE} or stages > 1):
        return LIKELY, len(fields)
    return UNSURE, len(fields)


def _heads_a_table(rows: Sequence[list[str]]) -> bool:
    """The first row has a heading for each cell of the next, or for all but one."""
    first, *next_ = (sum(map(bool, row)) for row in rows[:2])
    return first > 1 and all(first >= filled - 1 for filled in next_)


def _is_data(row: list[str], below: Sequence[list[str]]) -> bool:
    """A first row that is like the next, or whose names come again, is a result and no header."""
    if any(column_clues.is_name(text) and text in later for text in row for later in below):
        return True
    kinds = [_kind(text) for text in row]
    return bool(below) and "figure" in kinds and kinds == [_kind(text) for text in below[0]]


def _kind(text: str) -> str:
    if not text:
        return "blank"
    return "figure" if column_clues.is_result(text) or is_date(text) else "words"


def _is_lower_half(row: list[str], above: list[str], vocabulary: Vocabulary) -> bool:
    """Whether it says "Pos, Pts, Pos, Pts" under the names of duels."""
    facts = [vocabulary.field(text) for text in row]
    repeated = any(facts.count(fact) > 1 for fact in _UNDER_A_DUEL)
    return repeated and facts.count("duellist") < 2 and len(set(above) - {""}) > 1


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    joined, over = [], ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        over = top or over
        if bottom and top != bottom and lower.count(bottom) > 1:
            joined.append(f"{over} {bottom}".strip())
        else:
            joined.append(top if not bottom or top == bottom else f"{top} {bottom}".strip())
    return joined


def read_tab(header: Header, progress: Progress) -> Tab:
    rows = list(_rows(header, progress))
    width = max(len(header.headings), *(len(row.cells) for row in rows), 0)
    for row in rows:
        row.cells.extend([None] * (width - len(row.cells)))
    headings = header.headings + [""] * (width - len(header.headings))
    return Tab.of(header.grid, header.number, headings, rows, header.title)


def _rows(header: Header, progress: Progress) -> Iterator[Row]:
    """Skips empty rows and repeats of the header, and stops at a row that was split wrongly."""
    grid, count, part = header.grid, 0, 0
    headings = [heading.lower() for heading in header.headings if heading]
    for number, row in track(grid.rows(), "Reading the file", grid.length, progress):
        if number <= header.number:
            continue
        texts = list(map(cells.text, row))
        # A table copied from a forum has a rule under its header, or a fence round it.
        if not any(texts) or _RULE.fullmatch("".join(texts)):
            continue
        if (count := count + 1) > limits.UPLOAD_ROWS:
            raise too_many_rows()
        if [text.lower() for text in texts if text] == headings:
            part += 1
            continue
        if grid.separator and header.certainty > UNSURE:
            _check_split(header, number, row)
        while not texts[-1]:
            texts.pop()
        yield Row(number, _unmerged(grid, row[: len(texts)]), part)


def _check_split(header: Header, number: int, row: list[str]) -> None:
    separator, width = header.grid.separator, len(header.headings)
    if any(cell.strip() for cell in row[width:]):
        message = (
            f"It has {len(row)} cells, but the header has {width}. "
            f"Put quotation marks around any cell that holds {separator!r}."
        )
        raise Invalid([Problem(message, None, number)])
    for position, cell in enumerate(row):
        if "\n" not in cell and "\r" not in cell:
            continue
        swallowed = any(line.count(separator) >= width - 1 for line in cell.splitlines()[1:])
        if swallowed or (len(row) < width and separator in cell):
            message = "A quotation mark here is never closed, so it swallows what follows."
            raise Invalid([Problem(message, header.headings[min(position, width - 1)], number)])
