from collections.abc import Iterator
from typing import Any

from django.db import models

from eventlog.fields import KeyField
from eventlog.streams import History


class FormerSlug(models.Model):
    """An old address of a duel or a championship, which links and QR codes may still hold."""

    # The name of its kind of stream, which is also its model's.
    kind = KeyField()
    owner = KeyField(db_index=True)
    former = KeyField(db_index=True)
    current = KeyField()

    @classmethod
    def of(cls, history: History[Any]) -> Iterator["FormerSlug"]:
        state = history.state
        for slug in sorted(state.former_slugs - {state.slug}):
            yield cls(kind=history.kind.name, owner=history.id, former=slug, current=state.slug)
