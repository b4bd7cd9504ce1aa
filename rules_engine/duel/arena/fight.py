"""A duel's actions, and the arena that those still standing add up to."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.duel.arena.actions import NextPhase, SetConditions, State
from rules_engine.duel.arena.car_state import BlameState
from rules_engine.duel.arena.events import (
    ActionPending,
    ActionTaken,
    DepthDropped,
    StageSet,
    VehicleFielded,
)
from rules_engine.duel.arena.resolving import resolve
from rules_engine.duel.arena.scene import ArenaHooks
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.dice import Dice, Owed
from rules_engine.duel.play import Play
from rules_engine.duel.scoring.events import Scoring
from rules_engine.duel.scoring.story import SENSELESS
from rules_engine.duel.staging import Staging


class AuditDifference(NamedTuple):
    """How an action would go if it were decided again. `plays` are those that it would lose."""

    entry: int
    why: str
    plays: tuple[int, ...]


@dataclass
class Fight:
    """A hit is void, with its damage, once its play is no longer a hit on the same target."""

    played: Scoring
    scenario_of: Callable[[Staging | None], ArenaHooks]
    # As it is before any vehicle is fielded.
    empty: Arena = field(default_factory=Arena)
    entries: dict[int, VehicleFielded | ActionTaken] = field(default_factory=dict)
    pending: ActionPending | None = None
    dropped: bool = False
    _arena: Arena | None = None
    _doubts: list[AuditDifference] | None = field(default_factory=list)
    _void: frozenset[int] = frozenset()
    # Only the actions between these entries were decided on a history that has since changed.
    _disturbed: tuple[int, int] | None = None

    @property
    def arena(self) -> Arena:
        if self._arena is None:
            self._arena = self.empty.copy()
            for _ in self._replay(self._arena):
                pass
        return self._arena

    @property
    def scenario(self) -> ArenaHooks:
        return self.scenario_of(self.empty.staging)

    @property
    def doubts(self) -> list[AuditDifference]:
        """The actions that stand, though they no longer follow from what came before."""
        return sorted([*self._disturbances(), *self._unrolled()])

    def _disturbances(self) -> list[AuditDifference]:
        if self._doubts is None:
            self._doubts = self._differences(range(*self._disturbed)) if self._disturbed else []
        return self._doubts

    def copy(self, played: Scoring) -> "Fight":
        return replace(
            self,
            played=played,
            empty=self.empty.copy(),
            entries=self.entries.copy(),
            _arena=self.arena.copy(),
            _doubts=self._disturbances(),
        )

    def audit(self) -> list[AuditDifference]:
        """Where the recorded outcomes are not what today's rules give for the same dice."""
        return self._differences(self.entries)

    def standing(self) -> Iterator[tuple[int, ActionTaken]]:
        for entry, event in self.entries.items():
            if isinstance(event, ActionTaken) and entry not in self._void:
                yield entry, event

    def unsettled(self) -> str:
        """Why the duel cannot close yet, if it cannot."""
        if self.pending:
            return "A roll is owed. Make it, or drop the action, before closing the duel."
        if self.arena.damage_due() and not self.dropped:
            return "Damage has yet to land. End the phase before closing the duel."
        return ""

    def is_void(self, entry: int) -> bool:
        return entry in self._void

    def doubted_plays(self) -> dict[int, str]:
        """A play's flag is public, and the reason for it could give a design away."""
        why = f"{SENSELESS} The action that made it would now go differently."
        return {at: why for one in self.doubts for at in one.plays}

    def plays_of(self, entry: int) -> dict[int, Play]:
        return dict(enumerate(getattr(self.entries.get(entry), "plays", ()), entry + 1))

    def evolve(self, entry: int, event: Event) -> None:
        match event:
            case ActionPending():
                self.pending = event if event.action else None
            case StageSet():
                self.empty.set_stage(event.staging, event.things, event.extras)
                self._arena = None
            case DepthDropped():
                self.dropped, self.pending = True, None
            case VehicleFielded() | ActionTaken():
                self.entries[entry], self.pending = event, None
                if self._arena:
                    self._fold(self._arena, event)

    def revise(self, entry: int) -> None:
        """After an undo or a ruling, which has the entry given."""
        void = self.played.undone.intersection(self.entries)
        for at, event in self.entries.items():
            made = self.plays_of(at)
            void.update(
                hit.entry
                for hit in getattr(event, "hits", ())
                if hit.entry in made and self._struck(hit.entry) != made[hit.entry].target
            )
        if changed := void.symmetric_difference(self._void):
            self._void, self._arena, self.pending = frozenset(void), None, None
            if any(at > min(changed) and at not in void for at in self.entries):
                since = min(*changed, self._disturbed[0] if self._disturbed else entry)
                self._disturbed = (since, entry)
        self._doubts = None

    def _struck(self, entry: int) -> str | None:
        """The target of that play as it now stands, if it is a hit."""
        now = self.played.plays.get(entry)
        return now.play.target if now and now.play.kind == "hit" else None

    def _unrolled(self) -> Iterator[AuditDifference]:
        """A ruling can make a hit that has no damage. It is in doubt until some is stated."""
        if not self.played.docket.rulings:
            return
        stated = {e.action.who: at for at, e in self.standing() if isinstance(e.action, State)}
        for entry, _ in self.standing():
            for at, play in self.plays_of(entry).items():
                target = self._struck(at)
                amended = target and (play.kind, play.target) != ("hit", target)
                if target and amended and stated.get(target, 0) < entry:
                    yield AuditDifference(
                        entry, "A ruling made this hit. State its damage by hand.", ()
                    )

    def _replay(self, arena: Arena) -> Iterator[tuple[int, ActionTaken]]:
        """Each standing action is given out before it is folded in."""
        for entry, event in self.entries.items():
            if entry not in self._void:
                if isinstance(event, ActionTaken):
                    yield entry, event
                self._fold(arena, event)

    def _fold(self, arena: Arena, event: VehicleFielded | ActionTaken) -> None:
        if isinstance(event, VehicleFielded):
            arena.field_vehicle(event.duellist, event.vehicle)
        else:
            self._take(arena, event)

    def _take(self, arena: Arena, event: ActionTaken) -> None:
        """It applies no rule, and never refuses. Whatever came of a void hit is left out."""
        for change in event.changes:
            if change.cause not in self._void:
                arena.change(change)
        if isinstance(event.action, SetConditions):
            arena.conditions = event.action
        if isinstance(event.action, NextPhase):
            arena.incoming = []
        arena.incoming += [hit for hit in event.hits if hit.entry not in self._void]
        if event.clock:
            arena.turn, arena.phase = event.clock

    def _differences(self, among: Container[int]) -> list[AuditDifference]:
        arena = self.empty.copy()
        found = (self._again(arena, at, event) for at, event in self._replay(arena) if at in among)
        return [difference for difference in found if difference]

    def _again(self, arena: Arena, entry: int, was: ActionTaken) -> AuditDifference | None:
        answers = (roll.answer for roll in was.rolls if roll.ask.cause not in self._void)
        plays = {at: play for at, play in self.plays_of(entry).items() if at in self.played.plays}
        try:
            now = resolve(arena, self.scenario, was.action, Dice(answers), entry, was.scored)
        except Owed as owed:
            return AuditDifference(entry, f"It would take another roll: {owed.ask.why}.", (*plays,))
        except Refused as refusal:
            stray = refusal.problems[0].field == "rolls"
            why = "It would take other rolls." if stray else f"It would be refused: {refusal}"
            return AuditDifference(entry, why, (*plays,))
        if lost := tuple(at for at, play in plays.items() if play not in now.plays):
            return AuditDifference(entry, "With the same dice, it would not have happened.", lost)
        if now == was:
            return None
        gained = [play for play in now.plays if play not in was.plays]
        if gained or self._outcome(arena, now) != self._outcome(arena, was):
            return AuditDifference(entry, "With the same dice, it would leave other figures.", ())
        return None

    def _outcome(self, arena: Arena, taken: ActionTaken) -> object:
        """What an action leaves. How it got there, and who would be blamed next, are no matter."""
        after = arena.copy()
        self._take(after, taken)
        figures = {
            (piece.who, name): value
            for piece in after.pieces()
            for name, value in piece.figures.items()
            if value and not name.startswith(BlameState.PREFIX)
        }
        return figures, after.incoming, after.turn, after.phase
