"""A duel's actions in sentences, less what the viewer may not see."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from rules_engine.duel.arena.actions import Action, actor_of
from rules_engine.duel.arena.events import ActionTaken, VehicleFielded
from rules_engine.duel.arena.fight import AuditDifference
from rules_engine.duel.arena.outcomes import Note
from rules_engine.duel.arena.registry import kind_of
from rules_engine.duel.arena.words import a_kind
from rules_engine.duel.dice import Roll, Source
from rules_engine.duel.scoring import story
from website.arena import words
from website.arena.answers import Consequence, Logged, Rolled
from website.arena.shown import FightView


class FightLog:
    def __init__(self, view: FightView) -> None:
        self.view, self.fight, self.access = view, view.fight, view.access

    @cached_property
    def known(self) -> list[int]:
        """The entries that this viewer knows of, in order."""
        return list(filter(self._is_known, self.fight.entries))

    @property
    def last_known(self) -> Logged | None:
        latest = islice(filter(self._is_known, reversed(self.fight.entries)), 1)
        return next(iter(self.rows(latest)), None)

    def eventful(self) -> Iterator[int]:
        """Latest first, less the phases that ended with nothing to tell.

        The last is kept, to be undone.
        """
        for entry, event in reversed(self.fight.entries.items()):
            if (entry >= self._last or not self._is_quiet(event)) and self._is_known(entry):
                yield entry

    def rows(self, entries: Iterable[int]) -> list[Logged]:
        doubts = {one.entry: one.why for one in self.fight.doubts if self.access.everything}
        return [self._row(entry, doubts.get(entry, "")) for entry in entries]

    def differences(self, found: Iterable[AuditDifference]) -> list[Logged]:
        whys = {one.entry: one.why for one in found}
        return [self._row(entry, whys[entry]) for entry in sorted(whys) if self._is_known(entry)]

    @cached_property
    def _last(self) -> int:
        return next((at for at in reversed(self.fight.entries) if not self.fight.is_void(at)), 0)

    def _is_known(self, entry: int) -> bool:
        event = self.fight.entries[entry]
        return isinstance(event, VehicleFielded) or self.access.sees_action(event, self.view.rules)

    def _is_quiet(self, event: VehicleFielded | ActionTaken) -> bool:
        if not (isinstance(event, ActionTaken) and event.clock):
            return False
        return not (event.plays or any(map(self.access.sees_note, event.notes)))

    def _is_undoable(self, entry: int, taken: ActionTaken) -> bool:
        if not (self.access.everything and self.view.under_way):
            return False
        return entry == self._last if taken.clock else not self.fight.is_void(entry)

    def _row(self, entry: int, doubt: str) -> Logged:
        event = self.fight.entries[entry]
        if isinstance(event, VehicleFielded):
            return self._fielding(entry, event, doubt)
        view, access, action = self.view, self.access, event.action
        turn, phase = self.fight.clock_before(entry)
        kind = kind_of(action, view.rules)
        return Logged(
            entry=entry,
            turn=turn,
            phase=phase,
            do=kind.tag,
            name=view.names.get(actor_of(action), ""),
            text=view.sentence(action),
            note=getattr(action, "note", "") if access.sees_typed_note(action, view.rules) else "",
            stated=kind.stated or any(roll.answer.source is Source.STATED for roll in event.rolls),
            undone=self.fight.is_void(entry),
            undoable=self._is_undoable(entry, event),
            doubt=doubt,
            rolls=[
                rolled(view, roll) for roll in event.rolls if access.sees_roll(roll, view.arena)
            ],
            notes=[self._note(action, note) for note in event.notes if access.sees_note(note)],
            plays=list(self._plays(entry)),
        )

    def _fielding(self, entry: int, event: VehicleFielded, doubt: str) -> Logged:
        name, (turn, phase) = self.view.names[event.duellist], self.fight.clock_before(entry)
        what = event.vehicle.name if event.duellist in self.access else a_kind(event.vehicle)
        return Logged(
            entry=entry,
            turn=turn,
            phase=phase,
            do="field",
            name=name,
            text=f"{name} fields {what}.",
            note="",
            stated=False,
            undone=self.fight.is_void(entry),
            undoable=False,
            doubt=doubt,
            rolls=[],
            notes=[],
            plays=[],
        )

    def _note(self, action: Action, note: Note) -> Consequence:
        retell = kind_of(action, self.view.rules).retell
        car = self.view.arena.cars.get(note.who)
        return Consequence(
            name=self.view.names[note.who],
            flag=note.flag,
            text=retell(action, note, car) if retell and car else note.text,
            void=self.fight.is_void(note.cause),
        )

    def _plays(self, entry: int) -> Iterator[Consequence]:
        """As they now stand. A shot is told by its note, unless a ruling has changed it."""
        played = self.view.played
        for at, made in self.fight.plays_of(entry).items():
            standing = played.plays.get(at)
            play = standing.play if standing else made
            if not (standing and play == made and play.kind in ("shot", "hit")):
                text = story.sentence(played.scoreboard, play, self.view.names)
                yield Consequence(entry=at, text=text, void=not standing)


def rolled(view: FightView, roll: Roll) -> Rolled:
    return Rolled(
        name=view.names[roll.ask.who],
        why=roll.ask.why,
        total=roll.answer.total,
        dice=list(roll.answer.faces),
        outcome=words.outcome(roll),
        source=roll.answer.source.value,
    )
