"""When the site backs itself up, and what it says if it cannot."""

import logging
import sys
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.apps.registry import Apps
from django.core.management import CommandError
from django.utils import timezone

from eventlog import child_processes, counters
from eventlog.archive import DamagedLog
from eventlog.backups import folder
from eventlog.backups.folder import Backup, Reason
from eventlog.backups.zips import is_current, site_is_empty
from eventlog.outages import outage
from eventlog.running import require_stopped
from rules_engine.core.declaring import as_answer
from rules_engine.core.errors import Refused

logger = logging.getLogger(__name__)

CHECK_SECONDS = 600
# The day's backup is made afresh this often, or a club's one evening would wait a week for its own.
_REFRESH = timedelta(hours=1)


@as_answer()
@dataclass(frozen=True)
class Failure:
    at: datetime
    cause: str


# Not on the disk, which may be the cause. Each web process tries for itself, and so finds out.
_failure: Failure | None = None


def daily(*, beside_pages: bool = False) -> None:
    """In a web process, backing up a large site would take the interpreter from every scorer."""
    global _failure
    try:
        is_large = counters.read(counters.POSITION) >= child_processes.FEWEST_EVENTS
        if beside_pages and is_large and _daily_is_due():
            with child_processes.pool(1) as child:
                cause = child.submit(_attempt_daily).result()
        else:
            cause = _attempt_daily()
    except Exception as error:
        cause = _logged(error)
    _failure = Failure(timezone.now(), cause) if cause else None


def _attempt_daily() -> str:
    """Returns why it failed, if it did."""
    try:
        with folder.lock():
            if _daily_is_due():
                folder.add(Reason.DAILY)
    except Exception as error:
        return _logged(error)
    return ""


def _logged(error: Exception) -> str:
    logger.exception("The daily backup failed. %s", cause := _cause(error))
    return cause


def failure() -> Failure | None:
    """The daily backup's last failure, unless a good backup has been made since."""
    failed = _failure
    if failed is None:
        return None
    good = (backup for backup in folder.listed() if backup.reason != Reason.DAMAGED)
    return None if any(backup.made_at > failed.at for backup in good) else failed


def on_request() -> Backup:
    """Asking twice makes one backup, or repeats would push the older ones out."""
    try:
        with folder.lock():
            newest = next(iter(folder.listed()), None)
            if newest and newest.reason == Reason.REQUESTED and is_current(newest.path):
                return newest
            return folder.add(Reason.REQUESTED)
    except OSError as error:
        raise Refused(f"No backup was made. {_cause(error)}") from error


def before_upgrade(*, plan: list[Any], apps: Apps, **kwargs: Any) -> None:
    """Receives `pre_migrate`, whose `apps` has the models as the database still holds them."""
    if not plan or site_is_empty():
        return
    require_stopped("Stop it first: this command would upgrade its database.")
    try:
        with folder.lock():
            backup = _backup_for_upgrade(apps)
    except OSError as error:
        raise CommandError(
            f"The site was not upgraded, because it could not be backed up first. {_cause(error)}"
        ) from error
    print(f"Upgrading the site. It was first backed up to {backup.path}", file=sys.stderr)


def _backup_for_upgrade(schema: Apps) -> Backup:
    # An upgrade that fails again and again must not push out the backup from before it.
    for earlier in folder.listed(Reason.UPGRADE):
        if is_current(earlier.path, schema):
            return earlier
    try:
        return folder.add(Reason.UPGRADE, schema)
    except DamagedLog:
        # To stop here would stop `verify` too, which has to upgrade the site to examine it.
        print("The log is damaged, so its backup cannot be restored. Run verify.", file=sys.stderr)
        return folder.add(Reason.DAMAGED, schema)


def _daily_is_due() -> bool:
    now = timezone.now()
    # One dated later than now was made while the clock was wrong.
    latest = next((one for one in folder.listed(Reason.DAILY) if one.made_at <= now), None)
    if latest is None:
        return not site_is_empty()
    return now - latest.made_at >= _REFRESH and not (site_is_empty() or is_current(latest.path))


def _cause(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error)
    if cause := outage(error):
        return cause
    if isinstance(error, OSError):
        return f"The site cannot write to {folder.path()}: {error.strerror}."
    return "Something went wrong. The details are in what serve printed."
