"""Sorts a download's rows by the duel that each was downloaded from."""

import dataclasses
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import starmap
from typing import Any, NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_label
from rules_engine.duel.sheets import SheetLine
from tournaments.imports.sheets import cells
from tournaments.imports.sheets.dates import Dates
from tournaments.imports.sheets.downloads import DOWNLOAD_COLUMNS, Stamp
from tournaments.imports.sheets.duels import Sheet, SheetDuel
from tournaments.results.models.duels import Duel, RemovedDuel

_MOST_LOOKED_UP = 100


class RowLabel(NamedTuple):
    """What one row says of its duel, as written."""

    name: str
    round: str
    date: str


class DownloadedRow(NamedTuple):
    duel: SheetDuel
    at: int

    @property
    def line(self) -> SheetLine:
        return self.duel.lines[self.at]

    @property
    def cells(self) -> dict[str, Any]:
        return self.duel.cells[self.at]


class Stamped(NamedTuple):
    """All the rows that have one duel's id, by what they call the duel."""

    stamp: Stamp
    parts: dict[RowLabel, list[DownloadedRow]]

    @property
    def first(self) -> DownloadedRow:
        return next(iter(self.parts.values()))[0]


def stamp_of(duel: SheetDuel) -> Stamp | None:
    written = (cells.text(row.get("duel_id")) for row in duel.cells)
    return Stamp.read(next(filter(None, written), ""))


def is_from_another_site(sheet: Sheet) -> bool:
    """Whether it has our kind of ids, and none of them is a duel's here."""
    ids = []
    for duel in sheet.duels[:_MOST_LOOKED_UP]:
        # An altered id is reported when the rows are sorted.
        with suppress(Refused):
            if stamp := stamp_of(duel):
                ids.append(stamp.duel)
    here = (Duel.objects.filter(id__in=ids), RemovedDuel.objects.filter(id__in=ids))
    return bool(ids) and not any(duels.exists() for duels in here)


def unstamped(duel: SheetDuel) -> SheetDuel:
    """Rows that were copied from a duel have neither its id nor its rulings."""
    own = [{f: cell for f, cell in row.items() if f not in DOWNLOAD_COLUMNS} for row in duel.cells]
    return dataclasses.replace(duel, cells=own)


class Sorter:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._seen: set[str] = set()

    def sort(self, ours: Container[str]) -> tuple[list[Stamped], list[SheetDuel]]:
        """The duels that have an id among `ours`, and then the rest."""
        stamped: dict[str, Stamped] = {}
        others: list[SheetDuel] = []
        findings = self._sheet.findings()
        for duel in self._sheet.duels:
            try:
                stamp = stamp_of(duel)
                if stamp and stamp.duel in ours:
                    _add_rows(stamped.setdefault(stamp.duel, Stamped(stamp, {})).parts, duel)
                else:
                    others += self._without_copies(duel, stamp) if stamp else [duel]
            except Refused as refusal:
                duel.report(refusal, findings)
        findings.raise_problems()
        return list(stamped.values()), others

    def duel_of(self, label: RowLabel, rows: Sequence[DownloadedRow]) -> SheetDuel:
        first = rows[0].duel
        return dataclasses.replace(
            first,
            name=label.name or first.name,
            round=label.round,
            played_on=self.day(label, first),
            lines=[row.line for row in rows],
            rows=[row.duel.rows[row.at] for row in rows],
            cells=[row.cells for row in rows],
        )

    def day(self, label: RowLabel, duel: SheetDuel) -> date | None:
        if not label.date:
            return None
        if label.date == cells.text(duel.cells[0].get("date")):
            return duel.played_on
        return self._dates.read(label.date)

    @cached_property
    def _dates(self) -> Dates:
        column = (row.get("date") for duel in self._sheet.duels for row in duel.cells)
        options = self._sheet.interview.options
        return Dates(column, options.date_order or options.answers.get("date_order"))

    def _without_copies(self, duel: SheetDuel, stamp: Stamp) -> Iterator[SheetDuel]:
        """For another championship's duel, where only a second winner shows a copy."""
        parts: dict[RowLabel, list[DownloadedRow]] = {}
        _add_rows(parts, duel)
        won = sum(any(row.line.place == 1 for row in rows) for rows in parts.values())
        for one in starmap(self.duel_of, parts.items()) if won > 1 else [duel]:
            yield unstamped(one) if stamp.duel in self._seen else one
            self._seen.add(stamp.duel)


def _add_rows(parts: dict[RowLabel, list[DownloadedRow]], duel: SheetDuel) -> None:
    names, rounds, days = (_column(duel.cells, field) for field in ("duel", "round", "date"))
    for at, (name, round, day) in enumerate(zip(names, rounds, days, strict=True)):
        round = "" if cells.is_missing(round) else round_label(round)
        label = RowLabel("" if duel.unnamed else name, round, "" if cells.is_missing(day) else day)
        parts.setdefault(label, []).append(DownloadedRow(duel, at))


def _column(rows: Iterable[dict[str, Any]], field: str) -> list[str]:
    """An empty cell says the same as the duel's first."""
    texts = [cells.text(row.get(field)) for row in rows]
    usual = next(filter(None, texts), "")
    return [text or usual for text in texts]
