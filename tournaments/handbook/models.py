from functools import cached_property

import msgspec
from django.db import models

from eventlog.fields import KeyField


class Rung(msgspec.Struct, array_like=True, gc=False):
    """A duellist's place on a board. `value` is as printed."""

    duellist: str
    rank: int = 0
    tied: bool = False
    value: str = ""


class BoardPart(models.Model):
    """A run of places on a board that spans the site, so a page reads only those it shows."""

    # The summary's key, which is the same in every row.
    scope = KeyField()
    # 0 and "" for all of them.
    year = models.IntegerField()
    division = KeyField()
    statistic = KeyField()
    part = models.IntegerField()
    rungs_json = models.TextField()
    # Of the whole board.
    length = models.IntegerField()
    level_with_top = models.IntegerField()

    class Meta:
        indexes = (
            models.Index(fields=("part", "year", "division", "statistic"), name="board_parts"),
        )

    @cached_property
    def rungs(self) -> list[Rung]:
        return msgspec.json.decode(self.rungs_json, type=list[Rung])
