"""The background threads of a web process, which make `serve` alone the whole service.

The sweeps do the job of beat and the workers. One more thread makes the daily backup, and one
watches `serve`.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections, connections
from django.utils import timezone

from eventlog import child_processes, summaries
from eventlog.backups import making
from eventlog.models import StaleMark
from tournaments.imports import jobs
from tournaments.mail import sending

logger = logging.getLogger(__name__)


def start() -> None:
    sweeps = [sweep_marks, sweep_background, sweep_imports]
    if settings.SENDS_EMAIL:
        sweeps.append(sweep_mail)
    for sweep in sweeps:
        threading.Thread(target=_repeat, args=[sweep], name=sweep.__name__, daemon=True).start()
    threading.Thread(target=_back_up_daily, daemon=True).start()
    # If `serve` is killed, this process would keep its port, and no new one could start.
    threading.Thread(target=child_processes.end_with_parent, daemon=True).start()


def sweep_marks() -> None:
    """The quick summaries, such as standings."""
    if _overdue():
        summaries.catch_up(background=False)


def sweep_background() -> None:
    """The slow summaries, such as ratings, which must not hold up the quick ones."""
    if _overdue():
        summaries.catch_up_background()


def sweep_imports() -> None:
    jobs.sweep(_grace(), beside_pages=True)


def sweep_mail() -> None:
    """A little at a time, since pages share this interpreter."""
    sending.sweep(_grace(), seconds=0.2)


def _back_up_daily() -> None:
    while True:
        making.daily(beside_pages=True)
        connections.close_all()
        time.sleep(making.CHECK_SECONDS)


def _overdue() -> bool:
    return StaleMark.objects.filter(marked_at__lte=timezone.now() - _grace()).exists()


def _grace() -> timedelta:
    """With a broker the work is the workers'. It is taken over only if they seem to be gone."""
    return timedelta(seconds=settings.WORKER_GRACE if settings.REDIS_URL else 0)


def _repeat(sweep: Callable[[], None]) -> None:
    while True:
        try:
            sweep()
        except Exception:
            logger.exception("A sweep failed, and will be tried again.")
            time.sleep(settings.SWEEP_SECONDS)
        finally:
            close_old_connections()
        time.sleep(1)
