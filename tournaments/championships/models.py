from functools import cached_property

import msgspec
from django.db import models

from duellists.clubs.models import Club
from duellists.naming import Named
from eventlog.fields import LINK
from rules_engine.tables.rule import TableRule


class Championship(Named):
    club = models.ForeignKey(Club, related_name="championships", **LINK)
    about = models.TextField()
    rule_json = models.TextField()
    opened = models.BigIntegerField(db_index=True)
    # While it is closed: the closing event's position, and its hash.
    closed = models.BigIntegerField(null=True)
    fingerprint = models.TextField()

    page = "championship"

    class Meta:
        ordering = ("-opened",)

    @cached_property
    def rule(self) -> TableRule:
        return msgspec.json.decode(self.rule_json, type=TableRule)
