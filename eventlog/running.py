"""Lets a command know whether `serve` is running on this data folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from filelock import BaseFileLock, FileLock, Timeout


@contextmanager
def marked_as_running() -> Iterator[None]:
    """The mark is a lock, which the system lifts however the process ends."""
    with ExitStack() as stack:
        # A second `serve` on another port leaves the marking to the first.
        with suppress(Timeout):
            stack.enter_context(_lock())
        yield


def require_stopped(reason: str) -> None:
    lock = _lock()
    if not Path(lock.lock_file).exists():
        return
    try:
        with lock:
            return
    except Timeout:
        raise CommandError(f"The site in {settings.HOME} is running. {reason}") from None


def _lock() -> BaseFileLock:
    return FileLock(settings.HOME / "serve.lock", timeout=1)
