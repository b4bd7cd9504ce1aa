"""A play sheet's duels, decided: each is begun, played through and closed."""

from collections.abc import Iterator

from eventlog.streams import History
from rules_engine.duels import DuelState, evolve
from rules_engine.errors import Refused
from rules_engine.plays import deciding
from rules_engine.plays.checks import clean_play
from rules_engine.plays.placing import Call
from rules_engine.plays.play import code
from rules_engine.plays.scoring import Scoring, Switches
from rules_engine.scales.scale import Scale
from tournaments.duels.clerk import Clerk
from tournaments.scales.library import shipped_scale
from tournaments.scoring.operations import scoring_of
from tournaments.sheets.duels import SheetDuel


def record_played(clerk: Clerk, duel: SheetDuel, scale: Scale) -> None:
    history = clerk.begin(duel.heading, scale, Switches(deciding.counts_shots(duel.plays, scale)))
    clerk.play(history, duel.plays)
    history.add(deciding.close(scoring_of(history), Call()))


def require_same(clerk: Clerk, history: History[DuelState], duel: SheetDuel) -> None:
    """A closed duel's plays are never changed quietly, so a file can only repeat them."""
    if history.state.played is None:
        raise Refused("This duel is already recorded as a result sheet.", "duel")
    if not any(_repeats(clerk, duel, played) for played in _as_closed(history)):
        raise Refused(
            "This duel is already recorded, with other plays or another scale. "
            "A referee can rule on its plays, or reopen it.",
            "duel",
        )


def _as_closed(history: History[DuelState]) -> Iterator[Scoring]:
    """The duel each time that it closed, so that an old file still matches after a correction."""
    state = DuelState()
    for entry in history.entries:
        evolve(state, entry.event)
        if state.played and state.played.closed:
            yield state.played


def _repeats(clerk: Clerk, duel: SheetDuel, played: Scoring) -> bool:
    named = shipped_scale(duel.scale)
    if duel.scale and code(named.name if named else duel.scale) != code(played.scale.name):
        return False
    try:
        entrants = list(played.board.entrants)
        filed = [clean_play(played.board, clerk.with_ids(play, entrants)) for play in duel.plays]
    except Refused:
        return False
    return filed == [recorded.play for recorded in played.recorded.values()]
