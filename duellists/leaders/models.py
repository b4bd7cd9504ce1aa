from django.db import models

from duellists.roster.models import Duellist
from eventlog.fields import LINK, KeyField


class Tally(models.Model):
    """A `Record` over the results that share a year, host club, division and championship.

    It keeps the id on those results. Merges are resolved when tallies are summed.
    """

    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)
    year = models.IntegerField(null=True, db_index=True)
    club = KeyField()
    division = KeyField()
    championship = KeyField(null=True, db_index=True)
    first_year = models.IntegerField(null=True)
    duels = models.IntegerField()
    half_wins = models.IntegerField()
    deaths = models.IntegerField()
    vehicle_kills = models.BigIntegerField()
    duel_deaths = models.IntegerField()
    sp_duels = models.IntegerField()
    shots = models.BigIntegerField()
    hits = models.BigIntegerField()
    tha_duels = models.IntegerField()
    combatants_killed = models.BigIntegerField()
    cka_duels = models.IntegerField()


# The tallies of a `Record` that add up.
SUMS = (
    *("duels", "half_wins", "deaths", "vehicle_kills", "duel_deaths", "sp_duels"),
    *("shots", "hits", "tha_duels", "combatants_killed", "cka_duels"),
)


class Best(models.Model):
    """One holder of one record. `value` is as printed."""

    # The summary's key, which is the same in every row.
    scope = KeyField()
    category = models.TextField()
    statistic = models.TextField()
    value = models.TextField()
    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)
    year = models.IntegerField(null=True)
    duel = KeyField(null=True)
    last_duel = KeyField(null=True)
