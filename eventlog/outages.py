"""Failures that are the machine's and not the request's, so that the same request can succeed."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

RETRY_SECONDS = 5

_NO_SPACE = "The site cannot write to its disk, which may be full."
_NO_DATABASE = "The site's database is not answering."
_DISK_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_POSTGRESQL_DISK_FULL = "53100"


def outage(error: BaseException | None) -> str | None:
    """What to tell the user, or None if the error is a fault of ours."""
    if isinstance(error, OSError):
        return _NO_SPACE if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    # The low byte is the kind of error. SQLite calls even a mistake in a query operational.
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_ERROR:
        return None
    if code in _DISK_CODES or getattr(error.__cause__, "sqlstate", "") == _POSTGRESQL_DISK_FULL:
        return _NO_SPACE
    return _NO_DATABASE
