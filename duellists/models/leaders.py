from django.db import models

from duellists.models.careers import StoredRecord
from duellists.models.ladders import LadderRow, Packed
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


class RecordPart(LadderRow):
    """Of the ladder of everyone's personal best in one record."""

    category = KeyField()
    statistic = KeyField()

    named_by = ("category", "statistic")

    class Meta:
        indexes = (
            models.Index(
                fields=("category", "statistic"),
                condition=models.Q(is_outline=True),
                name="record_outlines",
            ),
        )


class PersonalBests(Packed):
    """A duellist's rungs on the ladders of the records. Its id is theirs."""
