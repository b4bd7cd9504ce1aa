"""Brings a file's changes into a duel, cell by cell, and keeps what was corrected meanwhile."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules_engine.core.event import Event
from rules_engine.duel.results import mobility_kills
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import (
    DuelOpened,
    DuelState,
    Heading,
    HeadingCorrected,
    SheetCorrected,
    SheetRecorded,
    evolve,
)

Part = TypeVar("Part", Heading, SheetLine)


class Copy(NamedTuple):
    """A duel's heading and sheet, as one file or one moment has them."""

    heading: Heading
    lines: tuple[SheetLine, ...]

    @classmethod
    def of(cls, duel: DuelState) -> "Copy":
        """As a download gives it, which is with any mobility kills that its plays show."""
        lines = duel.lines
        if stopped := mobility_kills(duel):
            lines = tuple(replace(line, mobility_kills=stopped[line.duellist]) for line in lines)
        return cls(duel.heading, lines)

    def by_duellist(self) -> dict[str, SheetLine]:
        return {line.duellist: line for line in self.lines}


@dataclass
class Merge:
    """`bases` are what the file may say without meaning any change. It began as the first.

    A clash is a fact that the file and the site have each changed, differently.
    """

    bases: Sequence[Copy]
    filed: Copy
    stored: Copy
    file_wins: bool = True
    clashes: set[str] = field(default_factory=set)

    def result(self) -> Copy:
        bases = [base.heading for base in self.bases]
        heading = self._cells(bases, self.filed.heading, self.stored.heading)
        if any(self.filed.lines == base.lines for base in self.bases):
            return Copy(heading, self.stored.lines)
        return Copy(heading, self._whole(self._lines()))

    def _lines(self) -> dict[str, SheetLine]:
        bases = [base.by_duellist() for base in self.bases]
        filed, stored = self.filed.by_duellist(), self.stored.by_duellist()
        merged = {
            who: self._line([base.get(who) for base in bases], filed.get(who), stored.get(who))
            for who in filed | stored
        }
        return {who: line for who, line in merged.items() if line}

    def _line(
        self, bases: list[SheetLine | None], filed: SheetLine | None, stored: SheetLine | None
    ) -> SheetLine | None:
        if filed == stored or filed in bases:
            return stored
        if stored == bases[0]:
            return filed
        if filed and stored:
            return self._cells([base for base in bases if base], filed, stored)
        self.clashes.add("duellist")
        return filed if self.file_wins else stored

    def _cells(self, bases: list[Part], filed: Part, stored: Part) -> Part:
        changes = {}
        for fact in filed.__struct_fields__:
            given, now = getattr(filed, fact), getattr(stored, fact)
            earlier = [getattr(base, fact) for base in bases]
            if given == now or given in earlier:
                continue
            clash = earlier[:1] != [now]
            if clash:
                self.clashes.add(fact)
            if self.file_wins or not clash:
                changes[fact] = given
        return replace(stored, **changes)

    def _whole(self, lines: dict[str, SheetLine]) -> tuple[SheetLine, ...]:
        """Half of one finishing order and half of another is neither, so a clash takes it all."""
        winner = (self.filed if self.file_wins else self.stored).by_duellist()
        if self._makes_a_tie(lines):
            self.clashes.add("place")
        if self.clashes & {"duellist", "place"}:
            placed = {
                who: replace(lines.get(who, line), place=line.place) for who, line in winner.items()
            }
            everyone = lines | placed
            both_fit = "duellist" not in self.clashes and not self._makes_a_tie(everyone)
            lines = everyone if both_fit else placed
        return tuple(lines.values())

    def _makes_a_tie(self, lines: dict[str, SheetLine]) -> bool:
        """One that neither the file nor the site has."""
        return bool(_ties(lines.values()) - _ties(self.filed.lines) - _ties(self.stored.lines))


def _ties(lines: Iterable[SheetLine]) -> set[int]:
    places = Counter(line.place for line in lines)
    return {place for place, sharing in places.items() if place and sharing > 1}


def as_it_was(events: Iterable[Event]) -> Copy:
    duel = DuelState()
    for event in events:
        evolve(duel, event)
    return Copy.of(duel)


def undone_corrections(events: Sequence[Event]) -> set[int]:
    """The indexes of the corrections by imports that were undone, and of what undid them."""
    undone: set[int] = set()
    standing: dict[type[Event], list[int]] = {HeadingCorrected: [], SheetCorrected: []}
    for at, event in enumerate(events):
        if not (isinstance(event, HeadingCorrected | SheetCorrected) and event.by_import):
            continue
        if not event.undoes:
            standing[type(event)].append(at)
        elif standing[type(event)]:
            undone.update((standing[type(event)].pop(), at))
    return undone


def as_imported(start: Copy, later: Iterable[Event], downloaded: int | None = None) -> Copy:
    """`start` with what later imports changed, and with nothing that was corrected by hand.

    Given the version that was `downloaded`, only the imports of that download count.
    """
    imported = stored = start
    undone = undone_corrections(later := list(later))
    for event in (one for at, one in enumerate(later) if at not in undone):
        if isinstance(event, HeadingCorrected):
            corrected = stored._replace(heading=event.heading)
        elif isinstance(event, SheetCorrected):
            corrected = stored._replace(lines=event.lines)
        else:
            continue
        if event.by_import and downloaded in (None, event.downloaded):
            imported = Merge([stored], corrected, imported).result()
        stored = corrected
    return imported


def as_last_filed(events: Sequence[Event]) -> Copy:
    """A duel as first recorded or last imported. One that was played has no lines here."""
    first = (event for event in events[:2] if isinstance(event, DuelOpened | SheetRecorded))
    return as_imported(as_it_was(first), events)
