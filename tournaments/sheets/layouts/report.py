"""A pasted report: a title, then a placing on each line. Each new winner starts another duel.

Amateur Night, 7 March 2036
1st - Mona Quill
2nd - Dutch Varga
"""

from collections.abc import Iterator
from itertools import islice

from rules_engine import limits
from tournaments.sheets import cells, looks
from tournaments.sheets.dates import date_in
from tournaments.sheets.grids import Grid, too_many_rows
from tournaments.sheets.headers import SURE, Header
from tournaments.sheets.layouts.placings import Placing, names_together, placing_in
from tournaments.sheets.tabs import Row, Tab

_LINES_SEARCHED = 200
_LONGEST_TITLE = 80
_PLACE_NAME_AND_SCORE = 3
_HEADINGS = ("Place", "Name", "Points", "Kills", "Remarks")
_LABELS = {"results", "final results", "standings", "final standings", "placings", "date", ""}


def is_report(grid: Grid, likeliest: Header) -> bool:
    """At least two lines are placings, and a winner's is at their head."""
    if likeliest.certainty >= SURE or _is_a_table(likeliest):
        return False
    placings = [_placing(line) for _, line in islice(_lines(grid), _LINES_SEARCHED)]
    places = [cells.place(placing.place).place for placing in placings if placing]
    return len(places) > 1 and 1 in places[:2]


def _is_a_table(header: Header) -> bool:
    """A table's rows may start with a rank too, in a cell of its own."""
    rows = (
        row for number, row in islice(header.grid.rows(), _LINES_SEARCHED) if number > header.number
    )
    texts = ([text for text in map(cells.text, row) if text] for row in rows)
    widths = [len(row) for row in texts if len(row) > 1 and looks.is_place(row[0])]
    has_headings = sum(map(bool, header.headings)) > 1
    return len(widths) > 1 and (has_headings or max(widths) > _PLACE_NAME_AND_SCORE)


def report_tab(grid: Grid) -> Tab:
    """The report as a table with a caption over each duel, which is a layout that we read."""
    rows: list[Row] = []
    between: list[str] = []
    duels = others = 0
    for number, line in _lines(grid):
        if (placing := _placing(line)) is None:
            between.append(line)
            others += 1
            continue
        if not rows or _starts_a_duel(placing, rows[-1], between):
            duels += 1
            if title := _title(between):
                rows.append(Row(number, [*[""] * len(_HEADINGS), title], duels))
        between = []
        for name in _names(placing):
            written = [placing.place, name, placing.points, placing.kills, placing.remark, ""]
            rows.append(Row(number, written, duels))
    tab = Tab.of(grid, 0, _HEADINGS, rows)
    # What no line gives was not counted.
    tab.columns = [column for column in tab.columns if column.values]
    if others > duels:
        tab.notes.append("Only the lines that start with a place, and their titles, were read.")
    return tab


def _lines(grid: Grid) -> Iterator[tuple[int, str]]:
    """Text comes split at its commas. A tab, or the edge of a cell, ends a name for certain."""
    for count, (number, row) in enumerate(grid.rows()):
        if count > limits.UPLOAD_ROWS:
            raise too_many_rows()
        parts = [cell.replace("\t", "; ") if isinstance(cell, str) else cell for cell in row]
        if texts := [text for text in map(cells.text, parts) if text]:
            yield number, (", " if grid.separator else "; ").join(texts)


def _placing(line: str) -> Placing | None:
    """A title such as "7 March 2036" starts with a number too."""
    day = date_in(line)
    return None if day and line.startswith(day) else placing_in(line)


def _names(placing: Placing) -> list[str]:
    """Several can share a place, or a DNF. "Quill, Mona" is one name all the same."""
    is_a_list = cells.place(placing.place).place is None or "," not in placing.name
    return names_together(placing.name) if is_a_list else [placing.name]


def _starts_a_duel(placing: Placing, above: Row, between: list[str]) -> bool:
    is_first = cells.place(placing.place).place == 1
    return is_first and (bool(between) or cells.place(above.cells[0]).place != 1)


def _title(lines: list[str]) -> str:
    """The nearest short line that is no sentence, with any date from a line of its own."""
    short = [line.strip("#*=_-: ") for line in lines if len(line) <= _LONGEST_TITLE]
    titles = [line for line in short if not line.endswith((".", "!", "?"))]
    day = next(filter(None, map(date_in, reversed(titles))), "")
    names = [line for line in titles if line.replace(day, "").strip(",: ").lower() not in _LABELS]
    # "Arena: Old Quarry" is a detail under the title.
    name = max(reversed(names), key=lambda line: ": " not in line, default="")
    return name if day in name else f"{name}, {day}".strip(", ")
