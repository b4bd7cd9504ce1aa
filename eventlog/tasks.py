"""Celery tasks. Each may run twice, late or never: the stale marks are the real queue."""

import logging
from typing import Any

import msgspec
from celery import shared_task
from django.conf import settings

from eventlog import summaries
from eventlog.rebuilding import RebuildStreams, RebuildSummary
from eventlog.spreading import on_workers
from eventlog.verifying import CheckEvents, CheckStreams, CheckSummary

logger = logging.getLogger(__name__)

EAGER_SECONDS = 0.2


@shared_task(name="eventlog.refresh")
def refresh(seconds: float | None = None) -> None:
    try:
        summaries.catch_up(seconds, background=False)
    finally:
        if seconds is None:
            summaries.catch_up_background()


# Until it is acknowledged it fills its process's place, so a busy worker takes no share ahead.
@shared_task(name=on_workers.TASK, acks_late=True)
def do_share(share: str, turn: str, release: str, replies: str) -> None:
    kinds = RebuildStreams | RebuildSummary | CheckEvents | CheckStreams | CheckSummary
    on_workers.answer(msgspec.json.decode(share, type=kinds), turn, release, replies)


def nudge() -> None:
    """Ask for the marks that a write has just set to be worked off."""
    if settings.REDIS_URL:
        send(refresh)
    else:
        refresh.apply(kwargs={"seconds": EAGER_SECONDS})


def send(task: Any, *args: str) -> None:
    """Queue a task if the broker answers at once. If not, the next sweep finds the work."""
    try:
        task.apply_async(args, retry=False)
    except Exception as error:  # kombu, redis and the socket each have their own.
        logger.warning("The broker did not take %s (%s). A sweep will run it.", task.name, error)
