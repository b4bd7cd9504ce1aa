from functools import cached_property
from typing import Self

import msgspec
from django.db import models

from duellists.models.clubs import Club
from duellists.models.naming import Named
from duellists.models.privacy import VisibleManager
from eventlog.fields import LINK
from rules_engine.championship.tables.rule import TableRule
from tournaments.results.models.championships import Championship


class Circuit(Named):
    club = models.ForeignKey(Club, related_name="circuits", **LINK)
    about = models.TextField()
    rule_json = models.TextField()
    opened = models.BigIntegerField(db_index=True)

    page = "circuit"

    class Meta:
        ordering = ("-opened",)

    @cached_property
    def rule(self) -> TableRule:
        return msgspec.json.decode(self.rule_json, type=TableRule)


class CircuitLeg(models.Model):
    """`weight` is as printed."""

    circuit = models.ForeignKey(Circuit, related_name="legs", **LINK)
    championship = models.ForeignKey(Championship, related_name="circuit_legs", **LINK)
    order = models.IntegerField()
    tier = models.TextField()
    weight = models.TextField()

    club_link = "circuit"
    objects = VisibleManager[Self]()

    class Meta:
        ordering = ("order",)

    @classmethod
    def listed(cls) -> models.QuerySet["CircuitLeg"]:
        """A championship with no duels can go back to being a draft, and is then hidden."""
        shown = cls.objects.filter(championship__in=Championship.public())
        return shown.select_related("circuit", "championship__club")


def with_legs(circuits: models.QuerySet[Circuit]) -> models.QuerySet[Circuit]:
    """For cards, which only name and link the legs."""
    legs = CircuitLeg.listed().select_related(None).select_related("championship")
    legs = legs.only("circuit", "weight", "championship__name", "championship__slug")
    return circuits.select_related("club").prefetch_related(models.Prefetch("legs", legs))
