"""The few things that SQLite and PostgreSQL must be asked for differently."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction

T = TypeVar("T")

# Below the 999 parameters that any SQLite build allows.
BATCH = 900


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as of one moment, holding up no writer."""
    if connection.in_atomic_block:
        yield
    elif is_postgresql():
        with transaction.atomic():
            execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.ensure_connection()
        sqlite: Any = connection
        mode, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = mode


@contextmanager
def filling() -> Iterator[None]:
    """One transaction that fills an empty site.

    PostgreSQL has no statistics until it ends, and would scan each table again for every batch.
    """
    with transaction.atomic():
        if is_postgresql():
            execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        yield
        if is_postgresql():
            execute("RESET enable_seqscan; RESET jit; ANALYZE")


def execute(sql: str, params: Iterable[Any] | None = None) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, None if params is None else list(params))
        return list(cursor.fetchall()) if cursor.description else []


def insert(table: str, columns: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    """Plain rows in bulk. The ORM takes several times as long, with the write lock held."""
    if not (listed := [tuple(row) for row in rows]):
        return
    quoted = connection.ops.quote_name
    target = f"{quoted(table)} ({', '.join(map(quoted, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if is_postgresql():
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in listed:
                    copy.write_row(row)
        else:
            marks = placeholders(len(listed[0]))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", listed)


def placeholders(count: int) -> str:
    return ", ".join(["%s"] * count)


def batched(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
