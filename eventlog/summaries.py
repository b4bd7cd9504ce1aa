"""Summaries: figures that span streams, worked out after the write by whoever takes the mark."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from django.db import transaction
from django.db.models import F, Model

from eventlog import counters, showing, visibility
from eventlog.database import batched, insert, snapshot
from eventlog.models import Publication, StaleMark
from eventlog.process_locks import turn
from eventlog.progress import Progress, track, unwatched
from eventlog.projection import RowDifference, compare, compared_columns
from eventlog.streams import Mark

logger = logging.getLogger(__name__)

# The one key of a summary that covers the whole site.
SITE = "site"


@dataclass(frozen=True)
class Summary:
    """`compute` gives all the rows of `model` for some keys, which `column` holds.

    One in the `background` is slow. No write waits for it, and it runs after all the others.
    """

    name: str
    model: type[Model]
    column: str
    compute: Callable[[Sequence[str]], Iterable[Model]]
    keys: Callable[[], Iterable[str]]
    batch: int = 1
    # From the keys that one write outdates, to any others that are outdated with them.
    spreads_to: Callable[[Iterable[str]], Iterable[str]] | None = None
    background: bool = False
    # Summaries whose rows it is worked out from. It runs after them, and has one key.
    reads: tuple["Summary", ...] = ()

    def mark(self, key: str) -> Mark:
        return Mark(self.name, key)

    def all_keys(self) -> list[str]:
        """Every key that should have rows, and every key that does."""
        stored = self.model._default_manager.order_by().values_list(self.column, flat=True)
        return sorted({*self.keys(), *stored.distinct()})

    def is_behind(self, *keys: str) -> bool:
        """Whether any of these keys, or with none given any at all, awaits a worker."""
        marks = StaleMark.objects.filter(summary=self.name)
        return (marks.filter(key__in=keys) if keys else marks).exists()


@dataclass
class DraftSummary:
    """Rows worked out from one snapshot, and the marks that they answer."""

    summary: Summary
    keys: Sequence[str]
    position: int
    marks: list[int]
    rows: list[Model]
    # A summary that it reads was behind, so it must be worked out again.
    early: bool = False
    # For a background summary: what to change, if these are still the published editions.
    editions: dict[str, int] | None = None
    outdated: Sequence[object] = ()
    missing: Sequence[Model] = ()


SUMMARIES: dict[str, Summary] = {}


def register(*summaries: Summary) -> None:
    SUMMARIES.update((summary.name, summary) for summary in summaries)


def mark_stale(marks: Iterable[Mark]) -> None:
    marks = set(marks)
    for summary in SUMMARIES.values():
        if summary.spreads_to and (keys := [m.key for m in marks if m.summary == summary.name]):
            marks.update(map(summary.mark, summary.spreads_to(keys)))
        if summary.reads and {m.summary for m in marks} & {read.name for read in summary.reads}:
            marks.add(summary.mark(SITE))
    insert(StaleMark._meta.db_table, Mark._fields, sorted(marks))


def draft(summary: Summary, keys: Sequence[str]) -> DraftSummary:
    with snapshot():
        position = counters.read(counters.POSITION)
        marks = StaleMark.objects.filter(summary=summary.name, key__in=keys)
        seen = list(marks.values_list("pk", flat=True))
        rows = list(summary.compute(keys)) if seen else []
        early = any(read.is_behind() for read in summary.reads)
        drafted = DraftSummary(summary, keys, position, seen, rows, early)
        if seen and summary.background:
            _compare_ahead(drafted)
        return drafted


def _compare_ahead(drafted: DraftSummary) -> None:
    """Comparing a whole site's rows, or storing them all again, would hold up every writer."""
    summary, model = drafted.summary, drafted.summary.model
    published = Publication.objects.filter(summary=summary.name, key__in=drafted.keys)
    drafted.editions = dict.fromkeys(drafted.keys, 0) | dict(
        published.values_list("key", "edition")
    )
    columns = compared_columns(model)
    wanted = dict(zip(map(attrgetter(*columns), drafted.rows), drafted.rows, strict=True))
    stored = model._default_manager.filter(**{f"{summary.column}__in": drafted.keys})
    rows = stored.values_list(*columns, "pk").iterator()
    drafted.outdated = [row[-1] for row in rows if wanted.pop(row[:-1], None) is None]
    drafted.missing = list(wanted.values())


@transaction.atomic
def publish(drafted: DraftSummary) -> None:
    """Store a draft, except where a later one is out. Marks set since its snapshot stay."""
    summary, keys = drafted.summary, sorted(drafted.keys)
    Publication.objects.bulk_create(
        [Publication(summary=summary.name, key=key, position=0) for key in keys],
        ignore_conflicts=True,
    )
    published = Publication.objects.filter(summary=summary.name, key__in=keys).order_by("key")
    due = {
        r.key: r.edition for r in published.select_for_update() if r.position <= drafted.position
    }
    if due == drafted.editions:
        for ids in batched(drafted.outdated):
            summary.model._default_manager.filter(pk__in=ids).delete()
        RowDifference(summary.model, summary.column, [], [], list(drafted.missing)).apply()
    else:
        compare(summary.model, summary.column, sorted(due), drafted.rows).apply()
    published.filter(key__in=due).update(position=drafted.position, edition=F("edition") + 1)
    for marks in batched(drafted.marks):
        StaleMark.objects.filter(pk__in=marks).delete()
    if drafted.early:
        mark_stale(map(summary.mark, keys))


def catch_up(
    seconds: float | None = None, *, background: bool = True, progress: Progress = unwatched
) -> None:
    """Work off the marks now set, or as many as can be begun in `seconds`.

    Background summaries are left if time is short, or with `background=False`.
    """
    slow = _registered(background=True) if background and seconds is None else []
    _work_off([*_registered(background=False), *slow], seconds, progress)


def catch_up_background() -> None:
    """One worker at a time, so that a slow summary cannot occupy them all."""
    slow = _registered(background=True)
    if not StaleMark.objects.filter(summary__in=[summary.name for summary in slow]).exists():
        return
    with turn("background") as ours:
        if ours:
            _work_off(slow)


def _registered(*, background: bool) -> list[Summary]:
    found = [summary for summary in SUMMARIES.values() if summary.background is background]
    return sorted(found, key=lambda summary: bool(summary.reads))


@visibility.unlimited()
def _work_off(
    summaries: Sequence[Summary], seconds: float | None = None, progress: Progress = unwatched
) -> None:
    """One summary that fails holds up no other: its mark stays, and its error is raised last."""
    started = time.monotonic()
    failures = []
    for summary in summaries:
        if seconds is not None and time.monotonic() - started >= seconds:
            break
        marked = StaleMark.objects.filter(summary=summary.name).values_list("key", flat=True)
        due = list(marked.order_by("key").distinct())
        for keys in batched(
            track(due, f"Working out {summary.name}", len(due), progress), summary.batch
        ):
            if seconds is not None and time.monotonic() - started > seconds:
                break
            try:
                with showing.as_stored():
                    if (drafted := draft(summary, keys)).marks:
                        publish(drafted)
            except Exception as error:
                logger.exception("Could not work out %s for %s", summary.name, keys[0])
                failures.append(error)
    if failures:
        raise failures[0]
