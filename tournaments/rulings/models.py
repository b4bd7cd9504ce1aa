from django.db import models
from django.urls import reverse

from duellists.clubs.models import Club
from duellists.roster.models import Duellist
from eventlog.fields import LINK, KeyField
from tournaments.championships.models import Championship
from tournaments.duels.models import Duel


class Ruling(models.Model):
    """A disqualification or, if it `overturns` a ruling, an overturn."""

    number = models.IntegerField(primary_key=True)
    club = models.ForeignKey(Club, related_name="rulings", **LINK)
    championship = models.ForeignKey(Championship, null=True, related_name="rulings", **LINK)
    # It lives in its duel's stream if it has a duel, and otherwise in its championship's.
    duel = models.ForeignKey(Duel, null=True, related_name="rulings", **LINK)
    championship_stream = KeyField(null=True, db_index=True)
    duellist = models.ForeignKey(Duellist, related_name="rulings", **LINK)
    reason = models.TextField()
    overturns = models.IntegerField(null=True)
    overturned_by = models.IntegerField(null=True)
    official = KeyField()
    recorded_at = models.TextField()

    class Meta:
        ordering = ("-number",)

    def __str__(self) -> str:
        return f"Ruling {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("ruling", args=[self.number])

    @classmethod
    def listed(cls) -> models.QuerySet["Ruling"]:
        return cls.objects.select_related("club", "duellist", "duel", "championship")

    @property
    def scope(self) -> Duel | Championship | None:
        return self.duel or self.championship

    @property
    def in_force(self) -> bool:
        return self.overturned_by is None

    @property
    def decision(self) -> str:
        if self.overturns:
            return f"Ruling {self.overturns} on {self.duellist} is overturned"
        return f"{self.duellist} is disqualified from {self.scope}"
