"""What a wide sheet says of its own standings: whether its totals add up, and who leads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, pairwise

from tournaments.imports.sheets import cells, column_clues
from tournaments.imports.sheets.column_clues import WideCell
from tournaments.imports.sheets.layouts.entrants import TOTAL
from tournaments.imports.sheets.records import Findings, SourceRow
from tournaments.imports.sheets.tabs import Column, Row, Tab

_ABOUT_THE_COLUMNS = re.compile(
    r"((no\.?|number|#) of )?"
    r"(entrants|entries|starters|players|drivers|count|avg|mean|dates?|venue|arena|track|wins):?",
    re.I,
)
_ROUNDING = Decimal("0.051")
_ROWS_COMPARED = 100


@dataclass(frozen=True)
class OwnTable:
    # Only this many of each player's results count.
    best: int | None = None
    # Its order, or the results that it drops, suggest that a low score is a good one.
    low_scores_lead: bool = False
    # The names that it puts first.
    leaders: tuple[str, ...] = ()
    # A spreadsheet turns a dropped "(5)" into -5, while an accountant means -5 by it.
    negatives_are_dropped: bool = False
    brackets_are_dropped: bool = True

    def is_dropped(self, entry: WideCell) -> bool:
        if entry.bracketed:
            return self.brackets_are_dropped
        return self.negatives_are_dropped and (entry.figure or 0) < 0


_WAYS = (OwnTable(), OwnTable(negatives_are_dropped=True), OwnTable(brackets_are_dropped=False))


def rows_of_results(tab: Tab, findings: Findings | None = None) -> list[Row]:
    """Without the captions, and the rows that sum up or describe the columns."""
    names = tab.holding("duellist", "first_name", "last_name")
    kept = []
    for row in tab.rows:
        name = " ".join(column.text(row) for column in names).strip()
        label = name or next(filter(None, map(cells.text, row.cells)))
        is_aside = row is tab.rows[0] or row is tab.rows[-1] or row.lone_cell is not None
        is_nameless = bool(names) and not name
        is_summary = TOTAL.fullmatch(label) or _ABOUT_THE_COLUMNS.fullmatch(label)
        if not (is_summary or (is_nameless and is_aside)):
            kept.append(row)
        elif findings:
            origin = SourceRow(tab.name, row.number, {})
            findings.note("it is nobody's results, and was skipped.", origin)
    return kept


class Sums:
    """Some columns of a wide sheet, held against its totals and ranks."""

    def __init__(self, tab: Tab, columns: Sequence[Column], totals: Sequence[Column]) -> None:
        self._tab, self._columns, self._totals = tab, columns, totals
        self._entries: dict[int, list[WideCell]] = {}
        self._rows = []
        for row in rows_of_results(tab)[:_ROWS_COMPARED]:
            if entries := [entry for column in columns if (entry := _entry(column, row))]:
                self._entries[row.number] = entries
                self._rows.append(row)

    def adding_up(self) -> OwnTable | None:
        """How the cells give a total, if there is a way that they do."""
        for way in _WAYS:
            drops = any(self._dropped(row, way) for row in self._rows)
            if drops and self._gives_a_total([self._net(row, way) for row in self._rows]):
                return way
        for way in _WAYS:
            if self._gives_a_total([sum(self._figures(row, way)) for row in self._rows]):
                return self._with_unmarked_drops() or way
        return self._with_unmarked_drops()

    def own_table(self, *, are_points: bool) -> OwnTable:
        way = self.adding_up() or OwnTable()
        dropping = [row for row in self._rows if self._dropped(row, way)]
        counted = (
            sum(not way.is_dropped(entry) for entry in self._entries[row.number])
            for row in dropping
        )
        low = are_points and (way.low_scores_lead or self._low_scores_lead(way, dropping))
        best = max(counted, default=way.best) or None
        return replace(way, best=best, low_scores_lead=low, leaders=self._leaders(low))

    def direction(self) -> int:
        """1 if the leaders have the higher cells, -1 if the lower, and 0 if we cannot tell."""
        standing = self._standing(low=False)
        means = {
            row.number: sum(figures, Decimal()) / len(figures)
            for row in self._rows
            if row.number in standing and (figures := self._figures(row, OwnTable()))
        }
        pairs = combinations(means, 2)
        signs = [(standing[a] - standing[b]) * (means[b] - means[a]) for a, b in pairs]
        higher, lower = sum(sign > 0 for sign in signs), sum(sign < 0 for sign in signs)
        if higher > 2 * lower:
            return 1
        return -1 if lower > 2 * higher else 0

    def are_rankings(self) -> bool:
        """Whether each column could be a duel's places."""
        return all(column_clues.is_ranking([*self._column(c).values()]) for c in self._columns)

    def _with_unmarked_drops(self) -> OwnTable | None:
        """A total may leave out each player's worst results, with nothing to mark them."""
        rows = [sorted(self._figures(row, OwnTable()), reverse=True) for row in self._rows]
        others = [total for total in self._totals if not self._matches(total, [*map(sum, rows)])]
        for best in range(max(map(len, rows), default=0) - 1, 1, -1) if others else ():
            for low, kept in ((False, slice(best)), (True, slice(-best, None))):
                sums = [sum(row[kept]) for row in rows]
                if any(self._matches(total, sums) for total in others):
                    return OwnTable(best, low)
        return None

    def _low_scores_lead(self, way: OwnTable, dropping: Sequence[Row]) -> bool:
        for row in dropping:
            counted, dropped = self._counted(row, way), self._dropped(row, way)
            if counted and len({*counted, *dropped}) > 1:
                return min(dropped) >= max(counted)
        ranks = self._ranks()
        order = sorted(self._rows, key=lambda row: ranks.get(row.number, len(self._tab.rows) + 1))
        steps = [after - before for before, after in pairwise(self._net(r, way) for r in order)]
        rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
        if ranks or not rises:
            return rises > falls
        names = [self._name(row).casefold() for row in self._rows]
        return self.are_rankings() or (rises > 1 and not falls and names != sorted(names))

    def _leaders(self, low: bool) -> tuple[str, ...]:
        standing = self._standing(low)
        if not self._ranks() and len(standing) < len(self._rows):
            return ()
        first = min(standing.values(), default=None)
        leading = (row for row in self._rows if standing and standing.get(row.number) == first)
        return tuple(map(self._name, leading))

    def _name(self, row: Row) -> str:
        names = self._tab.holding("duellist") or self._tab.holding("first_name", "last_name")
        return " ".join(column.text(row) for column in names)

    def _standing(self, low: bool) -> dict[int, Decimal]:
        """By row number, with the leader's lowest."""
        if (ranks := self._ranks()) or not self._totals:
            return ranks
        totals = self._column(self._totals[-1])
        return totals if low else {number: -total for number, total in totals.items()}

    def _ranks(self) -> dict[int, Decimal]:
        column = self._tab.first("rank", "place")
        return self._column(column) if column else {}

    def _column(self, column: Column) -> dict[int, Decimal]:
        entries = ((row.number, _entry(column, row)) for row in self._rows)
        return {n: entry.figure for n, entry in entries if entry and entry.figure is not None}

    def _figures(self, row: Row, way: OwnTable) -> list[Decimal]:
        return [*self._counted(row, way), *self._dropped(row, way)]

    def _counted(self, row: Row, way: OwnTable) -> list[Decimal]:
        return [
            -entry.figure if entry.bracketed else entry.figure
            for entry in self._entries[row.number]
            if entry.figure is not None and not way.is_dropped(entry)
        ]

    def _dropped(self, row: Row, way: OwnTable) -> list[Decimal]:
        return [abs(e.figure or Decimal()) for e in self._entries[row.number] if way.is_dropped(e)]

    def _net(self, row: Row, way: OwnTable) -> Decimal:
        return sum(self._counted(row, way), Decimal())

    def _gives_a_total(self, sums: Sequence[Decimal | int]) -> bool:
        return any(self._matches(total, sums) for total in self._totals)

    def _matches(self, total: Column, sums: Sequence[Decimal | int]) -> bool:
        """One row in five may be off, since people add up by hand and give penalties."""
        written = self._column(total)
        right = sum(
            row.number in written and abs(written[row.number] - added) <= _ROUNDING
            for row, added in zip(self._rows, sums, strict=True)
        )
        return 5 * right >= 4 * len(sums) > 0


def _entry(column: Column, row: Row) -> WideCell | None:
    text = column.text(row)
    return None if column_clues.is_absence(text) else column_clues.entry_of(text)
