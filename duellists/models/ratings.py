from collections.abc import Sequence
from functools import cached_property

import msgspec
from django.db import models

from duellists.models.roster import Duellist
from eventlog.fields import LINK, KeyField
from rules_engine.careers.ratings import Step, is_provisional


class Rating(models.Model):
    """For every duellist who has fought a rated Duel."""

    duellist = models.OneToOneField(Duellist, primary_key=True, related_name="rating", **LINK)
    # The summary's key, which is the same in every row.
    scope = KeyField()
    value = models.IntegerField()
    duels = models.IntegerField()
    history_json = models.TextField()
    # So that a past year's leaderboard need not read every history.
    years_json = models.TextField()

    @classmethod
    def of(cls, scope: str, duellist: str, history: Sequence[Step]) -> "Rating":
        years = {s.year: (s.value, duels) for duels, s in enumerate(history, 1) if s.year}
        return cls(
            duellist_id=duellist,
            scope=scope,
            value=history[-1].value,
            duels=len(history),
            history_json=msgspec.json.encode(history).decode(),
            years_json=msgspec.json.encode(years).decode(),
        )

    @property
    def provisional(self) -> bool:
        return is_provisional(self.duels)

    @cached_property
    def history(self) -> list[Step]:
        return msgspec.json.decode(self.history_json, type=list[Step])

    def at_end_of(self, year: int | None) -> tuple[int, int] | None:
        """The value and the Duels behind it, if any was rated in that year. With no year, now."""
        if year is None:
            return self.value, self.duels
        return msgspec.json.decode(self.years_json, type=dict[int, tuple[int, int]]).get(year)
