"""The `eventsourcing` library, on the same database, with its default settings and no snapshots.

It stores each of our events as a dictionary, and runs the same fold over them.
"""

from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import connection
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from eventlog.codec import TYPES
from eventlog.database import is_postgresql
from rules_engine.core.event import Event
from rules_engine.duel import stream


class PeerDuel(Aggregate):
    def __init__(self) -> None:
        self.state = stream.DuelState()

    class Happened(Aggregate.Event):
        kind: str
        data: dict[str, Any]

        def apply(self, aggregate: Any) -> None:
            stream.evolve(aggregate.state, msgspec.convert(self.data, TYPES[self.kind]))

    def add(self, events: list[Event]) -> "PeerDuel":
        for event in events:
            self.trigger_event(self.Happened, kind=event.TYPE, data=msgspec.to_builtins(event))
        return self


def application() -> Application[UUID]:
    """Its SQLite is a file beside ours. Both are in WAL mode, and sync every commit."""
    if not is_postgresql():
        file = str(settings.HOME / "peer.sqlite3")
        return Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file})
    ours: Any = settings.DATABASES["default"]
    # The library wants each of these, so an empty one is given as what the driver chose.
    connection.ensure_connection()
    chosen = connection.connection.info
    return Application(
        {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": chosen.dbname,
            "POSTGRES_HOST": chosen.host,
            "POSTGRES_PORT": str(chosen.port),
            "POSTGRES_USER": chosen.user,
            "POSTGRES_PASSWORD": ours["PASSWORD"] or "unused",
        }
    )
