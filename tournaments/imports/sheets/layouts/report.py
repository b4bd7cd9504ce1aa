"""A pasted report: a title, then a placing on each line. Each new winner starts another duel.

Amateur Night, 7 March 2036
1st - Mona Quill
2nd - Dutch Varga
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules_engine.core import limits
from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.dates import date_in
from tournaments.imports.sheets.grids import Grid, too_many_rows
from tournaments.imports.sheets.headers import SURE, Header
from tournaments.imports.sheets.layouts.placings import WrittenPlacing, names_together, placing_in
from tournaments.imports.sheets.tabs import Row, Tab

_LINES_SEARCHED = 200
_LONGEST_TITLE = 80
_PLACE_NAME_AND_SCORE = 3
_HEADINGS = ("Place", "Name", "Points", "Kills", "Remarks")
_LABELS = {"results", "final results", "standings", "final standings", "placings", "date", ""}
_LAST = re.compile(r"^last( place)?(?= ?[-:\u2013])", re.I)
_STANDINGS = re.compile(r"\b(standings|table|overall|totals|leaderboard|so far)\b", re.I)


class _Section(NamedTuple):
    """The lines above a run of placings, and each placing with its line's number."""

    above: list[str]
    placings: list[tuple[int, WrittenPlacing]]


def is_report(grid: Grid, likeliest: Header) -> bool:
    """At least two lines are placings, and a winner's is at their head or foot."""
    if likeliest.certainty >= SURE or _is_a_table(likeliest):
        return False
    placings = [_placing(line) for _, line in islice(_lines(grid), _LINES_SEARCHED)]
    places = [cells.place(placing.place).place for placing in placings if placing]
    return len(places) > 1 and 1 in (*places[:2], places[-1])


def _is_a_table(header: Header) -> bool:
    """A table's rows may start with a rank too, in a cell of its own."""
    rows = (
        row for number, row in islice(header.grid.rows(), _LINES_SEARCHED) if number > header.number
    )
    texts = ([text for text in map(cells.text, row) if text] for row in rows)
    widths = [len(row) for row in texts if len(row) > 1 and column_clues.is_place(row[0])]
    has_headings = sum(map(bool, header.headings)) > 1
    return len(widths) > 1 and (has_headings or max(widths) > _PLACE_NAME_AND_SCORE)


def report_tab(grid: Grid) -> Tab:
    """The report as a table with a caption over each duel, which is a layout that we read."""
    rows: list[Row] = []
    sections = _sections(grid)
    duels = [one for one in sections if one is sections[0] or not _sums_up(one.above)]
    for part, section in enumerate(duels, 1):
        if title := _title(section.above):
            rows.append(Row(section.placings[0][0], [*[""] * len(_HEADINGS), title], part))
        for number, placing in section.placings:
            for name in _names(placing):
                written = [placing.place, name, placing.points, placing.kills, placing.remark, ""]
                rows.append(Row(number, written, part))
    tab = Tab.of(grid, 0, _HEADINGS, rows)
    # What no line gives was not counted.
    tab.columns = [column for column in tab.columns if column.values]
    if len(duels) < len(sections):
        tab.notes.append("The report's own standings were left out, since they are no duel.")
    if any(len(section.above) > 1 for section in sections):
        tab.notes.append("Only the lines that start with a place, and their titles, were read.")
    return tab


def _sections(grid: Grid) -> list[_Section]:
    sections: list[_Section] = []
    between: list[str] = []
    for number, line in _lines(grid):
        if sections:
            line = _LAST.sub(str(len(sections[-1].placings) + 1), line)
        if (placing := _placing(line)) is None:
            between.append(line)
            continue
        if not sections or _starts_a_duel(placing, sections[-1], between):
            sections.append(_Section(between, []))
        sections[-1].placings.append((number, placing))
        between = []
    return sections


def _sums_up(lines: list[str]) -> bool:
    """Under a title of its own, "Final standings" are that duel's."""
    is_titled = len(lines) > 1 and _title(lines) and not _STANDINGS.search(_title(lines))
    return bool(lines and _STANDINGS.search(lines[-1]) and not is_titled)


def _lines(grid: Grid) -> Iterator[tuple[int, str]]:
    """Text comes split at its commas. A tab, or the edge of a cell, ends a name for certain."""
    for count, (number, row) in enumerate(grid.rows()):
        if count > limits.UPLOAD_ROWS:
            raise too_many_rows()
        parts = [cell.replace("\t", "; ") if isinstance(cell, str) else cell for cell in row]
        if texts := [text for text in map(cells.text, parts) if text]:
            yield number, (", " if grid.separator else "; ").join(texts)


def _placing(line: str) -> WrittenPlacing | None:
    """A title such as "7 March 2036" starts with a number too."""
    day = date_in(line)
    return None if day and line.startswith(day) else placing_in(line)


def _names(placing: WrittenPlacing) -> list[str]:
    """Several can share a place, or a DNF. "Quill, Mona" is one name all the same."""
    is_a_list = cells.place(placing.place).place is None or "," not in placing.name
    return names_together(placing.name) if is_a_list else [placing.name]


def _starts_a_duel(placing: WrittenPlacing, section: _Section, between: list[str]) -> bool:
    """A place comes up again, and not as a tie with the line before."""
    place = cells.place(placing.place).place
    taken = [cells.place(earlier.place).place for _, earlier in section.placings[-_LINES_SEARCHED:]]
    return place is not None and place in taken and (bool(between) or place != taken[-1])


def _title(lines: list[str]) -> str:
    """The nearest short line that is no sentence, with any date from a line of its own."""
    short = [line.strip("#*=_-: ") for line in lines if len(line) <= _LONGEST_TITLE]
    titles = [line for line in short if not line.endswith((".", "!", "?"))]
    day = next(filter(None, map(date_in, reversed(titles))), "")
    names = [line for line in titles if line.replace(day, "").strip(",: ").lower() not in _LABELS]
    # "Arena: Old Quarry" is a detail under the title.
    name = max(reversed(names), key=lambda line: ": " not in line, default="")
    return name if day in name else f"{name}, {day}".strip(", ")
