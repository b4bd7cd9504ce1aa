from collections.abc import Mapping
from typing import Any, Self

from django.db import models
from django.urls import reverse

from duellists.models.accounts import username_of
from duellists.models.clubs import Club
from duellists.models.privacy import VisibleManager
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from eventlog.operations import OPERATOR
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

# In a wording, this brackets a duellist's id or, around nothing, the scope. No text can hold it.
SLOT = "\x1f"


def filled(wording: str, names: Mapping[str, object]) -> str:
    return "".join(
        str(names[part]) if i % 2 else part for i, part in enumerate(wording.split(SLOT))
    )


class Ruling(models.Model):
    number = models.IntegerField(primary_key=True)
    kind = models.TextField()
    # The id of the duel, championship or club in whose stream it lives.
    stream = KeyField(db_index=True)
    club = models.ForeignKey(Club, related_name="rulings", **LINK)
    championship = models.ForeignKey(Championship, null=True, related_name="rulings", **LINK)
    duel = models.ForeignKey(Duel, null=True, related_name="rulings", **LINK)
    duellist = models.ForeignKey(Duellist, null=True, related_name="+", db_index=False, **LINK)
    parties: Any = models.ManyToManyField(Duellist, "rulings", through="RulingParty")
    entry = models.IntegerField(null=True)
    struck = models.BooleanField()
    wording = models.TextField()
    typed_reason = models.TextField()
    overturns = models.IntegerField(null=True)
    overturned_by = models.IntegerField(null=True)
    official = KeyField()
    by_entrant = models.BooleanField()
    upholds_protest = models.BooleanField()
    position = models.BigIntegerField()
    recorded_at = models.TextField()

    club_link = "club"
    objects = VisibleManager[Self]()

    class Meta:
        ordering = ("-number",)

    def __str__(self) -> str:
        return f"Ruling {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("ruling", args=[self.number])

    @classmethod
    def listed(cls) -> models.QuerySet[Any]:
        rows = cls.objects.select_related("club", "duellist", "duel", "championship")
        return rows.prefetch_related("parties").annotate(username=username_of("official"))

    @property
    def scope(self) -> Duel | Championship | Club:
        return self.duel or self.championship or self.club

    @property
    def in_force(self) -> bool:
        return self.overturned_by is None

    @property
    def reason(self) -> str:
        return self.typed_reason

    @property
    def decision(self) -> str:
        names = {"": self.scope} | {d.id: d for d in self.parties.all()}
        return filled(self.wording, names)

    @property
    def made_by(self) -> str:
        if self.official == OPERATOR.id:
            return "the site's operator"
        return getattr(self, "username", None) or "an official with no account here"


class RulingParty(models.Model):
    """A duellist whom a ruling names, or whom the ruling that it overturns does."""

    ruling = models.ForeignKey(Ruling, related_name="+", **LINK)
    duellist = models.ForeignKey(Duellist, related_name="+", **LINK)
    stream = KeyField(db_index=True)
