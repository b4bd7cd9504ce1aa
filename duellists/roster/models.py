from django.db import models

from duellists.clubs.models import Club
from duellists.naming import Named
from eventlog.fields import LINK


class Duellist(Named):
    club = models.ForeignKey(Club, related_name="duellists", **LINK)
    # One a line, so that an old spreadsheet still finds its duellist.
    former_names = models.TextField()

    page = "duellist"

    class Meta(Named.Meta):
        indexes = (models.Index(fields=("sort_name", "slug"), name="duellist_by_name"),)
