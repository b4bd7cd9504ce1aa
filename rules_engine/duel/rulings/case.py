"""What a ruling is made on, as its checks see it."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from rules_engine.core.errors import Refused
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.results import ruled_lines
from rules_engine.duel.scoring.events import Scoring
from rules_engine.duel.scoring.story import ScoredPlay
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import DuelState


class Level(StrEnum):
    """What a ruling can be made on. The ruling lives in that thing's stream."""

    DUEL = "duel"
    CHAMPIONSHIP = "championship"
    CLUB = "club"


@dataclass
class Case:
    level: Level
    docket: Docket
    # Those who can be ruled on. In a club, its members and whoever has fought in its duels.
    entrants: Container[str]
    is_closed: bool = False
    # Of those who fought the duel, under the rulings so far. Empty at any other level.
    lines: Mapping[str, SheetLine] = field(default_factory=dict)
    _duel: DuelState | None = None

    @classmethod
    def of_duel(cls, duel: DuelState) -> "Case":
        is_closed = bool(duel.played and duel.played.closed)
        lines = {line.duellist: line for line in ruled_lines(duel) if line.status.fought}
        return cls(Level.DUEL, duel.docket, lines.keys(), is_closed, lines, duel)

    @property
    def duel(self) -> DuelState:
        assert self._duel, "Only a ruling on a duel can ask for it."
        return self._duel

    @property
    def played(self) -> Scoring:
        if self.duel.played is None:
            raise Refused("This duel was recorded as a sheet, so it has no plays.", "kind")
        return self.duel.played

    @cached_property
    def told(self) -> dict[int, ScoredPlay]:
        """Each play that stands, by its entry."""
        return {one.entry: one for one in self.duel.told}
