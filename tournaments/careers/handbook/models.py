from functools import cached_property

import msgspec
from django.db import models

from eventlog.fields import KeyField


class Rung(msgspec.Struct, array_like=True, gc=False):
    """A duellist's place on a leaderboard with no minimum of Duels. `value` is as printed."""

    duellist: str
    rank: int = 0
    # How many share the rank.
    level: int = 1
    value: str = ""


class BoardPart(models.Model):
    """A run of places on a leaderboard that spans the site, so a page reads only those it shows."""

    # The summary's key, which is the same in every row.
    scope = KeyField()
    # 0 and "" for all of them.
    year = models.IntegerField()
    division = KeyField()
    statistic = KeyField()
    part = models.IntegerField()
    rungs_json = models.TextField()
    # In the first part alone: the Duels that each rung of the whole leaderboard is taken over.
    counted_json = models.TextField()

    class Meta:
        indexes = (
            models.Index(fields=("part", "year", "division", "statistic"), name="board_parts"),
        )

    @cached_property
    def rungs(self) -> list[Rung]:
        return msgspec.json.decode(self.rungs_json, type=list[Rung])

    @cached_property
    def counted(self) -> list[int]:
        return msgspec.json.decode(self.counted_json or "[]", type=list[int])
