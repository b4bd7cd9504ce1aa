"""An import from a page or the API runs outside the request, on a worker or in a thread."""

import logging
import threading
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

import msgspec
from celery import shared_task
from django.conf import settings
from django.db import connections, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from duellists.accounts.models import Account
from duellists.clubs.roles import Duty, require
from eventlog import summaries, tasks
from eventlog.errors import Conflict, NotFound
from eventlog.operations import Caller, Writer, operation
from rules_engine.errors import Problem, Refused
from rules_engine.programmes.presets import Rules
from rules_engine.scales.scale import Scale
from rules_engine.tables.rule import TableRule
from rules_engine.text import clean_name
from tournaments.imports.models import ImportJob, Upload
from tournaments.imports.operations import PreviewOutdated, import_results
from tournaments.imports.planning import Target, plan_import
from tournaments.imports.preview import Preview
from tournaments.sheets.files import check_size
from tournaments.sheets.questions import Options
from tournaments.sheets.readers import READERS

logger = logging.getLogger(__name__)

State = ImportJob.State
_PRESUMED_DEAD = timedelta(minutes=2)
_KEPT = timedelta(days=7)
_PASTED = "Pasted cells"
_CRASHED = "The import failed for a reason of our own, and the site's error log has it."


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
        filename=filename or _PASTED,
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
    own = Upload.objects.filter(job=job, job__account=caller.id, job__filename=_PASTED)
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
        else:
            threading.Thread(target=_run_in_thread, args=[job], daemon=True).start()

    transaction.on_commit(start_import, robust=True)


def _run_in_thread(job: str) -> None:
    try:
        run_import(job)
    finally:
        connections.close_all()


@shared_task(name="tournaments.run_import")
def run_import(job: str) -> None:
    if not _unclaimed().filter(id=job).update(heartbeat=timezone.now()):
        return
    try:
        outcome = _run(ImportJob.objects.get(id=job))
    except PreviewOutdated as outdated:
        outcome = {"state": State.READY, "preview_json": _json(outdated.preview), "outdated": True}
    except Refused as refusal:
        outcome = _refused(refusal.problems)
    except Exception:
        logger.exception("Import %s failed", job)
        outcome = _refused([Problem(_CRASHED)])
    ImportJob.objects.filter(id=job).update(heartbeat=None, percent=100, stage="", **outcome)
    if outcome["state"] == State.DONE:
        Upload.objects.filter(job=job).delete()


@shared_task(name="tournaments.sweep_imports")
def sweep_imports() -> None:
    sweep(timedelta())


def sweep(waited: timedelta) -> None:
    """Run the jobs that nobody has taken, and forget old ones."""
    now = timezone.now()
    for job in list(_unclaimed().filter(queued_at__lte=now - waited).values_list("id", flat=True)):
        run_import(job)
    if (old := ImportJob.objects.filter(queued_at__lt=now - _KEPT)).exists():
        old.delete()


def _unclaimed() -> QuerySet[ImportJob]:
    idle = Q(heartbeat=None) | Q(heartbeat__lt=timezone.now() - _PRESUMED_DEAD)
    return ImportJob.objects.filter(idle, state__in=ImportJob.BUSY)


def _run(job: ImportJob) -> dict[str, Any]:
    account = Account.objects.get(pk=job.account)
    if not account.is_active:
        raise Refused("The account that uploaded this sheet has been deactivated.")
    caller = Caller(account.pk, account.is_superuser)
    rule: TableRule | None = msgspec.json.decode(job.rule_json, type=Rules | None)
    scale: Scale | None = msgspec.json.decode(job.scale_json, type=Scale | None)
    target, progress = Target(job.club, job.championship, rule, scale), partial(_report, job.id)
    sheet = READERS[job.sheet](bytes(Upload.objects.get(job=job).data), job.options, progress)
    if job.state == State.CHECKING:
        preview = plan_import(caller, target, sheet, progress).preview
        return {"state": State.READY, "preview_json": _json(preview), "outdated": False}
    plan = import_results(caller, target, sheet, job.preview, progress)
    progress("Working out the standings", 0, 1)
    # The sheet is in, whatever happens here. Marks that fail are logged and swept up later.
    with suppress(Exception):
        summaries.catch_up(background=False)
    return {"state": State.DONE, "championship": plan.championship.id}


def _report(job: str, stage: str, done: int, total: int) -> None:
    percent = min(100, 100 * done // total) if total else 0
    ImportJob.objects.filter(id=job).update(stage=stage, percent=percent, heartbeat=timezone.now())


def _refused(problems: list[Problem]) -> dict[str, Any]:
    return {"state": State.REFUSED, "preview_json": _json(Preview(problems=problems))}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
