"""Reading and appending events. Nothing else touches the log's tables."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

import msgspec

from eventlog import codec, counters
from eventlog.chain import Envelope
from eventlog.database import batched, execute, insert, is_postgresql, placeholders
from eventlog.errors import NotFound
from eventlog.models import Head, StoredEvent
from eventlog.streams import Entry, History, S, StreamKind

_COLUMNS = Envelope.__struct_fields__


def load(kind: StreamKind[S], id: str) -> History[S]:
    if found := load_many(kind, [id]):
        return found[id]
    raise NotFound(f"There is no such {kind.name}.")


def load_many(kind: StreamKind[S], ids: Iterable[str]) -> dict[str, History[S]]:
    """Replay streams, reading through a cursor: the ORM would take longer than the fold."""
    histories: dict[str, History[S]] = {}
    for batch in batched(ids):
        rows = execute(
            'SELECT stream, type, "schema", payload, position, recorded_at, actor, hash '
            f"FROM eventlog_event WHERE stream IN ({placeholders(len(batch))}) "
            "ORDER BY stream, version",
            map(kind.stream, batch),
        )
        for stream, events in groupby(rows, lambda row: row[0]):
            history = History(kind, stream.partition(":")[2], kind.start())
            for _, type_name, schema, payload, position, recorded_at, actor, hash in events:
                event = codec.decode(type_name, schema, payload)
                kind.evolve(history.state, event)
                history.entries.append(Entry(event, position, recorded_at, actor))
                history.hash = hash
            histories[history.id] = history
    return histories


def stream_ids(kind: StreamKind[Any]) -> list[str]:
    heads = Head.objects.filter(stream__startswith=kind.stream("")).order_by("stream")
    return [stream.partition(":")[2] for stream in heads.values_list("stream", flat=True)]


def lock(exclusive: Iterable[str], shared: Iterable[str] = ()) -> dict[str, int]:
    """Lock heads in one fixed order, which rules out deadlock, and return their versions."""
    modes = dict.fromkeys(shared, "SHARE") | dict.fromkeys(exclusive, "UPDATE")
    versions: dict[str, int] = {}
    for mode, streams in groupby(sorted(modes), modes.get):
        for batch in batched(streams):
            sql = "SELECT stream, version FROM eventlog_head "
            sql += f"WHERE stream IN ({placeholders(len(batch))}) ORDER BY stream"
            # On SQLite an IMMEDIATE transaction already holds the only write lock.
            versions.update(execute(f"{sql} FOR {mode}" if is_postgresql() else sql, batch))
    return versions


def append(histories: Sequence[History[Any]], *, actor: str, command: str) -> None:
    """Store each history's pending events. The caller holds the heads' locks."""
    count = sum(len(history.pending) for history in histories)
    position = counters.advance(counters.POSITION, count) - count
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    new_streams = {history.stream for history in histories if not history.version}
    envelopes = []
    for history in histories:
        for event in history.pending:
            position += 1
            history.entries.append(Entry(event, position, now, actor))
            envelope = Envelope(
                *(position, history.stream, history.version, event.TYPE, event.schema()),
                *(actor, now, command, codec.encode(event)),
            )
            envelope.seal(history.hash)
            history.hash = envelope.hash
            envelopes.append(envelope)
        history.pending = []
    insert_events(envelopes)
    insert_heads((h.stream, h.version, h.hash) for h in histories if h.stream in new_streams)
    for history in histories:
        if history.stream not in new_streams:
            sql = "UPDATE eventlog_head SET version = %s, hash = %s WHERE stream = %s"
            execute(sql, (history.version, history.hash, history.stream))


def insert_events(envelopes: Iterable[Envelope]) -> None:
    insert(StoredEvent._meta.db_table, _COLUMNS, map(msgspec.structs.astuple, envelopes))


def insert_heads(heads: Iterable[tuple[str, int, str]]) -> None:
    insert(Head._meta.db_table, ("stream", "version", "hash"), heads)


def read_all() -> Iterator[Envelope]:
    """The whole log in order, a page at a time."""
    events = StoredEvent.objects.order_by("position").values_list(*_COLUMNS)
    page = list(events[:2_000])
    while page:
        yield from (Envelope(*row) for row in page)
        page = list(events.filter(position__gt=page[-1][0])[:2_000])
