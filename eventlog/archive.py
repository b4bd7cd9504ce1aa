"""The whole log as JSON Lines: a header, then one event a line."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO, Literal

import msgspec

from eventlog import counters, store
from eventlog.chain import Chains, Envelope
from eventlog.database import batched, filling, snapshot
from eventlog.progress import Progress, track, unwatched
from eventlog.rebuilding import rebuild
from eventlog.verifying import damaged_text_readable, event_faults
from rules_engine.core.errors import Refused


class LogHeader(msgspec.Struct):
    format: Literal["duelmaster-log"]
    version: Literal[1]
    events: int


class DamagedLog(Refused):
    def __init__(self, fault: str) -> None:
        super().__init__(f"The log is damaged, so no copy was written. {fault} Run verify.")


def export_log(file: BinaryIO, progress: Progress = unwatched, *, checked: bool = True) -> int:
    """Makes the checks that `import_log` will make, so that what is written can be read back."""
    chains = Chains()
    with snapshot(), damaged_text_readable():
        total = counters.read(counters.POSITION)
        file.write(msgspec.json.encode(LogHeader("duelmaster-log", 1, total)) + b"\n")
        for event in track(store.read_all(), "Exporting", total, progress):
            if checked and (faults := event_faults(chains, event)):
                raise DamagedLog(faults[0])
            file.write(msgspec.json.encode(event) + b"\n")
    if checked and chains.position != total:
        raise DamagedLog(f"It has {chains.position:,} of its {total:,} events.")
    return total


def is_earlier_export(file: Iterable[bytes]) -> bool:
    """Whether this site's log begins with every event in the file."""
    lines = _numbered(file)
    try:
        _header(lines)
        with snapshot(), damaged_text_readable():
            ours = (event.hash for event in store.read_all())
            theirs = (msgspec.json.decode(line, type=Envelope).hash for _, line in lines)
            return all(hash == next(ours, None) for hash in theirs)
    except (Refused, msgspec.DecodeError, UnicodeDecodeError):
        return False


def import_log(file: Iterable[bytes], progress: Progress = unwatched) -> int:
    """Restore an export into an empty site, whole or not at all."""
    lines = _numbered(file)
    header = _header(lines)
    chains = Chains()
    with filling():
        counters.advance(counters.REGISTER)
        if counters.advance(counters.POSITION, 0):
            raise Refused("This site already has events. A log can only go into an empty site.")
        for batch in batched(track(_checked(lines, chains), "Importing", header.events, progress)):
            store.insert_events(batch)
        if chains.position != header.events:
            raise Refused(f"The file has {chains.position:,} of its {header.events:,} events.")
        store.insert_heads((stream, *head) for stream, head in chains.heads.items())
        counters.advance(counters.POSITION, chains.position)
        rebuild(progress)
    return chains.position


def _numbered(file: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    return ((number, line) for number, line in enumerate(file, 1) if line.strip())


def _header(lines: Iterator[tuple[int, bytes]]) -> LogHeader:
    try:
        return msgspec.json.decode(next(lines, (1, b""))[1].decode("utf-8-sig"), type=LogHeader)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused(f"This is not a log that export_log wrote: {error}.") from error


def _checked(lines: Iterable[tuple[int, bytes]], chains: Chains) -> Iterator[Envelope]:
    for number, line in lines:
        try:
            event = msgspec.json.decode(line, type=Envelope)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Refused(f"Line {number} is not an event: {error}.") from error
        if faults := event_faults(chains, event):
            raise Refused(f"Line {number}: {faults[0]}")
        yield event
