"""Each is all or nothing. The slow part is done before any lock is taken."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import astuple

from duellists.roster.blanked_refusals import refusals_blanked
from duellists.roster.hiding import NameBlanker
from eventlog import counters, lanes, showing, store, visibility
from eventlog.database import snapshot
from eventlog.errors import Conflict
from eventlog.operations import Caller, Writer, operation
from eventlog.streams import History
from rules_engine.championship.imports import ImportRestored, ImportUndone
from rules_engine.core.errors import Refused
from tournaments.imports.projection import IMPORT
from tournaments.imports.undoing.earlier import earlier_import
from tournaments.imports.undoing.finding import import_for
from tournaments.imports.undoing.reversal import Outcome, Reversal
from tournaments.results.projections.duels import DUEL


@dataclass
class _Planned:
    """With nothing in its repr, a retry is the same request."""

    reversal: Reversal | None = field(default=None, repr=False)
    register: int = field(default=0, repr=False)
    carried_out: bool = field(default=False, repr=False)


def foresee(caller: Caller, id: str) -> Outcome:
    """What undoing the import would do or, if it is undone, restoring it. It may be refused."""
    lanes.take(lanes.Lane.OFFICIALS)
    with showing.as_stored(), visibility.unlimited(), snapshot():
        row = import_for(caller, id)
        with refusals_blanked(row.club):
            return _shown(_decided(caller, id, bool(row.undone)))


def undo_import(caller: Caller, *, id: str) -> Outcome | None:
    """None for a retry of a command that has been carried out."""
    return _take_back(caller, id, restores=False)


def restore_import(caller: Caller, *, id: str) -> Outcome | None:
    """None for a retry of a command that has been carried out."""
    return _take_back(caller, id, restores=True)


def _take_back(caller: Caller, id: str, restores: bool) -> Outcome | None:
    lanes.take(lanes.Lane.OFFICIALS, writes=True)
    planned = _Planned()
    # A refusal is left to the operation, which knows a retry from a new request.
    with suppress(Refused), showing.as_stored(), visibility.unlimited(), snapshot():
        planned = _Planned(_decided(caller, id, restores), counters.read(counters.REGISTER))
    _carry_out(caller, id, restores, planned)
    return _shown(planned.reversal) if planned.reversal and planned.carried_out else None


@operation
def _carry_out(writer: Writer, id: str, restores: bool, planned: _Planned) -> str:
    writer.hold_register()
    row = import_for(writer.caller, id)
    if not (planned.reversal and planned.register == counters.read(counters.REGISTER)):
        with refusals_blanked(row.club):
            planned.reversal = _decided(writer.caller, id, restores)
    reversal = planned.reversal
    histories = [*reversal.histories, reversal.record]
    hosts = [reversal.championship] if reversal.championship else []
    writer.lock(
        *(history.stream for history in histories),
        shared=(host.stream for host in hosts),
        register=True,
    )
    if not all(map(writer.is_current, [*histories, *hosts])):
        raise Conflict("The record changed meanwhile, so nothing was done. Try again.")
    step = ImportRestored if restores else ImportUndone
    reversal.record.add([step(events=sum(len(history.pending) for history in histories))])
    writer.reproject(store.load_many(DUEL, reversal.outdated_duels()).values())
    writer.save(*histories)
    writer.renamed()
    planned.carried_out = True
    return id


def _decided(caller: Caller, id: str, restores: bool) -> Reversal:
    if bool(import_for(caller, id).undone) != restores:
        raise Refused(f"That import {'has not been' if restores else 'is already'} undone.")
    record: History[Any] = store.load_or_begin(IMPORT, [id])[0]
    if not record.version:
        record.add(filter(None, [earlier_import(id)]))
    return Reversal(record).decide()


def _shown(reversal: Reversal) -> Outcome:
    blanker = NameBlanker.in_club(reversal.recorded.club)
    return Outcome(*([*map(blanker, texts)] for texts in astuple(reversal.outcome)))
