"""What each of `serve`'s web processes runs."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from types import FrameType

import django
from django.conf import settings
from django.db import connection


def web_process() -> object:
    """Threads and the pool start here, since neither would survive the server's fork."""
    django.setup()
    from config import sweeper
    from config.handler import Handler
    from website.push.follower import FOLLOWER

    if connection.vendor == "postgresql":
        connection.settings_dict["OPTIONS"]["pool"] = settings.WEB_POOL
    else:
        # The threads are few and fixed, so each keeps its own. A new one must read the whole
        # schema, and the last to close copies the write-ahead file into the database.
        connection.settings_dict["CONN_MAX_AGE"] = None
    # Each full collection would walk all the loaded code, and stop every request for 200 ms.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    # After each query, a play waits this long for any thread that is busy. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    sweeper.start()
    asyncio.get_event_loop().call_soon(_on_stopping, FOLLOWER.stop)
    return Handler()


def _on_stopping(action: Callable[[], None]) -> None:
    """granian tells an application that it is stopping only once every response has ended.

    So this shares the server's own signals, which it sets just before its loop begins.
    """
    loop = asyncio.get_running_loop()
    servers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stopping(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(handler := servers[signal.Signals(number)]):
            handler(number, frame)

    for number in servers:
        signal.signal(number, stopping)
