"""Duels, in a file or on record, reduced to what says whether two of them are one."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from eventlog.streams import History
from rules_engine.core.text import counted
from rules_engine.duel.deciding.corrections import as_last_filed
from rules_engine.duel.play import Play, common_name
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelState, Heading
from tournaments.imports.sheets.duels import SheetDuel

# Gives one id for a duellist, under whichever name or merged profile.
Who = Callable[[str], str]


@dataclass(eq=False)
class DuelInFile:
    duel: SheetDuel
    who: Who

    @cached_property
    def heading(self) -> Heading:
        return self.duel.heading

    @cached_property
    def entrants(self) -> frozenset[str]:
        return frozenset(map(self.who, self.duel.names))

    @cached_property
    def results(self) -> Hashable:
        if self.duel.plays:
            return _plays(self.duel.plays, self.who)
        return _results(self.duel.lines, self.who)

    def repeats(self, stored: "DuelOnRecord") -> bool:
        return self.results in stored.results

    def finished_like(self, stored: "DuelOnRecord") -> bool:
        """The order is the same, though the tallies may not be."""
        recorded = finishing_order(stored.history.state.lines, stored.who)
        return self.repeats(stored) or finishing_order(self.duel.lines, self.who) == recorded


@dataclass(eq=False)
class DuelOnRecord:
    history: History[DuelState]
    who: Who

    @property
    def heading(self) -> Heading:
        return self.history.state.heading

    @cached_property
    def entrants(self) -> frozenset[str]:
        return frozenset(map(self.who, self.history.state.entrants))

    @cached_property
    def results(self) -> set[Hashable]:
        """As they stand, and as a file last gave them."""
        duel = self.history.state
        found = {_results(duel.lines, self.who)}
        if duel.played:
            found.add(_plays((one.play for one in duel.played.recorded.values()), self.who))
        elif self.history.version > 2:
            filed = as_last_filed([entry.event for entry in self.history.entries])
            found.add(_results(filed.lines, self.who))
        return found


def mostly_shared(these: frozenset[str], those: frozenset[str]) -> bool:
    """Whether at least half of the smaller field is in the other."""
    return 2 * len(these & those) >= min(len(these), len(those))


def finishing_order(lines: Sequence[SheetLine], who: Who = str) -> Hashable:
    """Points give the order only where nobody is placed."""
    if any(line.place for line in lines):
        return frozenset((who(line.duellist), line.place) for line in lines)
    return frozenset((who(line.duellist), line.points) for line in lines)


def some_of(names: Sequence[str]) -> str:
    """The first three, quoted, and how many more there are."""
    shown = ", ".join(f"“{name}”" for name in names[:3])
    return f"{shown} and {counted(len(names) - 3, 'other')}" if len(names) > 3 else shown


def _results(lines: Sequence[SheetLine], who: Who) -> Hashable:
    return frozenset(
        (who(one.duellist), one.place, one.points, one.shots, one.hits, one.kills) for one in lines
    )


def _plays(plays: Iterable[Play], who: Who) -> Hashable:
    return tuple(
        (who(play.duellist), play.target and who(play.target))
        for play in plays
        if common_name(play.kind) != "enter"
    )
