from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from duellists.clubs.roles import within_duty
from duellists.models.clubs import Duty
from eventlog.fields import KeyField
from eventlog.operations import Caller
from eventlog.streams import new_id
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading
from tournaments.results.models.championships import Championship

WAITING, CONFIRMED, DECLINED, WITHDRAWN = ("waiting", "confirmed", "declined", "withdrawn")


class ReportedSheet(msgspec.Struct):
    """Lines hold ids, so a rename cannot misdirect one. `newcomers` names those on no roster."""

    heading: Heading
    lines: tuple[SheetLine, ...]
    newcomers: dict[str, str]


class Report(models.Model):
    """An ordinary table. Only the duel that an organizer makes of a report reaches the log."""

    id = KeyField(primary_key=True, default=new_id)
    club = KeyField(db_index=True)
    championship = KeyField(db_index=True)
    account = KeyField(db_index=True)
    # The sender's own, on this sheet.
    duellist = KeyField()
    sheet_json = models.TextField()
    note = models.TextField()
    sent_at = models.DateTimeField(default=timezone.now)
    status = models.TextField(default=WAITING)
    answered_at = models.DateTimeField(null=True)
    reason = models.TextField(default="")
    duel = KeyField(default="")
    amended = models.BooleanField(default=False)

    class Meta:
        ordering = ("-sent_at", "id")

    def __str__(self) -> str:
        return self.sheet.heading.name

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.id])

    @cached_property
    def sheet(self) -> ReportedSheet:
        return msgspec.json.decode(self.sheet_json, type=ReportedSheet)

    @property
    def is_waiting(self) -> bool:
        return self.status == WAITING

    @classmethod
    def seen_by(cls, caller: Caller) -> models.QuerySet["Report"]:
        # Its championship may be a draft again, or missing from a log that was restored.
        rows = cls.objects.filter(championship__in=Championship.seen_by(caller).values("id"))
        return within_duty(rows, caller, Duty.ORGANIZE) | rows.filter(account=caller.id)
