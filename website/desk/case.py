"""What a referee is ruling on."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from eventlog.streams import History
from rules_engine.duel.scoring.events import Scoring
from rules_engine.duel.scoring.timeline import PlaySlot
from tournaments.duels.scoring.removals import RemovingPlay, removals_in
from tournaments.results.models.rulings import Ruling
from tournaments.rulings.hearing import Scope


@dataclass
class Case:
    # A duel, a championship, a club or a ruling, and perhaps one play of the duel.
    row: Any
    slot: PlaySlot | None = None

    @cached_property
    def scope(self) -> Scope:
        return Scope.of(self.row.scope if isinstance(self.row, Ruling) else self.row)

    @cached_property
    def history(self) -> History[Any]:
        return self.scope.load()

    @property
    def played(self) -> Scoring | None:
        return getattr(self.history.state, "played", None)

    @cached_property
    def in_doubt(self) -> set[int]:
        return {one.entry for one in self.history.state.told if one.doubt} if self.played else set()

    @cached_property
    def removals(self) -> dict[int, RemovingPlay]:
        found = removals_in(self.row, self.played) if self.played else ()
        return {one.entry: one for one in found}

    @cached_property
    def people(self) -> list[tuple[str, str]]:
        """Choices for a form. Namesakes are told apart by slug."""
        found = list(self.scope.duellists())
        named = Counter(duellist.name for duellist in found)
        return [(d.id, d.name if named[d.name] == 1 else f"{d.name} [{d.slug}]") for d in found]
