from django.db import models

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel


class Unsealing(models.Model):
    """One spell in which an official who competes could see rivals' designs."""

    # The id of the duel, or of the championship if all of it was unsealed.
    contest = KeyField(db_index=True)
    club = models.ForeignKey(Club, related_name="+", db_index=False, **LINK)
    championship = models.ForeignKey(Championship, null=True, related_name="+", **LINK)
    duel = models.ForeignKey(Duel, null=True, related_name="+", db_index=False, **LINK)
    account = KeyField(db_index=True)
    duellist = models.ForeignKey(Duellist, related_name="+", db_index=False, **LINK)
    reason = models.TextField()
    position = models.BigIntegerField()
    unsealed_at = KeyField()
    # Empty until it is sealed again.
    sealed_at = KeyField()

    class Meta:
        ordering = ("position",)
