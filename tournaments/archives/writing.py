from collections.abc import Iterator
from typing import Literal

import msgspec
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from duellists.roster.projection import DUELLIST
from eventlog import store
from eventlog.errors import NotFound
from rules_engine.duellists import DuellistRegistered, DuellistRenamed
from tournaments.championships.models import Championship
from tournaments.championships.projection import CHAMPIONSHIP

NAMINGS = (DuellistRegistered.TYPE, DuellistRenamed.TYPE)


class Header(msgspec.Struct):
    format: Literal["duelmaster-championship"]
    version: Literal[1]


def archive_download(championship: Championship) -> HttpResponse:
    disposition = content_disposition_header(True, f"{championship.slug}-archive.jsonl") or ""
    body = b"".join(msgspec.json.encode(line) + b"\n" for line in _lines(championship))
    return HttpResponse(body, "application/jsonl", headers={"Content-Disposition": disposition})


def _lines(championship: Championship) -> Iterator[msgspec.Struct]:
    """Of a duellist's stream, only the name at the close is shown: no claim, no former name."""
    if championship.closed is None:
        raise NotFound("A championship has an archive once it is closed.")
    history = store.load(CHAMPIONSHIP, championship.id, championship.closed)
    assert history.state.closed
    streams = [history.stream, *history.state.closed.heads]
    events = list(store.read_streams(streams, championship.closed))
    last_named = {event.stream: event.version for event in events if event.type in NAMINGS}
    yield Header("duelmaster-championship", 1)
    for event in events:
        personal = event.stream.startswith(DUELLIST.stream(""))
        yield event.in_public(withhold=personal and event.version != last_named[event.stream])
