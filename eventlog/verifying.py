"""Check the log against its hashes, and every projection against a replay."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec
from django.db import connection

from eventlog import codec, counters, store, triggers
from eventlog.chain import Chains, Envelope
from eventlog.database import batched, is_postgresql, snapshot
from eventlog.models import Head, StaleMark
from eventlog.progress import Progress, track, unwatched
from eventlog.projection import differences
from eventlog.rebuilding import orphans
from eventlog.streams import KINDS
from eventlog.summaries import SUMMARIES
from rules_engine.core.event import UnknownEvent

_MEND = "Run rebuild."


@dataclass
class Verdict:
    events: int
    fingerprint: str
    faults: list[str]


def verify(kept_fingerprint: str | None = None, progress: Progress = unwatched) -> Verdict:
    with snapshot(), damaged_text_readable():
        chains = Chains()
        faults = list(_log_faults(chains, kept_fingerprint, progress))
        # A replay of a damaged log proves nothing.
        if not faults:
            faults = [*_projection_faults(progress), *_summary_faults(progress)]
        faults += [f"The trigger {name} is missing. Run migrate." for name in triggers.missing()]
        return Verdict(chains.position, chains.fingerprint, faults)


def event_faults(chains: Chains, event: Envelope) -> list[str]:
    if faults := chains.follow(event):
        return faults
    try:
        decoded = codec.decode(event.type, event.schema, event.payload)
    except (UnknownEvent, msgspec.DecodeError) as error:
        return [f"{event} cannot be read: {error}."]
    kind = KINDS.get(event.stream.partition(":")[0])
    if kind is None or type(decoded) not in kind.events:
        return [f"{event} is not in a stream that can hold it."]
    return []


def _log_faults(chains: Chains, kept: str | None, progress: Progress) -> Iterator[str]:
    counted = counters.read(counters.POSITION)
    matched = kept in (None, chains.fingerprint)
    for event in track(store.read_all(), "Checking hashes", counted, progress):
        yield from event_faults(chains, event)
        matched = matched or kept == chains.fingerprint
    if not matched:
        yield "The log does not contain the history that the fingerprint stands for."
    if counted != chains.position:
        yield f"The log ends at position {chains.position}, but its counter says {counted}."
    heads = {head.stream: (head.version, head.hash) for head in Head.objects.iterator()}
    for stream in sorted(heads.keys() | chains.heads.keys()):
        if heads.get(stream) != chains.heads.get(stream):
            yield f"The head of {stream} is not its last event."


def _projection_faults(progress: Progress) -> Iterator[str]:
    for kind in KINDS.values():
        ids = store.stream_ids(kind)
        for batch in batched(track(ids, f"Replaying {kind.name}s", len(ids), progress), 200):
            for difference in differences(kind, list(store.load_many(kind, batch).values())):
                table = difference.model._meta.db_table
                for id in difference.owners:
                    yield f"{table} differs from a replay of {kind.stream(id)}. {_MEND}"
        for rows in orphans(kind):
            if rows.exists():
                yield f"{rows.model._meta.db_table} has rows that no event made. {_MEND}"


def _summary_faults(progress: Progress) -> Iterator[str]:
    for summary in SUMMARIES.values():
        waiting = set(StaleMark.objects.filter(summary=summary.name).values_list("key", flat=True))
        keys = [key for key in summary.all_keys() if key not in waiting]
        tracked = track(keys, f"Checking {summary.name}", len(keys), progress)
        for batch in batched(tracked, summary.batch):
            for key in summary.differing(batch):
                yield f"The {summary.name} of {key} differ from the results. {_MEND}"


@contextmanager
def damaged_text_readable() -> Iterator[None]:
    """SQLite can hold bytes that are not UTF-8. They must fail a hash, not stop the check."""
    if is_postgresql():
        yield
        return
    connection.connection.text_factory = lambda data: data.decode(errors="replace")
    try:
        yield
    finally:
        connection.connection.text_factory = str
