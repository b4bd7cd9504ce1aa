"""An import from a page or the API runs outside the request, on a worker or under `serve`."""

import logging
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from celery import shared_task
from django.conf import settings
from django.db import DatabaseError, connections, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce, Length
from django.utils import timezone
from msgspec.structs import replace

from duellists.clubs.roles import require
from duellists.models.accounts import Account
from duellists.models.clubs import Duty
from eventlog import child_processes, showing, summaries, tasks
from eventlog.errors import Conflict, NotFound
from eventlog.operations import Caller, Writer, operation
from eventlog.process_locks import turn
from eventlog.progress import Progress
from rules_engine.championship.programmes.presets import RulesFile
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core.errors import Problem, Refused
from rules_engine.core.text import clean_name
from rules_engine.duel.scale import Scale
from tournaments.imports.models import ImportJob, Upload
from tournaments.imports.operations import PreviewOutdated, Source, import_results
from tournaments.imports.planning import DestinationNames, Plan, plan_import, table_after
from tournaments.imports.preview import ImportPreview, ImportReading, Ranked
from tournaments.imports.remembered_columns import interview_for, remember_columns
from tournaments.imports.samples import tabs_as_written
from tournaments.imports.sheets.files import check_size
from tournaments.imports.sheets.questions import Interview, Options
from tournaments.imports.sheets.readers import READERS

logger = logging.getLogger(__name__)

State = ImportJob.State
# A runner that is frozen, or whose machine is cut off, keeps its turn. It loses the job after this.
_PRESUMED_STUCK = timedelta(minutes=2)
# Time for one of beat's sweeps to give a dead runner's job to a worker, before `serve` takes it.
_LEFT_TO_WORKERS = timedelta(seconds=settings.SWEEP_SECONDS + 2)
# About 2,000 rows. A smaller sheet is read before another process would have started.
_BYTES_WORTH_A_PROCESS = 100_000
_KEPT = timedelta(days=7)
_ROWS_OF_THE_TABLE = 12
_CRASHED = "The import failed for a reason of our own, and the site's error log has it."
_MOST_ATTEMPTS = 3
_KEEPS_DYING = (
    "The import was cut off three times, perhaps because the server ran out of memory. "
    "If its results are not in the championship, send the sheet again in smaller parts."
)
# Each holds a database connection. Any further import waits for the sweeper.
_threads = threading.Semaphore(2)


@operation
def upload_sheet(
    writer: Writer,
    *,
    club: str,
    championship: str,
    data: bytes,
    filename: str = "",
    rule: TableRule | None = None,
    options: Options | None = None,
    sheet: str = "results",
    scale: Scale | None = None,
) -> str:
    """Store a sheet, and have it checked. Nothing is imported until it is confirmed."""
    require(writer.caller, Duty.ORGANIZE, club)
    check_size(len(data))
    job = ImportJob.objects.create(
        account=writer.caller.id,
        club=club,
        championship=clean_name(championship, "championship"),
        filename=filename or ImportJob.PASTED,
        rule_json=_json(rule),
        sheet=sheet,
        scale_json=_json(scale),
        options_json=_json(options or Options()),
    )
    Upload.objects.create(job=job, data=data)
    _start(job.id)
    return job.id


@operation
def recheck_import(writer: Writer, *, job: str, options: Options) -> str:
    """Read the same file again, now that the user has settled what was ambiguous."""
    _requeue(writer, job, State.CHECKING, (State.READY, State.REFUSED), options_json=_json(options))
    return job


@operation
def confirm_import(writer: Writer, *, job: str) -> str:
    _requeue(writer, job, State.SAVING, (State.READY,))
    return job


def pasted_cells(caller: Caller, job: str) -> str:
    """To mend and send again. A browser cannot be given a file back."""
    own = Upload.objects.filter(job=job, job__account=caller.id, job__filename=ImportJob.PASTED)
    return "".join(bytes(upload.data).decode(errors="replace") for upload in own)


def _requeue(writer: Writer, id: str, to: str, allowed: tuple[str, ...], **changes: str) -> None:
    job = ImportJob.objects.select_for_update().filter(id=id, account=writer.caller.id).first()
    if job is None:
        raise NotFound("You have no such import.")
    require(writer.caller, Duty.ORGANIZE, job.club)
    if to == State.SAVING and job.state in (State.SAVING, State.DONE):
        return
    if job.state not in allowed:
        raise Conflict(f"That cannot be done to an import that is {job.state}.")
    ImportJob.objects.filter(id=id).update(
        state=to, stage="Waiting to start", percent=0, queued_at=timezone.now(), **changes
    )
    _start(id)


def _start(job: str) -> None:
    def start_import() -> None:
        if settings.REDIS_URL:
            tasks.send(run_import, job)
        elif _threads.acquire(blocking=False):
            threading.Thread(target=_run_in_thread, args=[job], daemon=True).start()

    transaction.on_commit(start_import, robust=True)


def _run_in_thread(job: str) -> None:
    try:
        run_import(job, beside_pages=True)
    finally:
        _threads.release()
        connections.close_all()


@shared_task(name="tournaments.run_import")
def run_import(job: str, *, beside_pages: bool = False) -> None:
    """A runner has the job's turn, which is free again the moment that its process dies.

    In a web process, a large import would take the interpreter from every reader.
    """
    if not (queued := _busy().filter(id=job).only("queued_at").first()):
        return
    with turn(queued.turn_name, once=True) as ours:
        lease = _Lease(job, timezone.now())
        free = (_busy() if ours else _stuck()).filter(id=job, queued_at=queued.queued_at)
        if not free.update(heartbeat=lease.heartbeat, attempts=F("attempts") + 1):
            return
        # A sheet that kills its runner would otherwise do so at every sweep.
        if lease.row.filter(attempts__gt=_MOST_ATTEMPTS).exists():
            lease.end(**_refusal(_KEEPS_DYING))
        elif beside_pages and _is_large(job):
            child_processes.run(_run_leased, lease)
        else:
            _run_leased(lease)


def _is_large(job: str) -> bool:
    uploads = Upload.objects.alias(size=Length("data"))
    return uploads.filter(job=job, size__gte=_BYTES_WORTH_A_PROCESS).exists()


@showing.as_stored()
def _run_leased(lease: "_Lease") -> None:
    job = lease.job
    try:
        outcome = _run(ImportJob.objects.get(id=job), lease.report)
    except _TakenOver:
        return
    except Exception:
        logger.exception("Import %s failed", job)
        outcome = _refusal(_CRASHED)
    if lease.end(**outcome) and outcome["state"] == State.DONE:
        Upload.objects.filter(job=job).delete()


def _refusal(why: str) -> dict[str, Any]:
    return {"state": State.REFUSED, "preview_json": _json(ImportPreview([Problem(why)]))}


class _TakenOver(Exception):
    """This runner stalled for so long that another has the job."""


@dataclass
class _Lease:
    """A runner holds its job for as long as the row's heartbeat is the last one that it wrote."""

    job: str
    heartbeat: datetime

    @property
    def row(self) -> QuerySet[ImportJob]:
        return ImportJob.objects.filter(id=self.job, heartbeat=self.heartbeat)

    def report(self, stage: str, done: int, total: int) -> None:
        percent, now = min(100, 100 * done // total) if total else 0, timezone.now()
        if not self.row.update(stage=stage, percent=percent, heartbeat=now):
            raise _TakenOver
        self.heartbeat = now

    def end(self, **outcome: Any) -> bool:
        """False if the job was no longer this runner's."""
        return bool(self.row.update(heartbeat=None, attempts=0, percent=100, stage="", **outcome))


@shared_task(name="tournaments.sweep_imports")
def sweep_imports() -> None:
    sweep(timedelta())


def sweep(waited: timedelta, *, beside_pages: bool = False) -> None:
    """Run the jobs that nobody is running, and forget old ones."""
    now = timezone.now()
    due = Q(queued_at__lte=now - waited) | Q(heartbeat__lte=now - _LEFT_TO_WORKERS)
    for job in list(_busy().filter(due).values_list("id", flat=True)):
        run_import(job, beside_pages=beside_pages)
    if (old := ImportJob.objects.filter(queued_at__lt=now - _KEPT)).exists():
        old.delete()


def _busy() -> QuerySet[ImportJob]:
    return ImportJob.objects.filter(state__in=ImportJob.BUSY)


def _stuck() -> QuerySet[ImportJob]:
    jobs = _busy().alias(last_heard=Coalesce("heartbeat", "queued_at"))
    return jobs.filter(last_heard__lt=timezone.now() - _PRESUMED_STUCK)


def _run(job: ImportJob, progress: Progress) -> dict[str, Any]:
    """The changes to the job's row."""
    interview = interview_for(job.club, job.options)
    try:
        return _check_or_save(job, interview, progress)
    except Refused as refusal:
        preview = ImportPreview(refusal.problems, reading=_reading(interview))
        return {"state": State.REFUSED, "preview_json": _json(preview)}


def _check_or_save(job: ImportJob, interview: Interview, progress: Progress) -> dict[str, Any]:
    account = Account.objects.get(pk=job.account)
    if not account.is_active:
        raise Refused("The account that uploaded this sheet has been deactivated.")
    caller = Caller(account.pk, account.is_superuser)
    rule: TableRule | None = msgspec.json.decode(job.rule_json, type=RulesFile | None)
    scale: Scale | None = msgspec.json.decode(job.scale_json, type=Scale | None)
    target = DestinationNames(job.club, job.championship, rule, scale)
    data = bytes(Upload.objects.get(job=job).data)
    filename = "" if job.filename == ImportJob.PASTED else job.filename
    sheet = READERS[job.sheet](data, interview, filename, progress)
    if job.state == State.SAVING:
        with suppress(PreviewOutdated):
            confirmed = replace(job.preview, reading=ImportReading())
            source = Source(job.filename, job.id)
            plan = import_results(caller, target, sheet, confirmed, progress, source)
            return _finish(plan, interview, progress)
    plan = plan_import(caller, target, sheet, progress)
    table = [] if sheet.totals else table_after(plan)
    preview = replace(plan.preview, reading=_reading(interview, table))
    outdated = job.state == State.SAVING
    return {"state": State.READY, "preview_json": _json(preview), "outdated": outdated}


def _finish(plan: Plan, interview: Interview, progress: Progress) -> dict[str, Any]:
    progress("Working out the standings", 0, 1)
    # The sheet is in, whatever happens here. Marks that fail are logged and swept up later.
    with suppress(Exception):
        summaries.catch_up(background=False)
    try:
        remember_columns(plan.club, interview, plan.recorded_as)
    except DatabaseError:
        logger.exception("A club's choice of columns was not kept")
    return {"state": State.DONE, "championship": plan.championship.id}


def _reading(interview: Interview, table: Sequence[Ranked] = ()) -> ImportReading:
    questions = list(interview.asked.values())
    top = list(table[:_ROWS_OF_THE_TABLE])
    return ImportReading(questions, tabs_as_written(interview), top, len(table))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
