"""One command of a club's: its sentence, and how it is undone."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from itertools import count, groupby
from operator import attrgetter
from typing import Any

from django.urls import reverse
from django.utils.text import capfirst

from duellists.output.lazy_list import LazyList
from eventlog.errors import NotFound
from eventlog.models import StoredEvent
from rules_engine.core.event import CommandSpan
from rules_engine.core.removal import Removed
from tournaments.changes.club_log import ClubLog, Logged
from tournaments.changes.steps import Command, Reading, Step
from tournaments.changes.undos import Lineage
from tournaments.changes.words.record import Instead, Undo, Words, at_desk, listed
from tournaments.changes.words.registry import WORDS
from tournaments.removals.kinds import REMOVABLE

CHANGED_SINCE = Instead("It has been changed since.")
UNDONE = Instead("Undone.")
REDONE = Instead("Undone, and then done again.")
_MOST_TOLD = 3
# Each is an operation of its own, and on SQLite a play waits for them all.
_MOST_UNDONE = 100


class Change:
    def __init__(self, log: ClubLog, reading: Reading, events: Sequence[Logged]) -> None:
        self._log, self._reading, self.id = log, reading, events[0].position
        self.lineage = Lineage.of(events[0].command)
        self._command = Command({one.stream for one in events}, events[-1].position)
        heaviest = max(WORDS[one.type].weight for one in events)
        self._leading = [one for one in events if WORDS[one.type].weight == heaviest]
        self.words = WORDS[self._leading[0].type]
        if self.words.stands_for_all:
            del self._leading[1:]

    @property
    def who(self) -> str:
        return self._reading.names.account(self._stored.actor)

    @property
    def recorded_at(self) -> datetime:
        return datetime.fromisoformat(self._stored.recorded_at)

    @cached_property
    def sentence(self) -> str:
        if self.lineage.undos and (span := self._log.spans.get(self.lineage.original)):
            [original] = _changes(self._log, self._reading, [span])
            verb = "undid" if self.lineage.undos % 2 else "redid"
            return f"{capfirst(self.who)} {verb} “{original.sentence.removesuffix('.')}”."
        return f"{capfirst(self.who)} {listed(self._phrases())}."

    def _phrases(self) -> list[str]:
        phrases, untold = [], 0
        for type, run in groupby(self._leading, attrgetter("type")):
            words, events = WORDS[type], list(run)
            if words.says_of_many and len(events) > 1:
                phrases.append(words.says_of_many(self._step(events[0]), len(events)))
                continue
            told = events[: max(_MOST_TOLD - len(phrases), 0)]
            phrases += [words.says(self._step(one)) for one in told]
            untold += len(events) - len(told)
        if untold:
            phrases.append(f"made {untold:,} more {'changes' if untold > 1 else 'change'}")
        return phrases

    @property
    def about(self) -> Any:
        """The row of what it changed, if that has a page."""
        step = self._step(self._leading[0])
        return step.row if step.kind in REMOVABLE else None

    @property
    def streams(self) -> set[str]:
        return {one.stream for one in self._leading}

    @cached_property
    def undoing(self) -> list[Undo] | Instead:
        """Last things first. It is the operations that know whether they can still be done."""
        if times := self._undos_since():
            return UNDONE if times % 2 else REDONE
        if len(self._leading) > _MOST_UNDONE:
            return Instead("That is too much to undo at once.")
        undos = []
        for one in reversed(self._leading):
            found = _undo(WORDS[one.type], self._step(one))
            if isinstance(found, Instead):
                return found
            undos.append(found)
        return undos

    @property
    def instead(self) -> Instead | None:
        return self.undoing if isinstance(self.undoing, Instead) else None

    @property
    def confirming_page(self) -> str:
        """Empty unless its undoing has a page of its own."""
        route = self.words.confirmed_at
        return reverse(route, args=[self.first_step.id]) if route else ""

    @property
    def first_step(self) -> Step[Any]:
        return self._step(self._leading[0])

    @cached_property
    def _stored(self) -> StoredEvent:
        return StoredEvent.objects.only("actor", "recorded_at").get(position=self.id)

    def _undos_since(self) -> int:
        """Its undo, the undo of that, and so on. Only the last of them can be undone."""
        if self.words.undone_by:
            return self.first_step.later_changes(*self.words.undone_by).total()
        return next(n for n in count() if self.lineage.later(n + 1) not in self._log.spans)

    def _step(self, logged: Logged) -> Step[Any]:
        return self._reading.step(logged.stream, logged.position, self._command)


def _undo(words: Words[Any], step: Step[Any]) -> Undo | Instead:
    if not words.undo:
        return Instead("")
    if step.kind in REMOVABLE and not (step.row or isinstance(step.event, Removed)):
        return Instead(f"The {step.kind} has since been removed.")
    found = words.undo(step)
    if words.has_changed(step) and (words.rivals or not isinstance(found, Instead)):
        return CHANGED_SINCE
    if not isinstance(found, Instead) and _was_restored(step):
        return CHANGED_SINCE
    if isinstance(found, Instead) or words.allowed_when_closed or not _is_frozen(step):
        return found
    return at_desk("The championship is closed, so only a ruling can change this.", step.row)


def _was_restored(step: Step[Any]) -> bool:
    """Of the step that made a thing: to remove that now would take back someone's restoring."""
    kind = REMOVABLE.get(step.kind)
    return bool(kind and step.begins_stream and step.is_overtaken(kind.removed, kind.restored))


def _is_frozen(step: Step[Any]) -> bool:
    if step.kind == "duel" and step.row and step.row.championship_id:
        return bool(step.names.row("championship", step.row.championship_id).closed)
    return step.kind == "championship" and bool(step.row and step.row.closed)


def changes_of(club: str) -> LazyList[Change]:
    """Newest first."""
    log, reading = ClubLog(club), Reading(club)
    spans = log.commands()
    return LazyList(len(spans), lambda start, stop: _changes(log, reading, spans[start:stop]))


def change_of(club: str, id: int) -> Change:
    log = ClubLog(club)
    if not (spans := [span for span in log.commands() if span.first == id]):
        raise NotFound("The club has no such change.")
    return _changes(log, Reading(club), spans)[0]


def _changes(log: ClubLog, reading: Reading, spans: Sequence[CommandSpan]) -> list[Change]:
    events = log.between(spans[-1].first, spans[0].last) if spans else []
    commands = [list(own) for _, own in groupby(events, attrgetter("command"))]
    return [Change(log, reading, own) for own in reversed(commands)]
