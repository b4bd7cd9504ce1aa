from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from duellists.roster.hiding import NameBlanker
from eventlog.fields import KeyField
from eventlog.streams import new_id
from rules_engine.core.text import counted
from tournaments.imports.preview import ImportPreview
from tournaments.imports.sheets.questions import Options


class ImportJob(models.Model):
    """An upload on its way in. An ordinary table: it names projections by id only."""

    class State(models.TextChoices):
        CHECKING = "checking"
        READY = "ready"
        SAVING = "saving"
        DONE = "done"
        REFUSED = "refused"

    PASTED = "Pasted cells"
    BUSY = (State.CHECKING, State.SAVING)

    id = KeyField(primary_key=True, default=new_id)
    account = KeyField(db_index=True)
    club = KeyField()
    # A name or id until the job is done, and then the id.
    championship = models.TextField()
    filename = models.TextField()
    rule_json = models.TextField(default="null")
    sheet = models.TextField(default="results")
    scale_json = models.TextField(default="null")
    options_json = models.TextField(default="{}")
    state = models.TextField(choices=State, default=State.CHECKING, db_index=True)
    stage = models.TextField(default="Waiting to start")
    percent = models.IntegerField(default=0)
    preview_json = models.TextField(default="{}")
    outdated = models.BooleanField(default=False)
    queued_at = models.DateTimeField(default=timezone.now)
    # When the job's runner last reported. It is left set by a runner that dies.
    heartbeat = models.DateTimeField(null=True)
    # How many runners have taken it since it was last queued.
    attempts = models.IntegerField(default=0)

    class Meta:
        ordering = ("-queued_at", "id")

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.id])

    @property
    def busy(self) -> bool:
        return self.state in self.BUSY

    @property
    def turn_name(self) -> str:
        """New each time that the job is queued, so that no earlier step's runner can have it."""
        return f"import-{self.id}-{self.queued_at:%H%M%S%f}"

    @cached_property
    def preview(self) -> ImportPreview:
        return self.unblanked_preview.blanked(NameBlanker.in_club(self.club))

    @cached_property
    def unblanked_preview(self) -> ImportPreview:
        """For matching answers to their questions. It is never shown."""
        return msgspec.json.decode(self.preview_json, type=ImportPreview)

    @property
    def options(self) -> Options:
        return msgspec.json.decode(self.options_json, type=Options)


class Upload(models.Model):
    """Apart from its job, or SQLite would rewrite the whole file at each step of progress."""

    job = models.OneToOneField(ImportJob, models.CASCADE, primary_key=True)
    data = models.BinaryField()


class PastImport(models.Model):
    """An import that was carried out. It outlasts its job, and whatever its undoing removes."""

    id = KeyField(primary_key=True)
    club = KeyField(db_index=True)
    championship = KeyField(null=True, db_index=True)
    into = models.TextField()
    filename = models.TextField()
    added = models.IntegerField()
    corrected = models.IntegerField()
    totals = models.IntegerField()
    # Positions in the log: its first event's, and its undoing's while it is undone.
    began = models.BigIntegerField()
    undone = models.BigIntegerField(null=True)

    # From its first event, for a page.
    made_at = made_by = ""

    class Meta:
        ordering = ("-began",)

    def __str__(self) -> str:
        return self.filename or "A spreadsheet"

    def summary(self) -> str:
        parts = [
            (self.added, f"added {counted(self.added, 'duel')}"),
            (self.corrected, f"corrected {counted(self.corrected, 'duel')}"),
            (self.totals, f"set the opening totals of {counted(self.totals, 'duellist')}"),
        ]
        return " and ".join(words for count, words in parts if count) or "changed no duel"


class ColumnChoices(models.Model):
    """What a club said that some columns hold, and all the headings of the sheet that had them."""

    club = KeyField(db_index=True)
    headings_json = models.TextField()
    fields_json = models.TextField()
    # The import that taught them. They are passed over while it is undone.
    taught_by = KeyField(default="")

    class Meta:
        ordering = ("-id",)
