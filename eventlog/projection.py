"""Keeps tables equal to what the log says. Writes, workers, `rebuild` and `verify` share this."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

from django.db import connection
from django.db.models import DateField, Field, Model, QuerySet

from eventlog.database import batched, insert
from eventlog.streams import KINDS, History, Mark, StreamKind

T = TypeVar("T")

# Their rows are all in memory together. In a rebuild, writers wait while they are stored.
STREAMS_AT_ONCE = 200


@dataclass
class RowDifference:
    """The owners whose stored rows are not the wanted ones, with both sets of rows."""

    model: type[Model]
    column: str
    owners: list[str]
    stored: list[Model]
    wanted: list[Model]

    def apply(self) -> None:
        if self.stored:
            _owned_by(self.model, self.column, self.owners).delete()
        if self.wanted:
            fields = _fields(self.model)
            rows = _database_values(fields, self.wanted)
            insert(self.model._meta.db_table, [str(field.column) for field in fields], rows)


def compare(
    model: type[Model], column: str, owners: Sequence[str], wanted: Iterable[Model]
) -> RowDifference:
    """`column` says which owner each row belongs to. At most one batch of owners at a time."""
    names = compared_columns(model)
    fresh = _by_owner(wanted, attrgetter(column))
    rows = _owned_by(model, column, owners).values_list(*names)
    stored = _by_owner(rows, itemgetter(names.index(column)))
    values = attrgetter(*names)
    difference = RowDifference(model, column, [], [], [])
    for owner in owners:
        old, new = stored.get(owner, []), fresh.get(owner, [])
        if len(old) != len(new) or not _same_in_any_order(old, list(map(values, new))):
            difference.owners.append(owner)
            difference.stored.extend(model.from_db(rows.db, names, row) for row in old)
            difference.wanted.extend(new)
    return difference


def _same_in_any_order(one: list[Any], other: list[Any]) -> bool:
    # Most are empty, or come back in the order that they were stored. Counting is far slower.
    return one == other or Counter(one) == Counter(other)


def differing(
    model: type[Model], column: str, owners: Sequence[str], wanted: Iterable[Model]
) -> list[str]:
    """Only the owners that `compare` would find. The stored rows are never all in memory."""
    names = compared_columns(model)
    owed = Counter(map(attrgetter(*names), wanted))
    owed.subtract(_owned_by(model, column, owners).values_list(*names).iterator())
    return sorted({row[names.index(column)] for row, count in owed.items() if count})


def differences(kind: StreamKind[Any], histories: Sequence[History[Any]]) -> list[RowDifference]:
    rows: dict[type[Model], list[Model]] = {model: [] for model in kind.tables}
    given = [kind.given(histories)] if kind.given else []
    for history in histories:
        for row in kind.rows(history, *given):
            rows[type(row)].append(row)
    ids = [history.id for history in histories]
    return [compare(model, column, ids, rows[model]) for model, column in kind.tables.items()]


def project(histories: Sequence[History[Any]]) -> set[Mark]:
    """Bring these streams' own rows up to date, and say what that makes stale."""
    marks: set[Mark] = set()
    # As in a rebuild, so that what a stream is given has been projected before it.
    for kind in KINDS.values():
        of_kind = (history for history in histories if history.kind is kind)
        for batch in batched(of_kind, STREAMS_AT_ONCE):
            marks |= mend(kind, differences(kind, batch))
    return marks


def mend(kind: StreamKind[Any], found: Iterable[RowDifference]) -> set[Mark]:
    """Store the wanted rows, and say what that makes stale."""
    marks: set[Mark] = set()
    for difference in found:
        difference.apply()
        for row in (*difference.stored, *difference.wanted):
            marks.update(kind.stale(row))
    return marks


def leaves_rows_alone(history: History[Any]) -> bool:
    """Whether its rows are known to be what they were when it was recalled, as after most plays."""
    if not (before := history.as_recalled):
        return False
    kind = history.kind
    given = [kind.given([before, history])] if kind.given else []
    was, now = ([_contents(row) for row in kind.rows(one, *given)] for one in (before, history))
    return was == now


def _contents(row: Model) -> tuple[object, ...]:
    return type(row), attrgetter(*compared_columns(type(row)))(row)


def compared_columns(model: type[Model]) -> list[str]:
    """Two rows are the same if these are. A number that the database gave is not among them."""
    return [field.attname for field in _fields(model)]


@cache
def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not field.auto_created]


def _database_values(fields: Sequence["Field[Any, Any]"], rows: Iterable[Model]) -> list[list[Any]]:
    values = attrgetter(*(field.attname for field in fields))
    table = [list(values(row)) for row in rows]
    for index, field in enumerate(fields):
        # Text, numbers and booleans go to both drivers as they are.
        if isinstance(field, DateField):
            prepared = cache(lambda value, field=field: field.get_db_prep_save(value, connection))
            for row in table:
                row[index] = prepared(row[index])
    return table


def _owned_by(model: type[Model], column: str, owners: Sequence[str]) -> QuerySet[Model]:
    return model._base_manager.filter(**{f"{column}__in": owners}).order_by()


def _by_owner(rows: Iterable[T], owner: Callable[[T], str]) -> dict[str, list[T]]:
    owned: dict[str, list[T]] = {}
    for row in rows:
        owned.setdefault(owner(row), []).append(row)
    return owned
