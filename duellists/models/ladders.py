from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from django.db import models
from msgspec import msgpack

from eventlog.database import batched
from eventlog.fields import KeyField

T = TypeVar("T")


class Packed(models.Model):
    """A row of a summary that covers the site. It is only ever read whole, so it is MessagePack."""

    id = KeyField(primary_key=True)
    # The summary's key, which is the same in every row.
    scope = KeyField()
    data = models.BinaryField()

    class Meta:
        abstract = True

    @classmethod
    def unpacked(cls, ids: Iterable[str], shape: type[T]) -> dict[str, T]:
        """Those of the rows that exist."""
        decoder, rows = msgpack.Decoder(shape), cls._default_manager.values_list("id", "data")
        return {
            id: decoder.decode(data)
            for batch in batched(ids)
            for id, data in rows.filter(id__in=batch)
        }


class LadderRow(Packed):
    """A ladder's `Outline`, or the rungs of one of its parts."""

    is_outline = models.BooleanField()

    # The columns that say which ladder it is.
    named_by: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True


# The values of a ladder's `named_by`.
LadderName = tuple[Any, ...]
