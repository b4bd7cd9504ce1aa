"""SQLite keeps its latest writes in a -wal file, which a person copying the site leaves behind."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings

_TRIES, _PAUSE_SECONDS = 20, 0.1


def fold_in() -> None:
    """Moves every write so far into the database's own file. It holds up no other process."""
    database: dict[str, Any] = settings.DATABASES["default"]
    if not (database["ENGINE"].endswith("sqlite3") and Path(f"{database['NAME']}-wal").exists()):
        return
    # If this fails nothing is lost, since the next start reads the -wal file.
    with suppress(sqlite3.Error), closing(sqlite3.connect(database["NAME"])) as connection:
        for _ in range(_TRIES):
            busy, written, moved = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if not busy and moved == written:
                return
            # Another process is still reading an earlier moment.
            time.sleep(_PAUSE_SECONDS)
