from django.db import models

from duellists.models.careers import StoredRecord
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from rules_engine.careers.handbook import CareerRecord


class Tally(StoredRecord):
    """A `CareerRecord` over the results that share a year, host club, division and championship.

    It keeps the id on those results. Merges are resolved when tallies are summed.
    """

    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)
    year = models.IntegerField(null=True)
    club = KeyField(db_index=True)
    division = KeyField()
    championship = KeyField(null=True)

    class Meta:
        indexes = (models.Index(fields=("championship", "year"), name="tally_by_season"),)


# The tallies of a `CareerRecord` that add up.
SUMS = tuple(name for name in CareerRecord.__struct_fields__ if name != "first_year")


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
    # How many share the record, and this one's place among them from 0, earliest first.
    holders = models.IntegerField()
    order = models.IntegerField(db_index=True)
