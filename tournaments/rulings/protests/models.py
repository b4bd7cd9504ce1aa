from typing import Any

from django.db import models
from django.urls import reverse

from duellists.clubs.roles import within_duty
from duellists.models.clubs import Club, Duty
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from eventlog.operations import Caller
from tournaments.results.models.duels import Duel

OPEN, UPHELD, DISMISSED, OVERTURNED = STATUSES = ("open", "upheld", "dismissed", "overturned")


class Protest(models.Model):
    id = KeyField(primary_key=True)
    club = models.ForeignKey(Club, related_name="protests", **LINK)
    # Null only in a join: a duel can be removed after a protest.
    duel = models.ForeignKey(Duel, null=True, related_name="protests", **LINK)
    duellist = models.ForeignKey(Duellist, related_name="protests", **LINK)
    entry = models.IntegerField(null=True)
    typed_grounds = models.TextField()
    account = KeyField(db_index=True)
    status = models.TextField(choices=[(status, status.capitalize()) for status in STATUSES])
    ruling = models.IntegerField(null=True)
    # The ruling that has set aside the one which upheld it.
    overturned_by = models.IntegerField(null=True)
    typed_dismissal = models.TextField()
    opened = models.BigIntegerField()
    lodged_at = models.TextField()

    class Meta:
        ordering = ("-opened",)

    def __str__(self) -> str:
        return f"Protest by {self.duellist}"

    def get_absolute_url(self) -> str:
        return f"{reverse('protests')}#{self.id}"

    @property
    def grounds(self) -> str:
        return self.typed_grounds

    @property
    def dismissal(self) -> str:
        return self.typed_dismissal

    @classmethod
    def listed(cls) -> models.QuerySet["Protest"]:
        return cls.objects.select_related("club", "duel__championship", "duellist")

    @classmethod
    def seen_by(cls, caller: Caller) -> models.QuerySet[Any]:
        return within_duty(cls.listed(), caller, Duty.RULE) | cls.listed().filter(account=caller.id)
