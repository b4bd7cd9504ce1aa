"""Plays that remove their duellist by the scale alone, with no ruling behind them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from django.urls import reverse

from duellists.models.roster import Duellist
from eventlog import store
from rules_engine.core.declaring import AsText, BySlug, as_answer
from rules_engine.duel.scale import Removal
from rules_engine.duel.scoring.events import Scoring
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL

PLAYS_A_PAGE = 200
VERDICTS = {
    Removal.DUEL: "disqualified from the duel",
    Removal.CHAMPIONSHIP: "expelled from the championship",
    Removal.REFEREE: "referred to the referee",
}


@as_answer("duel", "duellist", "entry", "label", "scope")
class RemovingPlay(NamedTuple):
    duel: BySlug[Duel]
    duellist: BySlug[Duellist]
    entry: int
    label: str
    turn: int | None
    scope: Annotated[AsText[Removal], "duel, championship or referee."]
    page: int

    @property
    def awaits_ruling(self) -> bool:
        return self.scope is Removal.REFEREE

    @property
    def expels(self) -> bool:
        return self.scope is Removal.CHAMPIONSHIP and bool(self.duel.championship_id)

    @property
    def verdict(self) -> str:
        return VERDICTS[self.scope if self.expels or self.awaits_ruling else Removal.DUEL]

    def get_absolute_url(self) -> str:
        page = f"?page={self.page}" if self.page > 1 else ""
        return f"{reverse('plays', args=[self.duel.slug])}{page}#entry-{self.entry}"


def removing_plays_in(duel: Duel, played: Scoring) -> Iterator[RemovingPlay]:
    """Those that stand, and those that a referee has yet to rule on."""
    if not duel.has_removal:
        return
    order = {slot.entry: at for at, slot in enumerate(played.timeline())}
    people = Duellist.objects.in_bulk(list(played.scoreboard.entrants))
    for one in played.told():
        scope, play = one.outcome.removal, one.play
        if scope and (scope is not Removal.REFEREE or one.is_referred):
            label = played.scoreboard.plays[play.kind].label
            page = order[one.entry] // PLAYS_A_PAGE + 1
            yield RemovingPlay(
                duel, people[play.duellist], one.entry, label, play.turn, scope, page
            )


def removing_plays_among(duels: Iterable[Duel], as_of: int | None = None) -> Iterator[RemovingPlay]:
    rows = [duel for duel in duels if duel.has_removal]
    found = store.load_many(DUEL, [row.id for row in rows], as_of) if rows else {}
    for row in rows:
        if played := found[row.id].state.played:
            yield from removing_plays_in(row, played)
