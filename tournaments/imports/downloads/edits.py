"""Reads a download that has come home: which of its cells did the user edit?"""

import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from duellists.roster.name_book import names_of
from eventlog.streams import History
from rules_engine.core.divisions import division_label
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.text import name_key
from rules_engine.duel.deciding.corrections import Copy, as_imported, as_it_was
from rules_engine.duel.sheets import TEXTS, SheetLine
from rules_engine.duel.stream import DuelKind, DuelState, Heading
from tournaments.duels.sheet_decider import SheetDecider
from tournaments.imports.downloads.duel_ids import (
    DownloadedRow,
    RowLabel,
    Sorter,
    Stamped,
    unstamped,
)
from tournaments.imports.matching.autoformat import is_mangled
from tournaments.imports.sheets.cells import is_missing, kind, text
from tournaments.imports.sheets.duels import SheetDuel
from tournaments.imports.sheets.lines import FACTS

_GROUNDS: dict[str, Callable[[str], Any]] = {
    "kind": lambda written: kind(written) or DuelKind.ARENA,
    "division": division_label,
    "arena": str,
}
_WHOLE_YEAR = re.compile(r"\d{4}")
_ALL_DIGITS = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{2,4}")


@dataclass
class Edit:
    """`filed` is `downloaded` with the user's edits. `duel` has the rows that it came from."""

    history: History[DuelState]
    version: int
    downloaded: Copy
    filed: Copy
    duel: SheetDuel

    def as_another_duel(self) -> SheetDuel:
        heading = self.filed.heading
        return dataclasses.replace(
            unstamped(self.duel),
            name=heading.name,
            round=heading.round,
            played_on=heading.played_on,
        )

    @property
    def imported(self) -> Copy:
        """The download with whatever any import has changed since."""
        return as_imported(self.downloaded, self._later)

    @property
    def last_filed(self) -> Copy:
        """The download with the edits that earlier imports of this same download brought in."""
        return as_imported(self.downloaded, self._later, self.version)

    @property
    def _later(self) -> list[Event]:
        return [entry.event for entry in self.history.entries[self.version :]]


class EditReader:
    def __init__(
        self,
        decider: SheetDecider,
        sorter: Sorter,
        stamped: Sequence[Stamped],
        histories: Mapping[str, History[DuelState]],
    ) -> None:
        self._decider, self._sorter = decider, sorter
        self._stamped, self._histories = stamped, histories

    def read(self, stamped: Stamped) -> tuple[Edit, list[SheetDuel]]:
        """The edit, and any duels that were begun by copying its rows."""
        history, version = self._histories[stamped.stamp.duel], stamped.stamp.version
        if version > history.version:
            message = "This duel's id is of a later version than any on record. Download it again."
            raise Refused(message, "duel_id")
        base = self._downloaded(stamped)
        known = self._entrants_named(stamped, base)
        headings = {
            label: self._heading(label, rows[0], base.heading)
            for label, rows in stamped.parts.items()
        }
        own = _own_parts(stamped, headings, base, known)
        rows = [row for label in own for row in stamped.parts[label]]
        edited = [*(headings[label] for label in own), *self._grounds(rows, base.heading)]
        heading = _with_every_edit(base.heading, edited)
        duel = self._sorter.duel_of(own[0], rows)
        entrants = [*base.by_duellist(), *history.state.entrants]
        earlier = Copy.of(history.state).by_duellist() | base.by_duellist()
        lines = tuple(
            self._line(line, row.cells, earlier.get(line.duellist))
            for line, row in zip(
                self._decider.identified(duel.lines, entrants, known), rows, strict=True
            )
        )
        copies = [
            unstamped(self._sorter.duel_of(label, copied))
            for label, copied in stamped.parts.items()
            if label not in own
        ]
        return Edit(history, version, base, Copy(heading, lines), duel), copies

    def _downloaded(self, stamped: Stamped) -> Copy:
        history, version = self._histories[stamped.stamp.duel], stamped.stamp.version
        if version >= history.version:
            return Copy.of(history.state)
        return as_it_was(entry.event for entry in history.entries[:version])

    def _entrants_named(self, stamped: Stamped, base: Copy) -> dict[str, str]:
        """A name means whom it meant in the download, whoever has been given it since."""
        spellings = [(name, who) for who in base.by_duellist() for name in self._names.get(who, ())]
        meant: dict[str, set[str]] = {}
        for name, who in spellings:
            meant.setdefault(name_key(name), set()).add(who)
        known = {}
        for written in {row.line.duellist for rows in stamped.parts.values() for row in rows}:
            found = meant.get(name_key(written))
            found = found or {who for name, who in spellings if is_mangled(name, written)}
            if len(found) == 1:
                (known[written],) = found
        return known

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        return {
            one.id: [
                one.name,
                f"{one.name} [{one.slug}]",
                *names_of(one, self._decider.name_book.club),
            ]
            for one in self._decider.name_book.known
        }

    def _heading(self, label: RowLabel, row: DownloadedRow, base: Heading) -> Heading:
        edits: dict[str, Any] = {"name": self._text("name", base.name, label.name or base.name)}
        if "round" in row.cells:
            edits["round"] = self._text("round", base.round, label.round)
        if "date" in row.cells:
            edits["played_on"] = self._day(base.played_on, label, row)
        return replace(base, **edits)

    def _grounds(self, rows: Sequence[DownloadedRow], base: Heading) -> Iterator[Heading]:
        """The heading with each kind, division and arena that some row gives."""
        for fact, read in _GROUNDS.items():
            column = dict.fromkeys(row.cells[fact] for row in rows if fact in row.cells)
            given = [text(cell) for cell in column if not is_missing(cell)]
            if column and not given:
                given = [""]
            for written in given:
                yield replace(base, **{fact: read(self._text(fact, getattr(base, fact), written))})

    def _line(self, line: SheetLine, cells: dict[str, Any], base: SheetLine | None) -> SheetLine:
        if base is None or line == base:
            return line
        given = {fact for fact in FACTS if fact in cells}
        if line.status:
            # It may have been written in the place column.
            given.add("status")
        if "kills" in given and base.kills is None and base.combatants_killed is None:
            given.add("combatants_killed")
        edits = {fact: getattr(line, fact) for fact in given}
        for fact in given.intersection(TEXTS):
            edits[fact] = self._text(fact, getattr(base, fact), edits[fact])
        return replace(base, **edits)

    def _text(self, fact: str, downloaded: str, found: str) -> str:
        """What a spreadsheet, or the hiding of a name, did to a cell is no edit."""
        if found == downloaded or is_mangled(downloaded, found):
            return downloaded
        return self._decider.blanker.restored({fact: found}, {fact: downloaded})[fact]

    def _day(self, downloaded: date | None, label: RowLabel, row: DownloadedRow) -> date | None:
        day = self._sorter.day(label, row.duel)
        if not (day and downloaded and _ALL_DIGITS.fullmatch(label.date)):
            return day
        if not _WHOLE_YEAR.search(label.date) and (day.year - downloaded.year) % 100 == 0:
            day = day.replace(year=downloaded.year) if (day.month, day.day) != (2, 29) else day
        swapped = (day.year, day.day, day.month) == downloaded.timetuple()[:3]
        return downloaded if swapped and not self._dates_are_in_order else day

    @cached_property
    def _dates_are_in_order(self) -> bool:
        """Whether some date like 3/4/36 shows that day and month were read the right way round."""
        for stamped in self._stamped:
            downloaded = self._downloaded(stamped).heading.played_on
            for label, rows in stamped.parts.items():
                telling = downloaded and downloaded.day != downloaded.month
                rewritten = telling and _ALL_DIGITS.fullmatch(label.date)
                if rewritten and self._sorter.day(label, rows[0].duel) == downloaded:
                    return True
        return False


def _own_parts(
    stamped: Stamped, headings: Mapping[RowLabel, Heading], base: Copy, known: Mapping[str, str]
) -> list[RowLabel]:
    """The parts that are still the duel. A copy repeats its entrants, or has none of them."""

    def distance(label: RowLabel) -> tuple[bool, int]:
        rows = stamped.parts[label]
        lines = (replace(row.line, duellist=known.get(row.line.duellist, "")) for row in rows)
        return headings[label] != base.heading, -len(set(lines) & set(base.lines))

    if len(stamped.parts) == 1:
        return list(stamped.parts)
    own: list[RowLabel] = []
    seen: set[str] = set()
    for label in sorted(stamped.parts, key=distance):
        names = (row.line.duellist for row in stamped.parts[label])
        entrants = {known[name] for name in names if name in known}
        if not own or headings[label] == headings[own[0]] or (entrants and not entrants & seen):
            own.append(label)
            seen |= entrants
    return own


def _with_every_edit(base: Heading, headings: Sequence[Heading]) -> Heading:
    """A name, round or date need be changed on only one of a duel's rows."""
    return replace(base, **dict(_edits(base, headings)))


def _edits(base: Heading, headings: Sequence[Heading]) -> Iterator[tuple[str, Any]]:
    for fact in Heading.__struct_fields__:
        values = {getattr(heading, fact) for heading in headings} - {getattr(base, fact)}
        if len(values) > 1:
            field = {"name": "duel", "played_on": "date"}.get(fact, fact)
            either = " and ".join(sorted(f"“{value or ''}”" for value in values))
            raise Refused(f"The rows of “{base.name}” now say both {either}. Keep one.", field)
        if values:
            yield fact, values.pop()
