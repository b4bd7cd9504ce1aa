"""One process at a time, by a lock that is let go the moment that its holder dies."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from eventlog.database import execute, is_postgresql


@contextmanager
def turn(name: str) -> Iterator[bool]:
    """Never waits. False if the turn is someone else's."""
    with ExitStack() as held:
        yield _advisory_lock(name, held) if is_postgresql() else _file_lock(name, held)


def _advisory_lock(name: str, held: ExitStack) -> bool:
    key = [zlib.crc32(name.encode())]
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


def _file_lock(name: str, held: ExitStack) -> bool:
    try:
        held.enter_context(FileLock(f"{connection.settings_dict['NAME']}.{name}.lock", timeout=0))
    except Timeout:
        return False
    return True
