"""A web server ends its idle threads, and Django would leave each one's connection open."""

import threading
import weakref
from typing import Any

_thread = threading.local()


class _Life:
    """Dropped with its thread's locals, at once: unlike a connection, it is in no cycle."""


def close_with_thread(connection: Any, **kwargs: Any) -> None:
    """Receives `connection_created`."""
    if connection.vendor == "postgresql":
        weakref.finalize(vars(_thread).setdefault("life", _Life()), connection.connection.close)
