"""Work every projection out again, while the site stays up."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Substr

from eventlog import counters, store, summaries
from eventlog.database import batched
from eventlog.models import Head, Publication, StaleMark
from eventlog.progress import Progress, track, unwatched
from eventlog.projection import project
from eventlog.streams import KINDS, StreamKind

# Few enough that a writer hardly waits for their locks.
_STREAMS_PER_LOCK = 100
# A stale mark with this in place of a summary has a stream for its key.
PROJECTION = "projection"


def rebuild(progress: Progress = unwatched) -> None:
    for kind in KINDS.values():
        for rows in orphans(kind):
            rows.delete()
        ids = store.stream_ids(kind)
        tracked = track(ids, f"Replaying {kind.name}s", len(ids), progress)
        _project_again(kind, tracked)
    StaleMark.objects.filter(summary=PROJECTION).delete()
    with transaction.atomic():
        position = counters.advance(counters.POSITION, 0)
        Publication.objects.filter(position__gt=position).update(position=0)
    for summary in summaries.SUMMARIES.values():
        with transaction.atomic():
            summaries.mark_stale(map(summary.mark, summary.all_keys()))
    summaries.catch_up(progress=progress)
    counters.advance(counters.EPOCH)


def rebuild_marked() -> None:
    """A migration cannot run today's projections, so it marks the streams that need them."""
    marks = StaleMark.objects.filter(summary=PROJECTION)
    streams = sorted(set(marks.values_list("key", flat=True)))
    for kind in KINDS.values():
        prefix = kind.stream("")
        _project_again(
            kind, (one.removeprefix(prefix) for one in streams if one.startswith(prefix))
        )
    marks.delete()


def _project_again(kind: StreamKind[Any], ids: Iterable[str]) -> None:
    for batch in batched(ids, _STREAMS_PER_LOCK):
        with transaction.atomic():
            counters.advance(counters.REGISTER, 0)
            store.lock(map(kind.stream, batch))
            summaries.mark_stale(project(list(store.load_many(kind, batch).values())))


def orphans(kind: StreamKind[Any]) -> list[QuerySet[Any]]:
    """Rows that belong to no stream. Several kinds of stream may own rows of one table."""
    found = []
    for model, column in kind.tables.items():
        rows = model._default_manager.all()
        for owner in KINDS.values():
            if model in owner.tables:
                rows = rows.exclude(**{f"{column}__in": _ids(owner)})
        found.append(rows)
    return found


def _ids(kind: StreamKind[Any]) -> QuerySet[Any]:
    prefix = kind.stream("")
    heads = Head.objects.filter(stream__startswith=prefix)
    return heads.values(owner=Substr("stream", Value(len(prefix) + 1), output_field=TextField()))
