"""What a referee has open at the desk, and the rulings that are offered on it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from duellists.models.aliases import one_profile_each
from eventlog.streams import History
from rules_engine.championship.rulings import case_of
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.rulings.kinds import kinds_at
from rules_engine.duel.rulings.on_plays import OnPlay
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.rulings.ruling import Button, Ruling
from rules_engine.duel.scoring.events import Scoring
from rules_engine.duel.scoring.timeline import PlaySlot
from tournaments.results.models.rulings import Ruling as RulingRow
from tournaments.rulings.hearing import Scope


def on_desk(level: Level) -> list[type[Ruling]]:
    """In the order of their buttons. An overturn is made from the page of the ruling instead."""
    kinds = (kind for kind in kinds_at(level) if kind is not Overturned)
    return sorted(kinds, key=lambda kind: (issubclass(kind, OnPlay), kind.BUTTON.position))


@dataclass
class DeskCase:
    # A duel, a championship, a club or a ruling, and perhaps one play of the duel.
    row: Any
    slot: PlaySlot | None = None

    @cached_property
    def scope(self) -> Scope:
        return Scope.of(self.row.scope if isinstance(self.row, RulingRow) else self.row)

    @cached_property
    def history(self) -> History[Any]:
        return self.scope.load()

    @property
    def played(self) -> Scoring | None:
        return self.history.state.played if self.scope.level is Level.DUEL else None

    @cached_property
    def people(self) -> list[tuple[str, str]]:
        """Choices for a form. Namesakes are told apart by slug."""
        found = one_profile_each(self.scope.duellists())
        named = Counter(duellist.name for duellist in found)
        return [(d.id, d.name if named[d.name] == 1 else f"{d.name} [{d.slug}]") for d in found]

    def buttons(self) -> list[Button]:
        """For the rulings on the whole of it."""
        case, level = self._case, self.scope.level
        kinds = [kind for kind in on_desk(level) if not issubclass(kind, OnPlay)]
        return [kind.button(level) for kind in kinds if kind.is_offered(case)]

    def buttons_on(self, slot: PlaySlot) -> list[Button]:
        return [
            kind.button(Level.DUEL)
            for kind in self._on_plays
            if (kind.ALLOWED_ON_VOID_PLAY or not slot.void) and kind.is_offered_on(self._case, slot)
        ]

    @cached_property
    def _on_plays(self) -> list[type[OnPlay]]:
        return [kind for kind in on_desk(Level.DUEL) if issubclass(kind, OnPlay)]

    @cached_property
    def _case(self) -> Case:
        state = self.history.state
        if self.scope.level is Level.DUEL:
            return Case.of_duel(state)
        entrants = self.scope.duellists().values_list("id", flat=True)
        if self.scope.level is Level.CHAMPIONSHIP:
            return case_of(state, entrants)
        return Case(Level.CLUB, state.docket, entrants)
