from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Literal

import msgspec

from duellists.models.roster import HiddenName
from duellists.roster.blanked_events import blanked_payloads
from duellists.roster.hiding import NameBlanker
from duellists.roster.projection import DUELLIST
from eventlog import showing, store
from eventlog.chain import Envelope
from eventlog.errors import NotFound
from rules_engine.people.duellists import DuellistRegistered, DuellistRenamed
from tournaments.championships.archives.closings import closings
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP

NAMINGS = (DuellistRegistered.TYPE, DuellistRenamed.TYPE)


class ArchiveHeader(msgspec.Struct):
    format: Literal["duelmaster-championship"]
    version: Literal[1]


def archive_of(championship: Championship, as_of: int | None = None) -> bytes:
    lines = _lines(championship, _closed_at(championship, as_of))
    return b"".join(msgspec.json.encode(line) + b"\n" for line in lines)


def _closed_at(championship: Championship, as_of: int | None) -> int:
    if not (found := closings(championship.id, as_of)):
        then = "" if as_of is None else " This one had not yet closed."
        raise NotFound(f"A championship has an archive once it is closed.{then}")
    if found[0].reopened:
        raise NotFound(
            "This championship had been reopened. "
            f"For the archive of the closing before that, ask with as_of={found[0].position}."
        )
    return found[0].position


@showing.as_stored()
def _lines(championship: Championship, closed: int) -> list[msgspec.Struct]:
    """Of a duellist's stream, only the name at the close is shown: no claim, no former name."""
    history = store.load(CHAMPIONSHIP, championship.id, closed)
    assert history.state.closed
    streams = [history.stream, *history.state.closed.heads]
    hidden = set(map(DUELLIST.stream, HiddenName.objects.values_list("pk", flat=True)))
    blanker = NameBlanker.in_club(championship.club_id)
    lines: list[msgspec.Struct] = [ArchiveHeader("duelmaster-championship", 1)]
    for stream, events in groupby(store.read_streams(streams, closed), attrgetter("stream")):
        if stream.startswith(DUELLIST.stream("")):
            lines += _last_name_only(list(events), stream in hidden)
        else:
            lines += _blanked(list(events), blanker)
    return lines


def _last_name_only(events: list[Envelope], is_hidden: bool) -> Iterator[msgspec.Struct]:
    last = [event for event in events if event.type in NAMINGS][-1]
    for event in events:
        yield event.in_public(withhold=is_hidden or event is not last)


def _blanked(events: list[Envelope], blanker: NameBlanker) -> Iterator[msgspec.Struct]:
    id = events[0].stream.partition(":")[2]
    copies = blanked_payloads([event.payload for event in events], id, blanker)
    for event, copy in zip(events, copies, strict=True):
        if copy == event.payload:
            yield event.in_public(withhold=False)
        else:
            yield msgspec.structs.replace(event.in_public(withhold=True), blanked=copy)
