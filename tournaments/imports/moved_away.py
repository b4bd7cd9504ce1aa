"""A file that is imported again must not bring back a duel that has been moved elsewhere."""

from collections.abc import Sequence
from functools import partial

from eventlog import store
from rules_engine.duel.stream import identity
from tournaments.imports.matching.summaries import (
    DuelInFile,
    DuelOnRecord,
    Who,
    some_of,
)
from tournaments.results.models.duels import Duel, MovedDuel
from tournaments.results.projections.duels import DUEL


class MovedAway:
    """The duels that were once in a championship, and now stand somewhere else."""

    def __init__(self, championship: str, who: Who) -> None:
        self._who = who
        left = MovedDuel.objects.filter(championship=championship).values("duel")
        self.ids = set(Duel.objects.filter(id__in=left).values_list("id", flat=True))
        self.left_out: list[str] = []

    def others(self, duels: Sequence[DuelInFile], here: Sequence[DuelOnRecord]) -> list[DuelInFile]:
        """Those of a file's duels that are none of these. One that is `here` as well is kept."""
        moved = [DuelOnRecord(one, self._who) for one in store.load_many(DUEL, self.ids).values()]
        kept = []
        for duel in duels:
            is_it = partial(_is_same, duel)
            if any(map(is_it, moved)) and not any(map(is_it, here)):
                self.left_out.append(duel.duel.name)
            else:
                kept.append(duel)
        return kept

    def notes(self) -> list[str]:
        if not self.left_out:
            return []
        return [
            f"Left out, as moved out of this championship on the site: {some_of(self.left_out)}. "
            "To have such a duel here, move it back from its page."
        ]


def _is_same(filed: DuelInFile, stored: DuelOnRecord) -> bool:
    """With no date, a name could be another night's, so the finishing order must agree too."""
    state, given = stored.history.state, filed.heading
    named = any(
        identity(heading) == identity(given) and given.played_on in (None, heading.played_on)
        for heading in (state.heading, *state.former_headings)
    )
    if not named:
        return False
    if given.played_on and filed.entrants == stored.entrants:
        return True
    return filed.finished_like(stored)
