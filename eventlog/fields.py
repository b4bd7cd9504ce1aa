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


# Streams are projected one by one in any order, so the database cannot police links between them.
LINK: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False}
