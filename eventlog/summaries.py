"""Summaries: figures that span streams, worked out after the write by whoever takes the mark."""

import logging
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import filterfalse
from operator import attrgetter

from django.db import transaction
from django.db.models import Exists, F, Model
from msgspec import msgpack

from eventlog import counters, showing, visibility
from eventlog.database import batched, insert, snapshot
from eventlog.models import Publication, StaleMark
from eventlog.process_locks import turn
from eventlog.progress import Progress, track, unwatched
from eventlog.projection import RowDifference, compare, compared_columns, differing
from eventlog.streams import Mark

logger = logging.getLogger(__name__)

# The one key of a summary that covers the whole site.
SITE = "site"
# A mark's change, if everything must be worked out again.
WHOLE = ""
# A mark's change, if it only says that a summary awaits one that it reads.
_AWAITING = "-"
# With more changes than this, listing and following them saves little over starting again.
MOST_CHANGES = 2_000


@dataclass
class Revision:
    """The stored rows to delete, by table and primary key, and the rows to add."""

    outdated: dict[type[Model], list[object]] = field(default_factory=dict)
    missing: list[Model] = field(default_factory=list)
    # The changes that this is to the summaries that read these rows.
    passed_on: set[str] = field(default_factory=set)

    def delete(self, model: type[Model], pks: Iterable[object]) -> None:
        self.outdated.setdefault(model, []).extend(pks)

    def apply(self, summary: "Summary") -> None:
        for model in summary.tables:
            for ids in batched(self.outdated.get(model, ())):
                model._default_manager.filter(pk__in=ids).delete()
            rows = [row for row in self.missing if type(row) is model]
            RowDifference(model, summary.column, [], [], rows).apply()


@dataclass(frozen=True)
class Summary:
    """`compute` gives all the rows of `model` for some keys, which `column` holds.

    One in the `background` is slow. No write waits for it, and it runs after all the others.

    One that can `resume` is in the background and has one key. Given the changes that its marks
    name, `resume` says how to make the stored rows into those that `compute` would now give.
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
    # Summaries whose rows it is worked out from. It runs after them, and has one key. Its changes
    # are the keys that they publish or, from one that resumes, what its revision passes on.
    reads: tuple["Summary", ...] = ()
    resume: Callable[[Collection[str]], Revision] | None = None
    # Other tables that `compute` fills, each with the same `column`.
    other_models: tuple[type[Model], ...] = ()
    # Whether a key has too much behind it for a write to wait while it is worked out.
    is_large: Callable[[str], bool] | None = None

    @property
    def tables(self) -> tuple[type[Model], ...]:
        return self.model, *self.other_models

    def mark(self, key: str, change: str = WHOLE) -> Mark:
        return Mark(self.name, key, change)

    def differing(self, keys: Sequence[str]) -> list[str]:
        """Those of the keys whose stored rows are not what a whole computation gives."""
        if not self.resume:
            return differing(self.model, self.column, keys, self.compute(keys))
        revision = _compared(self, keys, self.compute(keys))
        return list(keys) if revision.outdated or revision.missing else []

    def all_keys(self) -> list[str]:
        """Every key that should have rows, and every key that does."""
        found = set(self.keys())
        for model in self.tables:
            stored = model._default_manager.order_by().values_list(self.column, flat=True)
            found.update(stored.distinct())
        return sorted(found)

    def published(self, key: str) -> int | None:
        """The position that a key's rows are as of, or None while they are behind."""
        # One query, or a worker could clear the marks after the old position had been read.
        marks = StaleMark.objects.filter(summary=self.name, key=key)
        current = Publication.objects.filter(~Exists(marks), summary=self.name, key=key)
        return current.values_list("position", flat=True).first()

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
    # A summary that it reads was behind, so it stays marked.
    early: bool
    rows: list[Model] = field(default_factory=list)
    # For a background summary: what to change, if these are still the published editions.
    editions: dict[str, int] | None = None
    revision: Revision = field(default_factory=Revision)


SUMMARIES: dict[str, Summary] = {}


def register(*summaries: Summary) -> None:
    SUMMARIES.update((summary.name, summary) for summary in summaries)


def mark_stale(marks: Iterable[Mark]) -> None:
    marks = set(marks)
    for summary in SUMMARIES.values():
        own = [mark for mark in marks if mark.summary == summary.name]
        if not own:
            continue
        if summary.spreads_to:
            marks.update(map(summary.mark, summary.spreads_to([mark.key for mark in own])))
        if summary.resume and len(own) > MOST_CHANGES:
            marks.difference_update(own)
            marks.add(summary.mark(SITE))
        marks.update(reader.mark(SITE, _AWAITING) for reader in _readers(summary))
    insert(StaleMark._meta.db_table, Mark._fields, sorted(marks))


def _readers(summary: Summary) -> list[Summary]:
    return [reader for reader in SUMMARIES.values() if summary in reader.reads]


def draft(summary: Summary, keys: Sequence[str]) -> DraftSummary:
    with snapshot():
        position = counters.read(counters.POSITION)
        marks = StaleMark.objects.filter(summary=summary.name, key__in=keys)
        seen = dict(marks.values_list("pk", "change"))
        early = any(read.is_behind() for read in summary.reads)
        drafted = DraftSummary(summary, keys, position, list(seen), early)
        if not seen:
            return drafted
        changes = set(seen.values()) - {_AWAITING}
        if not summary.resume:
            drafted.rows = list(summary.compute(keys))
            if summary.background:
                drafted.revision = _compared(summary, keys, drafted.rows)
                drafted.revision.passed_on.update(keys)
        elif WHOLE in changes or len(changes) > MOST_CHANGES:
            drafted.revision = _compared(summary, keys, summary.compute(keys))
            drafted.revision.passed_on.add(WHOLE)
        else:
            drafted.revision = summary.resume(changes)
        if summary.background:
            published = Publication.objects.filter(summary=summary.name, key__in=keys)
            drafted.editions = dict.fromkeys(keys, 0) | dict(
                published.values_list("key", "edition")
            )
        return drafted


def _compared(summary: Summary, keys: Sequence[str], wanted: Iterable[Model]) -> Revision:
    """Comparing a whole site's rows under the lock, or storing them all, would hold up writers.

    They are compared by digest, so that only those that are missing stay in memory.
    """
    stored: dict[tuple[type[Model], bytes], list[object]] = {}
    for model in summary.tables:
        rows = model._default_manager.filter(**{f"{summary.column}__in": keys})
        for *values, pk in rows.values_list(*compared_columns(model), "pk").iterator():
            stored.setdefault((model, _digest(values)), []).append(pk)
    values_of = {model: attrgetter(*compared_columns(model)) for model in summary.tables}
    revision = Revision()
    for row in wanted:
        if same := stored.get((type(row), _digest(values_of[type(row)](row)))):
            same.pop()
        else:
            revision.missing.append(row)
    for (model, _), unwanted in stored.items():
        if unwanted:
            revision.delete(model, unwanted)
    return revision


def _digest(values: Sequence[object]) -> bytes:
    return sha256(msgpack.encode(values)).digest()


@transaction.atomic
def publish(drafted: DraftSummary) -> bool:
    """Store a draft, except where a later one is out. Marks set since its snapshot stay.

    False if the summary resumes and another worker has published it since. The revision is then
    one of rows that may be gone, so nothing is done, and the marks that are left need a new draft.
    """
    summary, keys = drafted.summary, sorted(drafted.keys)
    Publication.objects.bulk_create(
        [Publication(summary=summary.name, key=key, position=0) for key in keys],
        ignore_conflicts=True,
    )
    published = Publication.objects.filter(summary=summary.name, key__in=keys).order_by("key")
    editions = {
        row.key: row.edition
        for row in published.select_for_update()
        if summary.resume or row.position <= drafted.position
    }
    if editions == drafted.editions:
        drafted.revision.apply(summary)
    elif summary.resume:
        return False
    else:
        compare(summary.model, summary.column, sorted(editions), drafted.rows).apply()
    published.filter(key__in=editions).update(position=drafted.position, edition=F("edition") + 1)
    for marks in batched(drafted.marks):
        StaleMark.objects.filter(pk__in=marks).delete()
    mark_stale(_following(drafted))
    return True


def _following(drafted: DraftSummary) -> list[Mark]:
    """The marks that publishing a draft sets."""
    marks = [
        reader.mark(SITE, change)
        for reader in _readers(drafted.summary)
        for change in drafted.revision.passed_on
    ]
    if drafted.early:
        marks.append(drafted.summary.mark(SITE, _AWAITING))
    return marks


@visibility.unlimited()
@showing.as_stored()
def work_out(summary: Summary, keys: Sequence[str]) -> None:
    """Answer the marks that these keys have. A draft that was overtaken is made again."""
    while (drafted := draft(summary, keys)).marks and not publish(drafted):
        del drafted  # Two drafts of a whole site would take twice the memory.


def catch_up(
    seconds: float | None = None, *, background: bool = True, progress: Progress = unwatched
) -> None:
    """Work off the marks now set, or as many as can be begun in `seconds`.

    With `seconds`, large keys and background summaries are left. So are the latter with
    `background=False`.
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
        if seconds is not None and summary.is_large:
            due = list(filterfalse(summary.is_large, due))
        for keys in batched(
            track(due, f"Working out {summary.name}", len(due), progress), summary.batch
        ):
            if seconds is not None and time.monotonic() - started > seconds:
                break
            try:
                work_out(summary, keys)
            except Exception as error:
                logger.exception("Could not work out %s for %s", summary.name, keys[0])
                failures.append(error)
    if failures:
        raise failures[0]
