from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import models

from duellists.models.clubs import Duty, clubs_where
from eventlog.database import batched
from eventlog.fields import KeyField
from eventlog.operations import Caller
from eventlog.streams import Entry, History


class Tombstone(models.Model):
    """All that is projected of something that has been removed. Only organizers see it."""

    # The id of what was removed. An entry has no stream, so it is given one: see `entry_id`.
    id = KeyField(primary_key=True)
    # The name of its kind of stream, or `entry`.
    kind = KeyField()
    # The id of the stream that projects it.
    stream = KeyField(db_index=True)
    club = KeyField(db_index=True)
    # Of a duel or an entry.
    championship = KeyField(null=True, db_index=True)
    # Of an entry, which has no name of its own.
    duellist = KeyField(null=True)
    name = models.TextField()
    along_with = KeyField(db_index=True)
    # Of a club, whose roles go with it: the ids of its organizers' accounts.
    organizers = KeyField(default="")
    position = models.BigIntegerField()
    recorded_at = KeyField()
    actor = KeyField()

    class Meta:
        ordering = ("-position",)

    def __str__(self) -> str:
        return self.name

    @property
    def removed_at(self) -> datetime:
        return datetime.fromisoformat(self.recorded_at)

    @classmethod
    def of(cls, history: History[Any], name: str, club: str, **columns: Any) -> "Tombstone":
        """For a removed stream. Nothing follows a removal but the event that restores it."""
        whose = {"id": history.id, "stream": history.id, "kind": history.kind.name}
        return cls.left_by(history.entries[-1], name=name, club=club, **whose, **columns)

    @classmethod
    def left_by(cls, removal: Entry, **columns: Any) -> "Tombstone":
        return cls(
            along_with=getattr(removal.event, "along_with", ""),
            position=removal.position,
            recorded_at=removal.recorded_at,
            actor=removal.actor,
            **columns,
        )

    @classmethod
    def seen_by(cls, caller: Caller) -> models.QuerySet["Tombstone"]:
        """Those that the caller has the right to restore."""
        if caller.is_administrator:
            return cls.objects.all()
        if not caller.id:
            return cls.objects.none()
        own = models.Q(club__in=clubs_where(caller.id, Duty.ORGANIZE))
        return cls.objects.filter(own | models.Q(organizers__contains=caller.id))


def removed_among(ids: Iterable[str]) -> set[str]:
    rows = Tombstone.objects.order_by().values_list("id", flat=True)
    return {id for batch in batched(ids) for id in rows.filter(id__in=batch)}
