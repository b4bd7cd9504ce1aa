"""Check the log against its hashes, and every projection against a replay.

The command reads one snapshot throughout, which says what there is to check. A share that another
process does has a later snapshot of its own. That is enough, since events never change, and a
stream's rows are stored in the same transaction as its events.
"""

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
from eventlog.spreading.shares import KeyShare, Overtaken, Share, StreamShare
from eventlog.spreading.spreader import Spreader, spreading
from eventlog.streams import KINDS
from eventlog.summaries import SUMMARIES
from rules_engine.core.event import UnknownEvent

EVENTS_PER_SHARE = 10_000
_MEND = "Run rebuild."


@dataclass
class Verdict:
    events: int
    fingerprint: str
    faults: list[str]


class CheckEvents(Share, frozen=True):
    """A run of the log, with the position before it and the heads that its streams had then."""

    first: int
    last: int
    count: int
    previous: int
    heads: dict[str, tuple[int, str]]

    @property
    def stage(self) -> str:
        return "Checking hashes"

    @property
    def size(self) -> int:
        return self.count

    def do(self) -> list[str]:
        chains = Chains(self.previous, self.heads)
        events = store.read_between(self.first, self.last)
        return [fault for event in events for fault in event_faults(chains, event)]


class CheckStreams(StreamShare, frozen=True):
    def do(self) -> list[str]:
        kind = KINDS[self.kind]
        with snapshot():
            found = differences(kind, list(store.load_many(kind, self.ids).values()))
        return [
            f"{difference.model._meta.db_table} differs from a replay of {kind.stream(id)}. {_MEND}"
            for difference in found
            for id in difference.owners
        ]


class CheckSummary(KeyShare, frozen=True):
    @property
    def stage(self) -> str:
        return f"Checking {self.summary}"

    def do(self) -> list[str]:
        summary = SUMMARIES[self.summary]
        with snapshot():
            # Only the command's own snapshot still shows these rows as they should be.
            if summary.is_behind(*self.keys):
                raise Overtaken
            return [
                f"The {summary.name} of {key} differ from the results. {_MEND}"
                for batch in batched(self.keys, summary.batch)
                for key in summary.differing(batch)
            ]


def verify(
    kept_fingerprint: str | None = None, progress: Progress = unwatched, processes: int | None = 1
) -> Verdict:
    """With None for `processes`, it uses the workers or every core."""
    with spreading(processes) as spreader, snapshot(), damaged_text_readable():
        chains = Chains()
        faults = list(_log_faults(chains, kept_fingerprint, spreader, progress))
        # A replay of a damaged log proves nothing.
        if not faults:
            faults = [*spreader.do(list(_table_shares()), progress), *_orphan_faults()]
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


def _log_faults(
    chains: Chains, kept: str | None, spreader: Spreader, progress: Progress
) -> Iterator[str]:
    counted = counters.read(counters.POSITION)
    matched = kept in (None, chains.fingerprint)
    shares = []
    hashes = track(store.read_hashes(), "Reading the log", counted, progress)
    for run in batched(hashes, EVENTS_PER_SHARE):
        before = {stream: chains.heads[stream] for _, stream, _, _ in run if stream in chains.heads}
        shares.append(CheckEvents(run[0][0], run[-1][0], len(run), chains.position, before))
        for position, stream, version, hash in run:
            chains.pass_over(position, stream, version, hash)
            matched = matched or kept == chains.fingerprint
    yield from spreader.do(shares, progress)
    if not matched:
        yield "The log does not contain the history that the fingerprint stands for."
    if counted != chains.position:
        yield f"The log ends at position {chains.position}, but its counter says {counted}."
    heads = {head.stream: (head.version, head.hash) for head in Head.objects.iterator()}
    for stream in sorted(heads.keys() | chains.heads.keys()):
        if heads.get(stream) != chains.heads.get(stream):
            yield f"The head of {stream} is not its last event."


def _table_shares() -> Iterator[Share]:
    for kind in KINDS.values():
        yield from CheckStreams.covering(kind.name, store.stream_ids(kind))
    for summary in SUMMARIES.values():
        waiting = set(StaleMark.objects.filter(summary=summary.name).values_list("key", flat=True))
        keys = [key for key in summary.all_keys() if key not in waiting]
        yield from CheckSummary.covering(summary, keys)


def _orphan_faults() -> Iterator[str]:
    for kind in KINDS.values():
        for rows in orphans(kind):
            if rows.exists():
                yield f"{rows.model._meta.db_table} has rows that no event made. {_MEND}"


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
