from django.db import models

from duellists.clubs.models import Club
from duellists.naming import Named
from eventlog.fields import LINK, KeyField


class Duellist(Named):
    club = models.ForeignKey(Club, related_name="duellists", **LINK)
    # One a line, so that an old spreadsheet still finds its duellist.
    former_names = models.TextField()

    # The profile that this one's results count for, if it has been merged.
    merged_into = KeyField(null=True, db_index=True)
    hidden = models.BooleanField(default=False)

    page = "duellist"

    class Meta(Named.Meta):
        indexes = (models.Index(fields=("sort_name", "slug"), name="duellist_by_name"),)
