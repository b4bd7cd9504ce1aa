"""Rows by key, for what every play reads. The ORM takes ten times as long to write the query."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

from eventlog.database import batched, execute_often, placeholders

M = TypeVar("M", bound=Model)


class _Reading(NamedTuple):
    select: str
    names: list[str]
    # As the ORM does for dates and booleans: a column's number, its expression and the function.
    converters: list[tuple[int, Any, Callable[..., Any]]]


def rows_where(model: type[M], field: str, among: Collection[str]) -> list[M]:
    """`filter(field__in=among)`, in no order. `field` is an attname."""
    select, names, converters = _reading(model, field)
    found = []
    for batch in batched(among):
        for row in map(list, execute_often(f"{select} IN ({placeholders(len(batch))})", batch)):
            for at, column, convert in converters:
                row[at] = convert(row[at], column, connection)
            found.append(model.from_db(DEFAULT_DB_ALIAS, names, row))
    return found


def row_where(model: type[M], field: str, value: str) -> M | None:
    return next(iter(rows_where(model, field, [value])), None)


@cache
def _reading(model: type[Model], key: str) -> _Reading:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    quoted = {field.attname: f'"{field.column}"' for field in fields}
    columns: list[Any] = [field.get_col(table) for field in fields]
    converters = [
        (at, column, convert)
        for at, column in enumerate(columns)
        for convert in (
            *connection.ops.get_db_converters(column),
            *column.get_db_converters(connection),
        )
    ]
    select = f'SELECT {", ".join(quoted.values())} FROM "{table}" WHERE {quoted[key]}'
    return _Reading(select, list(quoted), converters)
