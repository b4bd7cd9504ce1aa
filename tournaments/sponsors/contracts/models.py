from functools import cached_property
from typing import Self

import msgspec
from django.db import models
from django.urls import reverse

from duellists.models.privacy import VisibleManager
from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from rules_engine.championship.programmes.programme import Phase
from rules_engine.people.contracts import ContractState
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.sponsors.models import OPTIONAL_LINK, Sponsor


class Contract(models.Model):
    """Its standing depends on the date, so the row holds the whole state, to be asked."""

    id = KeyField(primary_key=True)
    sponsor = models.ForeignKey(Sponsor, related_name="contracts", **LINK)
    duellist = models.ForeignKey(Duellist, related_name="contracts", **LINK)
    # From an option: the id of what was won, which is also in one of the two links.
    source = KeyField(null=True)
    duel = models.ForeignKey(Duel, db_index=False, **OPTIONAL_LINK)
    championship = models.ForeignKey(Championship, db_index=False, **OPTIONAL_LINK)
    accepted = models.BooleanField(null=True)
    ended = models.BooleanField()
    state_json = models.TextField()
    opened = models.BigIntegerField()

    club_link = "sponsor"
    objects = VisibleManager[Self]()

    class Meta:
        ordering = ("-opened",)
        constraints = (
            models.UniqueConstraint(
                fields=("source", "sponsor", "duellist"), name="an_option_is_used_once"
            ),
        )

    def __str__(self) -> str:
        return f"Contract with {self.sponsor}"

    def get_absolute_url(self) -> str:
        return reverse("contract", args=[self.id])

    @classmethod
    def listed(cls) -> models.QuerySet["Contract"]:
        return cls.objects.select_related("sponsor", "duel", "championship")

    @cached_property
    def state(self) -> ContractState:
        return msgspec.json.decode(self.state_json, type=ContractState)

    @property
    def won(self) -> Duel | Championship | None:
        """Its source, unless that has since been removed or has gone back to being a draft."""
        won: Duel | Championship | None = self.duel or self.championship
        return None if isinstance(won, Championship) and won.phase == Phase.DRAFT else won
