from django.db import models

from duellists.models.ladders import LadderRow, Packed
from eventlog.fields import KeyField


class BoardPart(LadderRow):
    """Of a leaderboard that spans the site, so that a page reads only the places that it shows."""

    # 0 and "" for all of them.
    year = models.IntegerField()
    division = KeyField()
    statistic = KeyField()

    named_by = ("year", "division", "statistic")

    class Meta:
        indexes = (
            models.Index(
                fields=("year", "division", "statistic"),
                condition=models.Q(is_outline=True),
                name="board_outlines",
            ),
        )


class BoardEntry(Packed):
    """What a duellist was last ranked by, which finds their rungs again. Its id is theirs."""
