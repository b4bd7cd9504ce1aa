"""What a championship has decided from its duels, and so keeps them in it."""

from collections.abc import Collection, Iterator

from duellists.models.aliases import Aliases
from eventlog.streams import History
from rules_engine.championship.programmes.proceedings import Proceedings, RoundDrawn
from rules_engine.championship.stream import ChampionshipState
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_key
from rules_engine.duel.docket.docket import struck_by, with_merged
from rules_engine.duel.docket.filed import FiledRuling
from rules_engine.duel.stream import DuelState


def require_unstruck(
    championship: History[ChampionshipState], duels: Collection[DuelState], since: int
) -> None:
    """A strike that was made after a position is a public ruling on the duels that it reached."""
    in_force = championship.state.docket.in_force()
    for entry in championship.entries:
        ruling = entry.event
        if entry.position > since and isinstance(ruling, FiledRuling) and ruling in in_force:
            struck = with_merged(struck_by(ruling), Aliases().survivors())
            if duel := next((one for one in duels if struck.intersection(one.entrants)), None):
                raise Refused(
                    f"Ruling {ruling.number} strikes a result in “{duel.heading.name}”. "
                    "A referee must overturn it first."
                )


def require_no_draw_from(
    championship: History[ChampionshipState], duels: Collection[DuelState], since: int
) -> None:
    """A round that was drawn after a position, and follows a cut, was seated by these results."""
    proceedings = championship.state.proceedings
    drawn_at = {
        entry.event.round: entry.position
        for entry in championship.entries
        if isinstance(entry.event, RoundDrawn)
    }
    counted = {round_key(duel.heading.round): duel for duel in duels if not duel.docket.voided_by()}
    for earlier, later, title in _across_cuts(proceedings):
        if earlier in counted and later in proceedings.draws and drawn_at[later] > since:
            raise Refused(
                f"{title} was drawn from results that include “{counted[earlier].heading.name}”. "
                "Discard that draw first."
            )


def _across_cuts(proceedings: Proceedings) -> Iterator[tuple[str, str, str]]:
    """The keys of each two rounds with a cut between them, and the later one's title."""
    stages = proceedings.programme.stages
    for at, earlier in enumerate(stages):
        for to, later in enumerate(stages[at + 1 :], at + 1):
            if any(stage.cuts for stage in stages[at:to]):
                yield earlier.key, later.key, later.title
