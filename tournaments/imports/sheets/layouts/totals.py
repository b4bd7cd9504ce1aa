"""Totals only, with no duels behind them. They can be a career's opening totals.

duellist,duels,wins,kills
Mona,12,5,9
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.layouts.own_table import rows_of_results
from tournaments.imports.sheets.lines import read_name
from tournaments.imports.sheets.numbers import Numbers
from tournaments.imports.sheets.records import Findings, RowReader, SourceRow
from tournaments.imports.sheets.tabs import Tab

# Each field, and the opening total that it gives.
CAREER_FIELDS = {
    "duels": "duels",
    "wins": "wins",
    "kills": "vehicle_kills",
    "combatants_killed": "combatants_killed",
    "died": "deaths",
    "shots": "shots",
    "hits": "hits",
    "first_year": "first_year",
}


class CareerTotals(NamedTuple):
    """`figures` has only the totals that the sheet gives."""

    origin: SourceRow
    name: str
    figures: dict[str, Any]


def career_totals(tab: Tab, findings: Findings) -> Iterator[CareerTotals]:
    reader = RowReader(tab, tab.holding("duellist", "first_name", "last_name", *CAREER_FIELDS))
    numbers = Numbers([])
    seen = set()
    for row in rows_of_results(tab, findings):
        if row.number in tab.left_out or row.lone_cell is not None:
            continue
        record, figures = reader.read(row), {}
        for field, cell in record.cells.items():
            try:
                if field == "duellist":
                    if (key := name_key(read_name(cell))) in seen:
                        raise Refused("This duellist has two rows of totals. Add them together.")
                    seen.add(key)
                elif not cells.is_missing(cell):
                    read = numbers.read if field == "wins" else numbers.count
                    figures[CAREER_FIELDS[field]] = read(cell)
            except Refused as refusal:
                findings.problem(str(refusal), field, record.origin)
        yield CareerTotals(record.origin, cells.text(record.cells["duellist"]), figures)
