"""Work every projection out again, while the site stays up."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Substr

from eventlog import counters, store, summaries
from eventlog.database import snapshot
from eventlog.models import Head, Publication, StaleMark
from eventlog.progress import Progress, unwatched
from eventlog.projection import compare, differences, mend, project
from eventlog.spreading.catching_up import WorkOutSummary
from eventlog.spreading.shares import StreamShare
from eventlog.spreading.spreader import spreading
from eventlog.streams import KINDS, StreamKind

# A stale mark with this in place of a summary has a stream for its key.
PROJECTION = "projection"


class RebuildStreams(StreamShare, frozen=True):
    def do(self) -> list[str]:
        _project_again(KINDS[self.kind], self.ids)
        return []


class RebuildSummary(WorkOutSummary, frozen=True):
    def do(self) -> list[str]:
        # Were a whole site's keys marked at once, a live table would wait its turn among them.
        _mark_stale(summaries.SUMMARIES[self.summary], self.keys)
        return super().do()


def rebuild(progress: Progress = unwatched, processes: int | None = 1) -> None:
    """With None for `processes`, it uses the workers or every core."""
    with spreading(processes) as spreader:
        for kind in KINDS.values():
            for rows in orphans(kind):
                rows.delete()
            spreader.do(RebuildStreams.covering(kind.name, store.stream_ids(kind)), progress)
        StaleMark.objects.filter(summary=PROJECTION).delete()
        with transaction.atomic():
            position = counters.advance(counters.POSITION, 0)
            Publication.objects.filter(position__gt=position).update(position=0)
        shares = [
            share
            for summary in summaries.SUMMARIES.values()
            if not summary.reads
            for share in RebuildSummary.covering(summary, summary.all_keys())
        ]
        spreader.do(shares, progress)
    for summary in summaries.SUMMARIES.values():
        if summary.reads:
            _mark_stale(summary, summary.all_keys())
    summaries.catch_up(progress=progress)
    counters.advance(counters.EPOCH)


def rebuild_marked() -> None:
    """A migration cannot run today's projections, so it marks the streams that need them."""
    marks = StaleMark.objects.filter(summary=PROJECTION)
    streams = sorted(set(marks.values_list("key", flat=True)))
    for kind in KINDS.values():
        prefix = kind.stream("")
        ids = [one.removeprefix(prefix) for one in streams if one.startswith(prefix)]
        for share in RebuildStreams.covering(kind.name, ids):
            share.do()
    marks.delete()


@transaction.atomic
def _mark_stale(summary: summaries.Summary, keys: Sequence[str]) -> None:
    summaries.mark_stale(map(summary.mark, keys))


def _project_again(kind: StreamKind[Any], ids: Sequence[str]) -> None:
    """Replays with no lock held, so that processes wait neither for each other nor for writers.

    Rows that are right in one snapshot stay right, since every write keeps them so.
    """
    with snapshot():
        histories = list(store.load_many(kind, ids).values())
        wrong = [difference for difference in differences(kind, histories) if difference.owners]
        if not wrong:
            return
        versions = {history.stream: history.version for history in histories}
        given = kind.given and kind.given(histories)
    with transaction.atomic():
        counters.advance(counters.REGISTER, 0)
        if store.lock(versions) == versions and given == (kind.given and kind.given(histories)):
            # The wanted rows still hold, though another process may have stored them meanwhile.
            marks = mend(kind, (compare(d.model, d.column, d.owners, d.wanted) for d in wrong))
        else:
            marks = project(list(store.load_many(kind, ids).values()))
        # Every summary is about to be worked out whole, so there is no use in listing the changes.
        summaries.mark_stale(mark._replace(change=summaries.WHOLE) for mark in marks)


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
