"""What each of `serve`'s web processes runs."""

import gc
from importlib import import_module

import django
from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

# When its last connection closes, SQLite copies its write-ahead file into the database and
# deletes it. One idle connection spares each request that work.
_idle: list[BaseDatabaseWrapper] = []


def web_process() -> object:
    """Threads and the pool start here, since neither would survive the server's fork."""
    django.setup()
    from config import sweeper
    from config.handler import Handler

    if connection.vendor == "postgresql":
        connection.settings_dict["OPTIONS"]["pool"] = settings.WEB_POOL
    else:
        _idle.append(connection.copy())
        _idle[0].ensure_connection()
    # Each full collection would walk all the loaded code, and stop every request for 200 ms.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    sweeper.start()
    return Handler()
