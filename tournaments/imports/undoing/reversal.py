"""Decides how to take back an import, or its undoing, with no lock held.

Both are one command, so both are taken back alike: each stream is given the events that return it
to how it was before that command.
"""

from collections.abc import Iterator
from typing import Any

import msgspec

from duellists.careers.projection import CHARACTER
from duellists.clubs.projection import CLUB
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone, removed_among
from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.streams import History, StreamKind
from rules_engine.championship.imports import ImportRecorded, ImportState, ImportStep
from rules_engine.championship.programmes.proceedings import ProgrammeSet
from rules_engine.core.errors import Refused
from rules_engine.core.event import CommandSpan
from rules_engine.core.text import and_list, counted
from rules_engine.duel.docket.filed import RulingUndone
from tournaments.duels.dependents import require_no_draw_from, require_unstruck
from tournaments.duels.titles import title
from tournaments.imports.models import PastImport
from tournaments.imports.projection import IMPORT
from tournaments.imports.undoing import duels, leaving, rulings, settings
from tournaments.imports.undoing.footprints import Footprint, footprints_in
from tournaments.removals.dependents import held_back
from tournaments.removals.kinds import REMOVABLE, name_of
from tournaments.removals.restoring import needed_by, restore
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.sponsors.projection import SPONSOR


class Outcome(msgspec.Struct):
    """What an undo takes away or, for a restoring, brings back. Each is by name."""

    duels: list[str] = []
    corrections: list[str] = []
    newcomers: list[str] = []
    # Sentences: one for each other thing that changes, and why each that the import made stays.
    others: list[str] = []
    staying: list[str] = []

    def summary(self) -> str:
        named = {"duel": self.duels, "correction": self.corrections, "newcomer": self.newcomers}
        parts = [counted(len(names), noun) for noun, names in named.items() if names]
        if not parts and self.others:
            return counted(len(self.others), "change")
        return and_list(parts) or "nothing"


class Reversal:
    def __init__(self, record: History[ImportState]) -> None:
        """`record` is the import's stream. Its last step is what is taken back."""
        self.record, self.outcome = record, Outcome()
        self.restores = record.state.undone
        self.recorded, original, latest = _steps(record)
        self._since = latest.last
        self._footprints = footprints_in(latest, but=[record.stream])
        self._made = self._made_in(original, latest)
        id = self.recorded.championship
        own = self._footprints.get(CHAMPIONSHIP.stream(id)) if id else None
        self.championship = own.history if own else store.load(CHAMPIONSHIP, id) if id else None
        self._moving: list[History[Any]] = []

    def _made_in(self, original: CommandSpan, latest: CommandSpan) -> set[str]:
        """What the import made. Whatever an earlier undo had to leave is tried again."""
        if self.restores:
            return set()
        own = self._footprints if latest == original else footprints_in(original)
        made = _left_for(self.recorded.club, original) | {
            name: one for name, one in own.items() if _is_made(one)
        }
        self._footprints = made | self._footprints
        return set(made)

    def decide(self) -> "Reversal":
        if (host := self.championship) and host.state.closed:
            raise Refused(f"{host.state.name} is closed. A ruling must reopen it first.")
        if self.restores:
            self._restore()
        else:
            self._undo()
        self._require_named_present()
        self._name_what_moves()
        return self

    @property
    def histories(self) -> list[History[Any]]:
        """A duel's name is freed before another takes it."""
        changed = (
            footprint.history
            for footprint in self._footprints.values()
            if footprint.history.pending
        )
        moving = set(self._moving)
        return sorted(changed, key=lambda history: (history in moving) == self.restores)

    def outdated_duels(self) -> list[str]:
        """Those whose rows depend on the programme or a strike that is being taken back."""
        host = self.championship
        if not (host and any(isinstance(e, ProgrammeSet | RulingUndone) for e in host.pending)):
            return []
        ids = Duel.objects.filter(championship=host.id).values_list("id", flat=True)
        return sorted(set(ids) - {history.id for history in self.histories})

    def _standing(self, *kinds: StreamKind[Any]) -> list[Footprint[Any]]:
        """Whatever has been removed by hand is left as it is."""
        footprints = (
            footprint for footprint in self._footprints.values() if footprint.history.kind in kinds
        )
        return [one for one in footprints if not getattr(one.history.state, "removed", False)]

    def _undo(self) -> None:
        touched = self._standing(DUEL)
        for footprint in touched:
            duels.require_untouched(footprint, "imported")
        new = [footprint.history for footprint in touched if footprint.history.stream in self._made]
        duels.require_unclaimed([history.id for history in new])
        if self.championship:
            states = [footprint.history.state for footprint in touched]
            require_unstruck(self.championship, states, self._since)
            require_no_draw_from(self.championship, states, self._since)
        others = self._standing(CHAMPIONSHIP, SPONSOR, DUELLIST, CLUB)
        made = [footprint for footprint in others if footprint.history.stream in self._made]
        staying = leaving.taken_up(made)
        if taken := rulings.take_out(self._standing(DUEL, CHAMPIONSHIP)):
            self.outcome.others.append(
                f"The register loses the import's {counted(taken, 'ruling')}."
            )
        self._correct_back(touched, {history.id for history in new})
        self._remove(new, [footprint.history for footprint in made], staying)

    def _remove(
        self, new: list[History[Any]], made: list[History[Any]], staying: dict[str, str]
    ) -> None:
        ids = {history.id for history in new}
        # Whether the championship stays settles its entries, and so which newcomers can go.
        hosts = [one for one in made if one.kind is CHAMPIONSHIP and one.id not in staying]
        staying |= held_back([*new, *hosts], self.histories) if hosts else {}
        self._set_back([CHAMPIONSHIP, CHARACTER], ids, {one.id for one in hosts} - staying.keys())
        wanted = [history for history in made if history.id not in staying]
        staying |= held_back([*new, *wanted], self.histories)
        self._moving = [*new, *(history for history in made if history.id not in staying)]
        self._set_back([DUELLIST, SPONSOR, CLUB], ids, {history.id for history in self._moving})
        for history in self._moving:
            history.add([REMOVABLE[history.kind.name].removed(self.record.id)])
        self.outcome.staying = [staying[history.id] for history in made if history.id in staying]

    def _restore(self) -> None:
        touched = self._standing(DUEL)
        for footprint in (one for one in touched if not one.removed):
            duels.require_untouched(footprint, "undone")
        gone = set(Tombstone.objects.filter(along_with=self.record.id).values_list("id", flat=True))
        taken = (footprint.history for footprint in self._footprints.values() if footprint.removed)
        self._moving = [history for history in taken if history.id in gone]
        restore(self._moving)
        self._correct_back([footprint for footprint in touched if not footprint.removed], set())
        self._set_back([CHAMPIONSHIP, CHARACTER, DUELLIST, SPONSOR, CLUB], set(), but=set())
        if filed := rulings.put_back(self._standing(DUEL, CHAMPIONSHIP)):
            self.outcome.others.append(f"The register regains {counted(filed, 'ruling')}.")

    def _correct_back(self, touched: list[Footprint[Any]], going: set[str]) -> None:
        corrected = []
        for footprint in touched:
            if footprint.history.id not in going and (
                events := [*duels.corrections_back(footprint)]
            ):
                corrected.append(footprint.history.add(events))
        duels.require_room(corrected, going)
        self.outcome.corrections = [title(history.state.heading) for history in corrected]

    def _set_back(self, kinds: list[StreamKind[Any]], going: set[str], but: set[str]) -> None:
        """`going` are the duels that go. The streams in `but` go whole, so need no mending."""
        for footprint in self._standing(*kinds):
            if footprint.history.kind is not CHARACTER and footprint.history.id not in but:
                self.outcome.others += _settings_back(footprint, going)
        totals = self._standing(CHARACTER) if CHARACTER in kinds else []
        for footprint in totals:
            if not settings.totals_back(footprint):
                who = Duellist.objects.filter(id=footprint.history.id).first() or "a duellist"
                raise Refused(f"The opening totals of {who} have been changed since.")
        if totals:
            whose = counted(len(totals), "duellist")
            self.outcome.others.append(f"The opening totals of {whose} go back to what they were.")

    def _require_named_present(self) -> None:
        """An old sheet or entry may name a duellist who has been removed since."""
        moving = set(self._moving)
        staying = (one for one in self.histories if one.kind in (DUEL, CHAMPIONSHIP))
        needed = {id for one in staying if one not in moving for id in needed_by(one)}
        if missing := removed_among(needed - {history.id for history in moving}):
            lacking = Tombstone.objects.get(id=min(missing))
            raise Refused(f"It needs the {lacking.kind} {lacking}, which must be restored first.")

    def _name_what_moves(self) -> None:
        for history in self._moving:
            if history.kind is DUEL:
                self.outcome.duels.append(title(history.state.heading))
            elif history.kind is DUELLIST:
                self.outcome.newcomers.append(name_of(history))
            else:
                verb = "comes back" if self.restores else "goes, since an import made it"
                self.outcome.others.append(f"The {history.kind.name} {name_of(history)} {verb}.")


def _steps(record: History[ImportState]) -> tuple[ImportRecorded, CommandSpan, CommandSpan]:
    """The import, the span of its events, and the span of its latest step."""
    recorded = record.entries[0].event if record.entries else record.pending[0]
    assert isinstance(recorded, ImportRecorded)
    original = recorded.span(record.entries[0].position if record.entries else 0)
    if record.version < 2:
        return recorded, original, original
    last = record.entries[-1]
    assert isinstance(last.event, ImportStep)
    return recorded, original, CommandSpan(last.position - last.event.events, last.position - 1)


def _left_for(club: str, later: CommandSpan) -> dict[str, Footprint[Any]]:
    """What was made by older imports that were undone out of turn. It may have stayed for this."""
    older = PastImport.objects.filter(club=club, began__lt=later.first, undone__gt=later.last)
    records = store.load_many(IMPORT, older.values_list("id", flat=True)).values()
    footprints = (one for record in records for one in footprints_in(_steps(record)[1]).values())
    return {
        one.history.stream: one
        for one in footprints
        if _is_made(one) and one.history.kind is not DUEL
    }


def _is_made(footprint: Footprint[Any]) -> bool:
    return footprint.history.kind.name in REMOVABLE and footprint.brought


def _settings_back(footprint: Footprint[Any], going: set[str]) -> Iterator[str]:
    kind = footprint.history.kind
    if footprint.removed:
        return iter(())
    if kind is CHAMPIONSHIP:
        return settings.championship_back(footprint, going)
    if kind is CLUB:
        return settings.kill_rule_back(footprint, going)
    return (
        settings.spellings_back(footprint)
        if kind is DUELLIST
        else settings.backings_back(footprint)
    )
