from functools import cached_property
from typing import Any, Self

import msgspec
from django.db import models
from django.db.models import Q

from duellists.models.clubs import Club
from duellists.models.naming import Named
from duellists.models.privacy import VisibleManager
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from eventlog.operations import Caller
from rules_engine.people.contracts import Terms
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

OPTIONAL_LINK: dict[str, Any] = {"null": True, "related_name": "+", **LINK}


class Sponsor(Named):
    club = models.ForeignKey(Club, related_name="sponsors", **LINK)
    about = models.TextField()
    terms_json = models.TextField()

    page = "sponsor"

    @cached_property
    def terms(self) -> Terms:
        return msgspec.json.decode(self.terms_json, type=Terms)


class Backing(models.Model):
    """`target` is the id of what is backed. So is the one link that `kind` names."""

    sponsor = models.ForeignKey(Sponsor, related_name="backings", **LINK)
    kind = models.TextField()
    target = KeyField(db_index=True)
    club = models.ForeignKey(Club, db_index=False, **OPTIONAL_LINK)
    championship = models.ForeignKey(Championship, db_index=False, **OPTIONAL_LINK)
    duel = models.ForeignKey(Duel, db_index=False, **OPTIONAL_LINK)
    duellist = models.ForeignKey(Duellist, db_index=False, **OPTIONAL_LINK)
    option = models.BooleanField()
    order = models.IntegerField()

    club_link = "sponsor"
    objects = VisibleManager[Self]()

    class Meta:
        ordering = ("sponsor__sort_name", "sponsor_id", "-order")

    @classmethod
    def listed(cls) -> models.QuerySet["Backing"]:
        links = ("sponsor", "club", "championship", "duel__championship", "duellist")
        return cls.objects.select_related(*links)

    @classmethod
    def seen_by(cls, caller: Caller) -> models.QuerySet["Backing"]:
        """Without removed duels, or the drafts of other people's clubs."""
        return cls.listed().filter(
            Q(championship=None) | Q(championship__in=Championship.seen_by(caller)),
            Q(duel=None) | Q(models.Exists(Duel.objects.filter(id=models.OuterRef("duel")))),
        )

    @property
    def backed(self) -> Any:
        return getattr(self, self.kind)
