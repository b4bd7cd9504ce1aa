from typing import Any, TypeVar

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


class KeyField(models.TextField[_Set, _Get]):
    """Text that sorts byte by byte, so that locks and lists have one order on both databases."""

    def db_parameters(self, connection: BaseDatabaseWrapper) -> Any:
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}


class HighestFirst(models.Index):
    """For an order that is descending, with no figure last. Only PostgreSQL must be told so."""

    def create_sql(self, model: Any, schema_editor: Any, using: str = "", **kwargs: Any) -> Any:
        order = "DESC NULLS LAST" if schema_editor.connection.vendor == "postgresql" else ""
        self.fields_orders = [(field, order) for field in self.fields]
        return super().create_sql(model, schema_editor, using, **kwargs)


# Streams are projected one by one in any order, so the database cannot police links between them.
LINK: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False}


class RowNumberField(models.BigIntegerField[_Set, _Get]):
    """A primary key that is SQLite's own row id, which saves writing an index at every commit."""

    def db_type(self, connection: Any) -> str:
        return "integer" if connection.vendor == "sqlite" else "bigint"
