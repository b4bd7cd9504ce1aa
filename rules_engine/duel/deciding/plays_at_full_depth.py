"""What the plays console may do while a duel is at full depth.

The arena keeps the clock, and makes the plays that vehicles make. Anything that would say
otherwise behind its back is refused. The deciders in `plays` and `actions` make these checks.
"""

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.fight import Fight
from rules_engine.duel.play import COMMON, Play, common_name
from rules_engine.duel.scale import Scale
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.stream import DuelState

_FULL = "This duel is at full depth, so"
_DERIVED = {name for name, kind in COMMON.items() if kind.made_by_arena}


def under_way(duel: DuelState) -> Fight | None:
    return duel.fight if duel.fight and duel.is_open and not duel.fight.dropped else None


def tapped(duel: DuelState, play: Play) -> Play:
    """It takes the arena's time. The arena knows nothing of an entrant with no vehicle."""
    if not (fight := under_way(duel)):
        return play
    arena = fight.arena
    if common_name(play.kind) in _DERIVED and {play.duellist, play.target} <= {"", *arena.cars}:
        raise Refused(f"{_FULL} shots and losses come from the referee's console.", "play")
    if play.kind in scenario_of(arena.staging).resolves:
        raise Refused(f"{_FULL} that play comes from the referee's console.", "play")
    return replace(play, turn=arena.turn, phase=arena.phase)


def require_free_clock(duel: DuelState) -> None:
    if under_way(duel):
        raise Refused(f"{_FULL} its clock moves at the referee's console.")


def require_undoable(duel: DuelState, entry: int) -> None:
    if not ((fight := under_way(duel)) and (recorded := fight.played.plays.get(entry))):
        return
    if entry in fight.made_by:
        raise Refused("An action made that play. Undo the action, at the referee's console.")
    if recorded.play.kind == "enter" and recorded.play.duellist in fight.arena.cars:
        raise Refused("This duellist has fielded a vehicle, and so must stay entered.")


def require_shots_counted(duel: DuelState, switches: Switches) -> None:
    if under_way(duel) and not switches.counts_shots:
        raise Refused(f"{_FULL} every shot is counted.", "counts_shots")


def require_clock_at_start(duel: DuelState) -> None:
    """The arena's clock starts at the first phase, and would turn the plays' clock back."""
    played = duel.played
    if played and not duel.fight and (played.turn or 1, played.phase or 1) > (1, 1):
        raise Refused("A duel can go to full depth only before its clock leaves the first phase.")


def require_same_staging(duel: DuelState, scale: Scale) -> None:
    if under_way(duel) and duel.played and scale.staging != duel.played.scale.staging:
        raise Refused(f"{_FULL} its scenario and arena stay as they are.", "staging")
