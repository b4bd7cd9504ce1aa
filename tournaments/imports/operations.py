from typing import NamedTuple

from django.db import transaction

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from eventlog import counters, store
from eventlog.errors import Conflict
from eventlog.operations import Caller, Writer, operation
from eventlog.progress import Progress, unwatched
from eventlog.streams import History
from rules_engine.championship.imports import ImportRecorded, ImportState
from rules_engine.core import limits
from tournaments.imports.planning import DestinationNames, Plan, plan_import
from tournaments.imports.preview import ImportPreview
from tournaments.imports.projection import IMPORT
from tournaments.imports.sheets.duels import Sheet


class PreviewOutdated(Conflict):
    """The import would now do something other than what its user confirmed."""

    def __init__(self) -> None:
        super().__init__("The record changed after the preview. Check it again.")


class Source(NamedTuple):
    """Where a sheet came from. An upload's import takes the id of its job."""

    filename: str = ""
    job: str = ""


UNNAMED = Source()


def import_results(
    caller: Caller,
    target: DestinationNames,
    sheet: Sheet,
    confirmed: ImportPreview | None = None,
    progress: Progress = unwatched,
    source: Source = UNNAMED,
) -> Plan:
    """All or nothing. The slow part is done before any lock is taken."""
    plan = plan_import(caller, target, sheet, progress)
    progress("Saving", 0, 1)
    try:
        _carry_out(caller, plan, confirmed, source)
    except PreviewOutdated:
        raise
    except Conflict:
        # Someone wrote meanwhile. Holding the register, a second plan cannot go out of date.
        with transaction.atomic():
            counters.advance(counters.REGISTER, 0)
            plan = plan_import(caller, target, sheet)
            _carry_out(caller, plan, confirmed, source)
    progress("Saving", 1, 1)
    return plan


def _carry_out(caller: Caller, plan: Plan, confirmed: ImportPreview | None, source: Source) -> None:
    if not plan.histories:
        return
    if confirmed and confirmed != plan.preview:
        raise PreviewOutdated
    plan.recorded_as = _append(caller, plan, source)


@operation
def _append(writer: Writer, plan: Plan, source: Source) -> str:
    streams = [history.stream for history in plan.histories if history.version]
    writer.lock(*streams, shared=[plan.championship.stream], register=True)
    if not plan.preview.creates_club:
        require(writer.caller, Duty.ORGANIZE, plan.club)
    current = all(map(writer.is_current, [plan.championship, *plan.histories]))
    if writer.register_turn != plan.register + 1 or not current:
        raise Conflict("The record changed while the sheet was being checked.")
    record = _record_of(plan, source)
    writer.save(*plan.histories, record)
    return record.id


def _record_of(plan: Plan, source: Source) -> History[ImportState]:
    record, championship, preview = IMPORT.new(), plan.championship, plan.preview
    # A job whose runner died after saving may be confirmed again.
    if source.job and not store.version(IMPORT, source.job):
        record.id = source.job
    exists = championship.version or championship in plan.histories
    recorded = ImportRecorded(
        events=sum(len(history.pending) for history in dict.fromkeys(plan.histories)),
        club=plan.club,
        into=championship.state.name,
        championship=championship.id if exists else None,
        filename="".join(filter(str.isprintable, source.filename))[: limits.NAME_LENGTH],
        added=preview.new_duels,
        corrected=preview.corrected_duels,
        totals=preview.opened_totals,
    )
    return record.add([recorded])
