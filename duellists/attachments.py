"""Rows of other streams that go and come back with something removed, as a garage does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Model

from duellists.models.tombstones import removed_among
from eventlog import store
from eventlog.streams import History, S, StreamKind
from rules_engine.core.removal import Removed, Restored


def attached(kind: StreamKind[S], *links: str, to: Sequence[StreamKind[Any]]) -> StreamKind[S]:
    """The same kind of stream, less each row in which one of the `links` names a removed thing.

    `to` are the kinds of stream that those columns can name.
    """
    owners = {owner.name for owner in to}

    def linked(row: Model) -> set[str]:
        return {id for link in links if (id := getattr(row, link, None))}

    def given(histories: Sequence[History[S]]) -> tuple[set[str], list[Any]]:
        own = [kind.given(histories)] if kind.given else []
        rows = (row for history in histories for row in kind.rows(history, *own))
        return removed_among({id for row in rows for id in linked(row)}), own

    def rows(history: History[S], given: tuple[set[str], list[Any]]) -> Iterator[Model]:
        removed, own = given
        return (row for row in kind.rows(history, *own) if removed.isdisjoint(linked(row)))

    def moved_by(saving: Sequence[History[Any]]) -> set[str]:
        moved = set(kind.moved_by(saving)) if kind.moved_by else set()
        ids = {one.id for one in saving if one.kind.name in owners and _comes_or_goes(one)}
        # A stream may have its owner's id, and then need not mention it.
        return moved | ids | store.mentioning(kind, ids)

    return replace(kind, rows=rows, given=given, moved_by=moved_by, reads=(*kind.reads, *to))


def _comes_or_goes(history: History[Any]) -> bool:
    return any(isinstance(event, Removed | Restored) for event in history.pending)
