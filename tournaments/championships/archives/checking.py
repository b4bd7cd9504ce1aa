"""Checks an archive from the file alone. It reads no database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog import codec
from eventlog.chain import PublicEnvelope
from eventlog.streams import S, StreamKind
from rules_engine.championship.played import PlayedChampionship, conditions_in
from rules_engine.core.errors import Refused
from rules_engine.core.event import UnknownEvent
from rules_engine.people.clubs import ClubState
from tournaments.championships.archives.writing import NAMINGS, ArchiveHeader
from tournaments.results.models.standings import Standing
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.standings.queries import printing_order
from tournaments.results.standings.summary import work_out

Streams = Mapping[str, Sequence[PublicEnvelope]]

WITHHELD = "Name withheld"


class CheckedArchive(NamedTuple):
    name: str
    fingerprint: str
    events: int
    standings: list[Standing]
    # How many of those rows have no name. The chains hold without one.
    nameless: int
    # The positions of the events that were replayed from a blanked copy, on trust.
    blanked: list[int]


def check_archive(file: Iterable[bytes], trust_blanked: bool = False) -> CheckedArchive:
    streams = _chained(_events(file))
    blanked = _fill_in(streams, trust_blanked)
    if len(own := _of_kind(CHAMPIONSHIP, streams)) != 1:
        raise Refused("An archive must hold one championship.")
    [(id, events)] = own.items()
    championship = _replayed(CHAMPIONSHIP, events)
    if not championship.closed:
        raise Refused("The championship's closing is missing: the file is cut short.")
    heads = {stream: found[-1].hash for stream, found in streams.items() if found is not events}
    for stream in sorted(heads.keys() | championship.closed.heads.keys()):
        if heads.get(stream) != championship.closed.heads.get(stream):
            raise Refused(f"{stream} is not as it was at the close: events are cut or added.")
    duels = sorted(_of_kind(DUEL, streams).items(), key=lambda duel: duel[1][0].position)
    states = {id: _replayed(DUEL, found) for id, found in duels}
    played = PlayedChampionship.replayed(
        championship, states, conditions_in(championship, ClubState(), {})
    )
    rows = [row for row in work_out(id, played) if row.duellist_id]
    nameless = 0
    for row in rows:
        row.duellist = _duellist(str(row.duellist_id), streams)
        if not row.duellist.name:
            row.duellist.name, nameless = WITHHELD, nameless + 1
    count = sum(map(len, streams.values()))
    rows.sort(key=printing_order)
    return CheckedArchive(championship.name, events[-1].hash, count, rows, nameless, blanked)


def _events(file: Iterable[bytes]) -> Iterator[tuple[int, PublicEnvelope]]:
    lines = ((number, line) for number, line in enumerate(file, 1) if line.strip())
    number = 1
    try:
        msgspec.json.decode(next(lines, (1, b""))[1].decode("utf-8-sig"), type=ArchiveHeader)
        for number, line in lines:
            yield number, msgspec.json.decode(line, type=PublicEnvelope)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused(f"Line {number} is not part of a championship's archive: {error}.") from error


def _chained(events: Iterable[tuple[int, PublicEnvelope]]) -> Streams:
    streams: dict[str, list[PublicEnvelope]] = {}
    for number, event in events:
        earlier = streams.setdefault(event.stream, [])
        if not event.follows(earlier[-1].hash if earlier else ""):
            raise Refused(f"Line {number} was changed, or an event before it is missing.")
        earlier.append(event)
    return streams


def _fill_in(streams: Streams, trust: bool) -> list[int]:
    """Anyone could pass off another event as a blanked copy, so the reader must ask for them."""
    blanked = [e for found in streams.values() for e in found if e.blanked and e.payload is None]
    if blanked and not trust:
        raise Refused(
            f"The chains hold, but event {blanked[0].position} is only a copy with a hidden name "
            "blanked, which no hash vouches for. To replay such copies, add --trust-blanked."
        )
    for event in blanked:
        event.payload = event.blanked
    return sorted(event.position for event in blanked)


def _of_kind(kind: StreamKind[Any], streams: Streams) -> Streams:
    prefix = kind.stream("")
    return {name.removeprefix(prefix): streams[name] for name in streams if name.startswith(prefix)}


def _replayed(kind: StreamKind[S], events: Iterable[PublicEnvelope]) -> S:
    state = kind.start()
    for event in events:
        if event.payload is None:
            raise Refused(f"Event {event.position} is withheld, and the table depends on it.")
        try:
            kind.evolve(state, codec.decode(event.type, event.schema, event.payload))
        except (UnknownEvent, msgspec.DecodeError) as error:
            raise Refused(f"Event {event.position} cannot be read: {error}.") from error
    return state


def _duellist(id: str, streams: Streams) -> Duellist:
    last = [event for event in streams.get(DUELLIST.stream(id), ()) if event.type in NAMINGS][-1:]
    state = _replayed(DUELLIST, (event for event in last if event.payload))
    return Duellist(id=id, slug=state.slug or id, name=state.name)
