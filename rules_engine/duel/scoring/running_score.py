"""A scoreboard that follows a duel's plays, and can be wound back a few of them."""

from copy import copy
from fractions import Fraction

from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.effects import AddPoints
from rules_engine.duel.play import Play
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.scoring.story import DoubtReason, ScoredPlay, tell

# An undo scores again from the last saved scoreboard, so at most this many earlier plays.
PLAYS_BETWEEN_SAVES = 64


class RunningScore:
    """Under one scale and one set of rulings. When either changes, it is begun again."""

    def __init__(self, empty: Scoreboard, docket: Docket) -> None:
        self.scoreboard = empty
        self.told: list[ScoredPlay] = []
        self._barred, self._added = docket.disqualified(), docket.effects(AddPoints)
        # As it stood after each `PLAYS_BETWEEN_SAVES` plays. These are never changed.
        self._saved: tuple[Scoreboard, ...] = ()

    def copy(self) -> "RunningScore":
        twin = copy(self)
        twin.scoreboard, twin.told = self.scoreboard.copy(), self.told.copy()
        return twin

    def add(self, entry: int, play: Play, tap: str, flag: DoubtReason) -> None:
        known = len(self.scoreboard.entrants)
        told = tell(self.scoreboard, entry, play, tap, flag)
        if play.duellist in self._barred and told.is_referred:
            told = told._replace(doubt="")
        self.told.append(told)
        if self._added:
            self._add_points(list(self.scoreboard.entrants)[known:])
        if len(self.told) % PLAYS_BETWEEN_SAVES == 0:
            self._saved += (self.scoreboard.copy(),)

    def _add_points(self, newcomers: list[str]) -> None:
        """Points from a ruling count from the first play that names their duellist."""
        for added in self._added:
            if added.duellist in newcomers:
                self.scoreboard.entrants[added.duellist].score += Fraction(added.points)

    def before(self, entry: int) -> "RunningScore | None":
        """As it was at some time before that play. None if it was not saved so early."""
        latest_first = reversed(range(len(self.told)))
        earlier = next((n for n in latest_first if self.told[n].entry == entry), None)
        if earlier is None:
            return self
        if not (saved := self._saved[: earlier // PLAYS_BETWEEN_SAVES]):
            return None
        then = copy(self)
        then.scoreboard, then._saved = saved[-1].copy(), saved
        then.told = self.told[: len(saved) * PLAYS_BETWEEN_SAVES]
        return then
