from django.db import models
from django.db.models import F, Q

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField


class MergeRequest(models.Model):
    """One club asks another to agree that `duellist` is a duplicate of `into`."""

    key = KeyField(unique=True)
    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)
    into = models.ForeignKey(Duellist, related_name="+", db_index=False, **LINK)
    asked_by = models.ForeignKey(Club, related_name="+", db_index=False, **LINK)
    asked_of = models.ForeignKey(Club, related_name="+", db_index=False, **LINK)
    declined = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.asked_by} asks to merge {self.duellist} into {self.into}"

    @staticmethod
    def key_of(duellist: str, into: str) -> str:
        return f"{duellist}-{into}"

    @classmethod
    def standing(cls) -> models.QuerySet["MergeRequest"]:
        """A request lapses once either profile is merged elsewhere or leaves its club."""
        in_the_same_clubs = Q(duellist__club=F("asked_by"), into__club=F("asked_of")) | Q(
            duellist__club=F("asked_of"), into__club=F("asked_by")
        )
        rows = cls.objects.filter(
            in_the_same_clubs, duellist__merged_into=None, into__merged_into=None
        )
        related = rows.select_related("duellist__club", "into__club", "asked_by", "asked_of")
        return related.order_by("declined", "into__sort_name", "key")
