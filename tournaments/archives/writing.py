from collections.abc import Iterator
from typing import Literal

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from duellists.roster.models import HiddenName
from duellists.roster.projection import DUELLIST
from duellists.roster.veil import Veil
from eventlog import store
from eventlog.errors import NotFound
from rules_engine.duellists import DuellistRegistered, DuellistRenamed
from tournaments.archives.closings import closings
from tournaments.archives.things import Renaming
from tournaments.championships.models import Championship
from tournaments.championships.projection import CHAMPIONSHIP

NAMINGS = (DuellistRegistered.TYPE, DuellistRenamed.TYPE)


class Header(msgspec.Struct):
    format: Literal["duelmaster-championship"]
    version: Literal[1]


def archive_download(championship: Championship, as_of: int | None = None) -> HttpResponse:
    disposition = content_disposition_header(True, f"{championship.slug}-archive.jsonl") or ""
    lines = _lines(championship, _closed_at(championship, as_of))
    body = b"".join(msgspec.json.encode(line) + b"\n" for line in lines)
    return HttpResponse(body, "application/jsonl", headers={"Content-Disposition": disposition})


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


def _lines(championship: Championship, closed: int) -> Iterator[msgspec.Struct]:
    """Of a duellist's stream, only the name at the close is shown: no claim, no former name."""
    history = store.load(CHAMPIONSHIP, championship.id, closed)
    assert history.state.closed
    streams = [history.stream, *history.state.closed.heads]
    events = list(store.read_streams(streams, closed))
    last_named = {event.stream: event.version for event in events if event.type in NAMINGS}
    hidden = set(map(DUELLIST.stream, HiddenName.objects.values_list("pk", flat=True)))
    veil = Veil.of(championship)
    renamed = Renaming((event.payload for event in events), veil)
    yield Header("duelmaster-championship", 1)
    for event in events:
        if event.stream.startswith(DUELLIST.stream("")):
            shown = event.version == last_named[event.stream] and event.stream not in hidden
            yield event.in_public(withhold=not shown)
        elif (blanked := veil.payload(renamed(event.payload))) != event.payload:
            yield msgspec.structs.replace(event.in_public(withhold=True), blanked=blanked)
        else:
            yield event.in_public(withhold=False)
