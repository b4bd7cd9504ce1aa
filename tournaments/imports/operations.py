from django.db import transaction

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from eventlog import counters
from eventlog.errors import Conflict
from eventlog.operations import Caller, Writer, operation
from eventlog.progress import Progress, unwatched
from tournaments.imports.planning import DestinationNames, Plan, plan_import
from tournaments.imports.preview import ImportPreview
from tournaments.imports.sheets.duels import Sheet


class PreviewOutdated(Conflict):
    """The import would now do something other than what its user confirmed."""

    def __init__(self) -> None:
        super().__init__("The record changed after the preview. Check it again.")


def import_results(
    caller: Caller,
    target: DestinationNames,
    sheet: Sheet,
    confirmed: ImportPreview | None = None,
    progress: Progress = unwatched,
) -> Plan:
    """All or nothing. The slow part is done before any lock is taken."""
    plan = plan_import(caller, target, sheet, progress)
    progress("Saving", 0, 1)
    try:
        _carry_out(caller, plan, confirmed)
    except PreviewOutdated:
        raise
    except Conflict:
        # Someone wrote meanwhile. Holding the register, a second plan cannot go out of date.
        with transaction.atomic():
            counters.advance(counters.REGISTER, 0)
            plan = plan_import(caller, target, sheet)
            _carry_out(caller, plan, confirmed)
    progress("Saving", 1, 1)
    return plan


def _carry_out(caller: Caller, plan: Plan, confirmed: ImportPreview | None) -> None:
    if not plan.histories:
        return
    if confirmed and confirmed != plan.preview:
        raise PreviewOutdated
    _append(caller, plan)


@operation
def _append(writer: Writer, plan: Plan) -> str:
    streams = [history.stream for history in plan.histories if history.version]
    writer.lock(*streams, shared=[plan.championship.stream], register=True)
    if not plan.preview.creates_club:
        require(writer.caller, Duty.ORGANIZE, plan.club)
    current = all(map(writer.is_current, [plan.championship, *plan.histories]))
    if writer.register_turn != plan.register + 1 or not current:
        raise Conflict("The record changed while the sheet was being checked.")
    writer.save(*plan.histories)
    return plan.championship.id
