from functools import cached_property

import msgspec
from django.db import models

from duellists.clubs.roles import within_duty
from duellists.models.clubs import Club, Duty
from duellists.models.naming import Named
from eventlog.fields import LINK
from eventlog.operations import Caller
from rules_engine.championship.programmes.programme import Phase, Programme
from rules_engine.championship.running.entering import takes_sign_ups
from rules_engine.championship.tables.rule import TableRule


class Championship(Named):
    club = models.ForeignKey(Club, related_name="championships", **LINK)
    about = models.TextField()
    rule_json = models.TextField()
    programme_json = models.TextField()
    phase = models.TextField()
    # Its prizes' own, here for queries.
    options_wait = models.BooleanField(default=False)
    opened = models.BigIntegerField(db_index=True)
    # While it is closed: the closing event's position, and its hash.
    closed = models.BigIntegerField(null=True, db_index=True)
    fingerprint = models.TextField()
    # While it is closed, this holds in place of its club's rule.
    closed_counting_mobility_kills = models.BooleanField(default=False)

    page = "championship"
    is_readdressable = True

    class Meta:
        ordering = ("-opened",)

    @cached_property
    def rule(self) -> TableRule:
        return msgspec.json.decode(self.rule_json, type=TableRule)

    @cached_property
    def programme(self) -> Programme:
        return msgspec.json.decode(self.programme_json, type=Programme)

    @property
    def takes_sign_ups(self) -> bool:
        return takes_sign_ups(Phase(self.phase), self.programme)

    @classmethod
    def public(cls) -> models.QuerySet["Championship"]:
        return cls.objects.exclude(phase=Phase.DRAFT).select_related("club")

    @classmethod
    def seen_by(cls, caller: Caller) -> models.QuerySet["Championship"]:
        """A draft is seen only by its club's officials."""
        rows = cls.objects.select_related("club")
        return cls.public() | within_duty(rows, caller, Duty.SCORE) if caller.id else cls.public()
