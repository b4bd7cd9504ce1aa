"""Processes that work on the same database as this one, and end with it.

A child imports this module before Django is set up, so it must import no model.
"""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import django
from django.db import connection

# A site with fewer is dealt with sooner than a process can start.
FEWEST_EVENTS = 25_000
# A fork would inherit connections and held locks.
_SPAWN = multiprocessing.get_context("spawn")


def pool(processes: int) -> ProcessPoolExecutor:
    """They start when they are first needed."""
    return ProcessPoolExecutor(processes, _SPAWN, _start, (connection.settings_dict["NAME"],))


def run(function: Callable[..., None], *arguments: object) -> None:
    """Calls a function in a process of its own, and waits. If this one exits, that is stopped."""
    call = pickle.dumps((function, arguments))
    child = _SPAWN.Process(target=_call, args=(connection.settings_dict["NAME"], call), daemon=True)
    child.start()
    child.join()


def _call(database: str, call: bytes) -> None:
    _start(database)
    # Only now can the function's module be imported.
    function, arguments = pickle.loads(call)
    function(*arguments)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start(database: str) -> None:
    # Ctrl-C reaches the parent too, which decides what becomes of the work.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    django.setup()
    connection.settings_dict["NAME"] = database


def end_with_parent() -> None:
    """For a thread. A child whose parent is killed would otherwise run on for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
