"""Reading and appending events. Nothing else touches the log's tables."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec
from django.db import transaction

from eventlog import codec, counters, showing
from eventlog.chain import Envelope
from eventlog.database import batched, execute, insert, is_postgresql, placeholders
from eventlog.errors import NotFound
from eventlog.models import Head, StoredEvent
from eventlog.replays import Replays
from eventlog.streams import Entry, History, S, StreamKind
from rules_engine.core.stopping import stoppable

_COLUMNS = Envelope.__struct_fields__
_REPLAY = (
    'SELECT type, "schema", payload, position, recorded_at, actor, hash, stream '
    "FROM eventlog_event WHERE {} ORDER BY stream, version"
)
_HASH, _STREAM = -2, -1
# For more ids than this, one pass in Python is quicker than a search by the database for each.
_FEW_SEARCHES = 10
_ID = re.compile("[0-9a-f]{20}")
_FEW_HEADS = 10
_replays = Replays()


def load(kind: StreamKind[S], id: str, as_of: int | None = None) -> History[S]:
    """The history is the caller's own. If its kind can be copied, the last replay is resumed."""
    resumes = kind.copy and as_of is None
    return showing.shown(_current(kind, id).copy() if resumes else _load(kind, id, as_of))


def _load(kind: StreamKind[S], id: str, as_of: int | None = None) -> History[S]:
    history = History(kind, id, kind.start())
    if not (rows := _rows_after(history, as_of)):
        raise NotFound(f"There {'is' if as_of is None else 'was then'} no such {kind.name}.")
    return _fold(history, rows)


def load_many(
    kind: StreamKind[S], ids: Iterable[str], as_of: int | None = None
) -> dict[str, History[S]]:
    """Replay streams, whole or up to a position. The ORM would take longer than the fold."""
    histories: dict[str, History[S]] = {}
    for batch in batched(ids):
        where = f"stream IN ({placeholders(len(batch))}) {_up_to(as_of)}"
        rows = execute(_REPLAY.format(where), map(kind.stream, batch))
        for stream, events in stoppable(groupby(rows, itemgetter(_STREAM))):
            history = History(kind, stream.partition(":")[2], kind.start())
            histories[history.id] = showing.shown(_fold(history, list(events)))
    return histories


def load_or_begin(kind: StreamKind[S], ids: Sequence[str]) -> list[History[S]]:
    """For streams that take their owner's id, and so are empty until their first event."""
    found = load_many(kind, ids)
    return [found.get(id) or History(kind, id, kind.start()) for id in ids]


@contextmanager
def recalled(kind: StreamKind[S], id: str) -> Iterator[History[S]]:
    """Like `load`, but it resumes any kind of stream, and keeps what is appended in the block.

    The history is the caller's alone until the block ends, and must not be kept beyond it.
    """
    with _copied(kind, id) if kind.copy else _borrowed(kind, id) as history:
        yield showing.shown(history)


@contextmanager
def _copied(kind: StreamKind[S], id: str) -> Iterator[History[S]]:
    kept = _current(kind, id)
    history = kept.copy()
    history.as_recalled = kept
    yield history
    if history.version > kept.version and not history.pending:
        transaction.on_commit(lambda: _replays.keep(history.copy(), written=True), robust=True)


@contextmanager
def _borrowed(kind: StreamKind[S], id: str) -> Iterator[History[S]]:
    history = _replays.take(kind.stream(id))
    if history and (rows := _rows_after(history)) is not None:
        _fold(history, rows)
    else:
        history = _load(kind, id)
    try:
        yield history
    finally:
        if not history.pending:
            _replays.forget(history.stream)
            _replays.keep(history, written=True)


def _current(kind: StreamKind[S], id: str) -> History[S]:
    """The stream as this transaction sees it. Other threads have it too, so it is only copied."""
    kept, rows = _nearest(kind.stream(id))
    if kept and not rows:
        return kept
    with _replays.lock_for(kind.stream(id)):
        # Whoever held the lock before may have done the work.
        kept, rows = _nearest(kind.stream(id))
        if kept and not rows:
            return kept
        history = _fold(kept.copy(), rows) if kept else _load(kind, id)
        # A copy has nothing left to work out, so copying it again cannot change it.
        _replays.keep(kept := history.copy())
        return kept


def _nearest(stream: str) -> tuple[History[Any] | None, list[Any]]:
    """The newest kept history that this transaction can see, and the rows that follow it."""
    for kept in _replays.of(stream):
        if (rows := _rows_after(kept)) is not None:
            return kept, rows
    return None, []


def _rows_after(history: History[S], as_of: int | None = None) -> list[Any] | None:
    """What has been stored since. None if the history is not the start of its stream."""
    where = f"stream = %s AND version >= %s {_up_to(as_of)}"
    rows = execute(_REPLAY.format(where), (history.stream, history.version))
    # Its last event is missing from an older snapshot, and missing or another after a rollback.
    if history.version and not (rows and rows.pop(0)[_HASH] == history.hash):
        return None
    return rows


def _fold(history: History[S], rows: list[Any]) -> History[S]:
    evolve, state, keep = history.kind.evolve, history.state, history.entries.append
    reader = codec.READERS.get
    for type_name, schema, payload, position, recorded_at, actor, _hash, _stream in rows:
        read = reader((type_name, schema))
        evolve(state, event := read(payload) if read else codec.decode(type_name, schema, payload))
        keep(Entry(event, position, recorded_at, actor))
    history.hash = rows[-1][_HASH] if rows else history.hash
    return history


def _up_to(position: int | None) -> str:
    return "" if position is None else f"AND position <= {position:d}"


def version(kind: StreamKind[Any], id: str) -> int:
    head = Head.objects.filter(stream=kind.stream(id)).first()
    return head.version if head else 0


def first_position(kind: StreamKind[Any], id: str) -> int:
    return StoredEvent.objects.get(stream=kind.stream(id), version=1).position


def last_position(kind: StreamKind[Any], id: str) -> int:
    events = StoredEvent.objects.filter(stream=kind.stream(id)).order_by("-version")
    return events.values_list("position", flat=True).first() or 0


def time_at(position: int) -> datetime:
    return datetime.fromisoformat(StoredEvent.objects.get(position=position).recorded_at)


def stored_with(position: int, type: str, reach: int) -> int | None:
    """Where the same command stored an event of this type, within `reach` of this position."""
    command = StoredEvent.objects.filter(position=position).values("command")
    near = StoredEvent.objects.filter(position__range=sorted((position, position + reach)))
    return near.filter(type=type, command__in=command).values_list("position", flat=True).first()


def position_at(moment: datetime) -> int:
    """The last event recorded by then. Times rise with positions, so no index is needed."""
    return bisect_right(range(1, counters.read(counters.POSITION) + 1), moment, key=time_at)


def heads(streams: Iterable[str]) -> dict[str, str]:
    found = (Head.objects.filter(stream__in=batch) for batch in batched(streams))
    return dict(sorted((head.stream, head.hash) for batch in found for head in batch))


def streams_between(after: int, last: int) -> set[str]:
    """The streams that have an event past one position, up to another."""
    events = StoredEvent.objects.filter(position__gt=after, position__lte=last)
    return set(events.values_list("stream", flat=True).iterator())


def command_around(position: int) -> tuple[int, int]:
    """The first and last positions of the command that wrote an event. It reads no others."""
    command = StoredEvent.objects.values_list("command", flat=True).get(position=position)
    others = StoredEvent.objects.exclude(command=command).values_list("position", flat=True)
    before = others.filter(position__lt=position).order_by("-position").first()
    after = others.filter(position__gt=position).order_by("position").first()
    return (before or 0) + 1, after - 1 if after else counters.read(counters.POSITION)


def stream_ids(kind: StreamKind[Any]) -> list[str]:
    rows = Head.objects.filter(stream__startswith=kind.stream("")).order_by("stream")
    return [stream.partition(":")[2] for stream in rows.values_list("stream", flat=True)]


def mentioning(kind: StreamKind[Any], ids: Iterable[str]) -> set[str]:
    """The streams in which some event holds one of these ids. It reads them all: use it rarely."""
    # A semicolon sorts straight after the colon. Unlike a pattern, a range can use the index.
    events = StoredEvent.objects.filter(stream__range=(kind.stream(""), f"{kind.name};"))
    if len(wanted := set(ids)) <= _FEW_SEARCHES:
        searches = (events.filter(payload__contains=id) for id in wanted)
        found = {stream for rows in searches for stream in rows.values_list("stream", flat=True)}
    else:
        rows = events.values_list("stream", "payload").iterator()
        found = {stream for stream, text in rows if not wanted.isdisjoint(_ID.findall(text))}
    return {stream.partition(":")[2] for stream in found}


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
                position,
                history.stream,
                history.version,
                event.TYPE,
                event.schema(),
                actor,
                now,
                command,
                codec.encode(event),
            )
            envelope.seal(history.hash)
            history.hash = envelope.hash
            envelopes.append(envelope)
        history.pending = []
    insert_events(envelopes)
    insert_heads((h.stream, h.version, h.hash) for h in histories if h.stream in new_streams)
    _move_heads([history for history in histories if history.stream not in new_streams])


def _move_heads(histories: Sequence[History[Any]]) -> None:
    if len(histories) > _FEW_HEADS:
        Head.objects.bulk_create(
            (Head(history.stream, history.version, history.hash) for history in histories),
            batch_size=300,
            update_conflicts=True,
            update_fields=("version", "hash"),
            unique_fields=("stream",),
        )
        return
    for history in histories:
        head = Head.objects.filter(stream=history.stream)
        head.update(version=history.version, hash=history.hash)


def insert_events(envelopes: Iterable[Envelope]) -> None:
    insert(StoredEvent._meta.db_table, _COLUMNS, map(msgspec.structs.astuple, envelopes))


def insert_heads(heads: Iterable[tuple[str, int, str]]) -> None:
    insert(Head._meta.db_table, ("stream", "version", "hash"), heads)


def read_all() -> Iterator[Envelope]:
    """The whole log in order."""
    return (Envelope(*row) for row in _paged(_COLUMNS))


def read_between(first: int, last: int) -> Iterator[Envelope]:
    events = StoredEvent.objects.filter(position__range=(first, last)).order_by("position")
    return (Envelope(*row) for row in events.values_list(*_COLUMNS))


def read_hashes() -> Iterator[tuple[int, str, int, str]]:
    """Each event's position, stream, version and hash, in order."""
    return _paged(("position", "stream", "version", "hash"))


def _paged(columns: Sequence[str]) -> Iterator[Any]:
    """The first column is the position."""
    rows = StoredEvent.objects.order_by("position").values_list(*columns)
    page = list(rows[:2_000])
    while page:
        yield from page
        page = list(rows.filter(position__gt=page[-1][0])[:2_000])


def read_streams(streams: Iterable[str], as_of: int) -> Iterator[Envelope]:
    """Some streams up to a position, one after another."""
    events = StoredEvent.objects.filter(position__lte=as_of).order_by("stream", "version")
    for batch in batched(sorted(streams)):
        yield from (
            Envelope(*row) for row in events.filter(stream__in=batch).values_list(*_COLUMNS)
        )
