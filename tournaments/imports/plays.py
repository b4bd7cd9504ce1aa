"""A play sheet's duels, decided: each is begun, played through and closed."""

from eventlog.streams import History
from rules_engine.duels import DuelState
from rules_engine.errors import Refused
from rules_engine.plays import deciding
from rules_engine.plays.checks import clean_play
from rules_engine.plays.placing import Call
from rules_engine.plays.scoring import Switches
from rules_engine.scales.scale import Scale
from tournaments.duels.clerk import Clerk
from tournaments.scoring.operations import scoring_of
from tournaments.sheets.duels import SheetDuel


def record_played(clerk: Clerk, duel: SheetDuel, scale: Scale) -> None:
    counts_shots = any(play.kind in ("shot", "hit", "miss", "missed") for play in duel.plays)
    history = clerk.begin(duel.heading, scale, Switches(counts_shots))
    clerk.play(history, duel.plays)
    history.add(deciding.close(scoring_of(history), Call()))


def require_same(clerk: Clerk, history: History[DuelState], duel: SheetDuel) -> None:
    """A closed duel's plays are never changed quietly, so a file can only repeat them."""
    played = history.state.played
    if played is None:
        raise Refused("This duel is already recorded as a result sheet.", "duel")
    filed = [clean_play(played.board, clerk.with_ids(play)) for play in duel.plays]
    first_filed = [entry.event.play for entry in history.entries if hasattr(entry.event, "play")]
    if filed not in (first_filed[: len(filed)], [each.play for each in played.plays.values()]):
        raise Refused(
            "This duel is already recorded, with other plays. "
            "Reopen it and correct it on its console, or remove it and import again.",
            "duel",
        )
