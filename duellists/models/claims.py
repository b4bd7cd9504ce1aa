from collections.abc import Iterable
from typing import Any

from django.db import models

from duellists.models.accounts import username_of
from duellists.models.aliases import Aliases
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField


class Claim(models.Model):
    duellist = models.ForeignKey(Duellist, related_name="claims", **LINK)
    account = KeyField(db_index=True)
    approved = models.BooleanField()

    @classmethod
    def listed(cls) -> models.QuerySet[Any]:
        """With each `username`, and those that await an organizer first."""
        rows = cls.objects.select_related("duellist").annotate(username=username_of("account"))
        return rows.order_by("approved", "duellist__sort_name", "account")


class FormerPlayer(models.Model):
    """An approved claim that has ended. `ended` is the position of that in the log."""

    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)
    account = KeyField(db_index=True)
    ended = models.BigIntegerField()


def played_by(account: str) -> models.QuerySet[Duellist]:
    return Duellist.objects.filter(claims__account=account, claims__approved=True)


def acts_for(account: str) -> models.QuerySet[Duellist]:
    """Those that it plays, and every profile merged with one of them."""
    if not (own := list(played_by(account).values_list("id", flat=True))):
        return Duellist.objects.none()
    aliases = Aliases()
    return Duellist.objects.filter(id__in=aliases.behind(map(aliases.survivor, own)))


def players_of(duellists: Iterable[str]) -> frozenset[str]:
    approved = Claim.objects.filter(duellist__in=duellists, approved=True)
    return frozenset(approved.values_list("account", flat=True))
