"""One process at a time, by a lock that is let go the moment that its holder dies."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from eventlog.database import execute, is_postgresql


@contextmanager
def turn(name: str, *, once: bool = False) -> Iterator[bool]:
    """Never waits. False if the turn is someone else's.

    A name that is used only `once`, for one job, leaves no file behind.
    """
    with ExitStack() as held:
        yield _advisory_lock(name, held) if is_postgresql() else _file_lock(name, held, once)


def is_taken(name: str) -> bool:
    """Whether another process on this database has the turn. Asking does not count as having it."""
    if is_postgresql():
        return not execute("SELECT pg_try_advisory_xact_lock_shared(%s)", _key(name))[0][0]
    if not _file(name).exists():
        return False
    with turn(name) as ours:
        return not ours


def _key(name: str) -> list[int]:
    return [zlib.crc32(name.encode())]


def _file(name: str) -> Path:
    return Path(f"{connection.settings_dict['NAME']}.{name}.lock")


def _advisory_lock(name: str, held: ExitStack) -> bool:
    key = _key(name)
    # A machine that loses power closes no connection. The server would wait two hours to notice.
    execute("SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10")
    if taken := bool(execute("SELECT pg_try_advisory_lock(%s)", key)[0][0]):
        held.callback(_unlock, key)
    return taken


def _unlock(key: list[int]) -> None:
    try:
        execute("SELECT pg_advisory_unlock(%s)", key)
    except DatabaseError:
        # End the session. Back in a pool, it would keep the turn from everyone.
        if connection.connection is not None:
            connection.connection.close()
        raise


def _file_lock(name: str, held: ExitStack, once: bool) -> bool:
    try:
        held.enter_context(FileLock(_file(name), timeout=0))
    except Timeout:
        return False
    if once:
        held.callback(_remove, _file(name))
    return True


def _remove(file: Path) -> None:
    # Windows refuses while it is locked, but there the lock removes its own file.
    with suppress(OSError):
        file.unlink()
