from django.db import models
from django.db.models.functions import Now

from eventlog.fields import KeyField, RowNumberField


class StoredEvent(models.Model):
    """Written by `eventlog.store` alone. Triggers refuse every change."""

    position = RowNumberField(primary_key=True)
    stream = KeyField()
    version = models.IntegerField()
    type = models.TextField()
    schema = models.IntegerField()
    actor = models.TextField()
    # These two are hashed, so they are text: no database may reformat them.
    recorded_at = models.TextField()
    payload = models.TextField()
    command = models.TextField()
    salt = models.TextField()
    digest = models.TextField()
    hash = models.TextField()

    class Meta:
        db_table = "eventlog_event"
        verbose_name = "event"
        constraints = (models.UniqueConstraint(fields=("stream", "version"), name="one_version"),)

    def __str__(self) -> str:
        return f"Event {self.position}: {self.type}"


class Head(models.Model):
    """A stream's last event. Writers lock this row."""

    stream = KeyField(primary_key=True)
    version = models.IntegerField()
    hash = models.TextField()


class Counter(models.Model):
    name = KeyField(primary_key=True)
    value = models.BigIntegerField()


class Receipt(models.Model):
    """The answer that a command gave, kept for its retries."""

    command = KeyField(primary_key=True)
    request = models.TextField()
    answer = models.TextField()


class StaleMark(models.Model):
    """Marking again adds a row, so writers never wait for workers and no mark is lost."""

    summary = KeyField()
    key = KeyField()
    change = KeyField(db_default="")
    marked_at = models.DateTimeField(db_default=Now())

    class Meta:
        indexes = (models.Index(fields=("summary", "key"), name="stale_by_key"),)


class Publication(models.Model):
    """The position in the log from which a summary was last worked out."""

    summary = KeyField()
    key = KeyField()
    position = models.BigIntegerField()
    # How many times it has been published, which can happen twice at one position.
    edition = models.BigIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("summary", "key"), name="one_publication"),)
