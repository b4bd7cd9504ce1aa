"""A duel's actions, and the arena that those still standing add up to."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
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
from rules_engine.duel.dice import Dice, Owed, Roll
from rules_engine.duel.docket.effects import ChangePlay
from rules_engine.duel.play import Play
from rules_engine.duel.scoring.events import Scoring
from rules_engine.duel.scoring.story import SENSELESS
from rules_engine.duel.staging import Staging

# An undo folds again from the last saved arena, so at most this many earlier entries.
ENTRIES_BETWEEN_SAVES = 64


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
    # For each play that an action made, that action's entry.
    made_by: dict[int, int] = field(default_factory=dict)
    # The roll behind each shot or hit, by the play's entry, unless its outcome was stated.
    shots: dict[int, Roll] = field(default_factory=dict)
    # The keys of `entries`, so that they can be bisected.
    _order: list[int] = field(default_factory=list)
    # The target that each hit had when it was made, by the play's entry.
    _targets: dict[int, str] = field(default_factory=dict)
    _void: frozenset[int] = frozenset()
    # The plays that actions made, and that have since been undone or voided.
    _lost: frozenset[int] = frozenset()
    _arena: Arena | None = None
    # The arena as it stood before each `ENTRIES_BETWEEN_SAVES` entries. These are never changed.
    _saved: tuple[Arena, ...] = ()
    # Only the actions between these entries were decided on a history that has since changed.
    _disturbed: tuple[int, int] | None = None
    # What was found among those, which have been decided again up to this entry.
    _doubts: tuple[AuditDifference, ...] = ()
    _audited_to: int = 0

    @property
    def arena(self) -> Arena:
        if self._arena is None:
            arena, start = self._last_saved(self._saved)
            for index in range(start, len(self._order)):
                self._advance(arena, index)
            self._arena = arena
        return self._arena

    @property
    def scenario(self) -> ArenaHooks:
        return self.scenario_of(self.empty.staging)

    @property
    def doubts(self) -> list[AuditDifference]:
        """The actions that stand, though they no longer follow from what came before."""
        self._audit_disturbed()
        return sorted([*self._doubts, *self._unrolled()])

    def copy(self, played: Scoring) -> "Fight":
        arena = self.arena.copy()
        self._audit_disturbed()
        return replace(
            self,
            played=played,
            empty=self.empty.copy(),
            entries=self.entries.copy(),
            made_by=self.made_by.copy(),
            shots=self.shots.copy(),
            _order=self._order.copy(),
            _targets=self._targets.copy(),
            _arena=arena,
        )

    def audit(self) -> list[AuditDifference]:
        """Where the recorded outcomes are not what today's rules give for the same dice."""
        return self._differences(range(len(self._order)))

    def standing(self, after: int = 0) -> Iterator[tuple[int, ActionTaken]]:
        for entry in self._order[bisect_right(self._order, after) :]:
            if taken := self._standing_at(entry):
                yield entry, taken

    def clock_before(self, entry: int) -> tuple[int, int]:
        """The turn and phase in which an entry was made."""
        for index in reversed(range(bisect_left(self._order, entry))):
            if (taken := self._standing_at(self._order[index])) and taken.clock:
                return taken.clock
        return 1, 1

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
                self._arena, self._saved = None, ()
            case DepthDropped():
                self.dropped, self.pending = True, None
            case VehicleFielded() | ActionTaken():
                self.entries[entry], self.pending = event, None
                self._order.append(entry)
                if isinstance(event, ActionTaken) and event.plays:
                    self._note_plays(entry, event)
                if self._arena:
                    self._advance(self._arena, len(self._order) - 1)

    def revise(self, entry: int) -> None:
        """After an undo or a ruling, which has the entry given."""
        void = {at for at in self.played.undone if at in self.entries}
        void.update(at for at, target in self._targets.items() if self._struck(at) != target)
        lost = frozenset(self.made_by.keys() - self.played.plays.keys())
        changed = void ^ self._void
        if touched := changed | (lost ^ self._lost):
            self._void, self._lost = frozenset(void), lost
            self._wind_back(self.made_by.get(min(touched), min(touched)))
        if changed:
            self.pending = None
            later = self._order[bisect_right(self._order, min(changed)) :]
            if not void.issuperset(later):
                since = min(*changed, self._disturbed[0] if self._disturbed else entry)
                self._disturbed = (since, entry)

    def _note_plays(self, entry: int, taken: ActionTaken) -> None:
        made = self.plays_of(entry)
        self.made_by.update(dict.fromkeys(made, entry))
        self._targets.update({h.entry: made[h.entry].target for h in taken.hits if h.entry in made})
        rolls = [roll for roll in taken.rolls if roll.ask.kind == "to hit"]
        for who in dict.fromkeys(roll.ask.who for roll in rolls):
            shots = (
                at
                for at, play in made.items()
                if play.duellist == who and play.kind in ("shot", "hit")
            )
            # Each roll made one play, in order. An action that cannot miss has no rolls at all.
            theirs = zip(shots, (roll for roll in rolls if roll.ask.who == who), strict=False)
            self.shots.update((at, roll) for at, roll in theirs if roll.thrown)

    def _wind_back(self, action: int) -> None:
        """Nothing that was worked out before this action depends on it, or on its plays."""
        self._arena = None
        self._saved = self._saved[: bisect_left(self._order, action) // ENTRIES_BETWEEN_SAVES + 1]
        self._doubts = tuple(one for one in self._doubts if one.entry < action)
        self._audited_to = min(self._audited_to, action)

    def _audit_disturbed(self) -> None:
        if self._disturbed and self._audited_to < self._disturbed[1]:
            since, until = self._disturbed
            first = bisect_left(self._order, max(since, self._audited_to))
            self._doubts += (*self._differences(range(first, bisect_left(self._order, until))),)
            self._audited_to = until

    def _standing_at(self, entry: int) -> ActionTaken | None:
        event = self.entries[entry]
        return event if isinstance(event, ActionTaken) and entry not in self._void else None

    def _struck(self, entry: int) -> str | None:
        """The target of that play as it now stands, if it is a hit."""
        now = self.played.plays.get(entry)
        return now.play.target if now and now.play.kind == "hit" else None

    def _unrolled(self) -> Iterator[AuditDifference]:
        """A ruling can make a hit that has no damage. It is in doubt until some is stated."""
        ruled_on = {one.entry for one in self.played.docket.effects(ChangePlay)}
        for at in ruled_on.intersection(self.made_by):
            entry, target = self.made_by[at], self._struck(at)
            play = self.plays_of(entry)[at]
            if not target or entry in self._void or (play.kind, play.target) == ("hit", target):
                continue
            since = (taken.action for _, taken in self.standing(after=entry - 1))
            if not any(isinstance(action, State) and action.who == target for action in since):
                yield AuditDifference(
                    entry, "A ruling made this hit. State its damage by hand.", ()
                )

    def _last_saved(self, saved: tuple[Arena, ...]) -> tuple[Arena, int]:
        """A copy, and the index in `_order` of the first entry that it lacks."""
        if not saved:
            return self.empty.copy(), 0
        return saved[-1].copy(), (len(saved) - 1) * ENTRIES_BETWEEN_SAVES

    def _advance(self, arena: Arena, index: int) -> None:
        """Fold in the entry at this index in `_order`. The arena has every earlier one."""
        if index == len(self._saved) * ENTRIES_BETWEEN_SAVES:
            self._saved += (arena.copy(),)
        if (entry := self._order[index]) in self._void:
            return
        if isinstance(event := self.entries[entry], VehicleFielded):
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

    def _differences(self, indexes: range) -> list[AuditDifference]:
        if not indexes:
            return []
        arena, start = self._last_saved(self._saved[: indexes.start // ENTRIES_BETWEEN_SAVES + 1])
        found = []
        for index in range(start, indexes.stop):
            entry = self._order[index]
            if index in indexes and (taken := self._standing_at(entry)):
                found.append(self._again(arena, entry, taken))
            self._advance(arena, index)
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
