"""What may be done to a duel that is scored play by play."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.core.text import clean_text
from rules_engine.duel.arena.fight import Fight
from rules_engine.duel.deciding import plays_at_full_depth
from rules_engine.duel.play import COMMON, Play, kind_of, victim_of
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scoring import events
from rules_engine.duel.scoring.checks import check_clock, check_possible, clean_play
from rules_engine.duel.scoring.events import Scoring, Switches
from rules_engine.duel.scoring.placing import Call, Ending
from rules_engine.duel.scoring.pricing import Pricer
from rules_engine.duel.scoring.story import DoubtReason
from rules_engine.duel.stream import DuelState


class Closed(Refused):
    def __init__(self) -> None:
        super().__init__("This duel has closed. A referee can reopen it.")


class Contested(Refused):
    """Another scorer, unseen by this one, has credited the same loss to someone else."""


class TapOrigin(NamedTuple):
    """The console that a play came from, and the last entry that it knew of."""

    tap: str = ""
    device: str = ""
    seen: int | None = None


def record(state: DuelState, play: Play, origin: TapOrigin | None = None) -> list[Event]:
    duel, origin = _scoring(state), origin or TapOrigin()
    play = plays_at_full_depth.tapped(state, play)
    _require_open(duel)
    play = clean_play(duel.scoreboard, play)
    if play.kind == "enter" and (result := duel.docket.set_result()):
        raise Refused(
            f"Ruling {result.number} set this duel's result without that duellist. "
            "A referee must overturn it before anyone else can enter."
        )
    flag = _flag(duel, play, origin)
    try:
        check_possible(duel.scoreboard, play)
    except Refused as refusal:
        if flag is DoubtReason.CREDIT:
            raise Contested(str(refusal), "target") from refusal
        raise
    return [events.PlayRecorded(play, origin.tap, origin.device, flag)]


def undo(state: DuelState, entry: int) -> list[Event]:
    """A scorer's undo. A play that an action made goes only with that action."""
    plays_at_full_depth.require_undoable(state, entry)
    return take_back(_scoring(state), entry)


def take_back(duel: Scoring, entry: int) -> list[Event]:
    """Later plays stand. Those that then make no sense are flagged when the duel is replayed."""
    if entry in duel.undone:
        return []
    _require_open(duel)
    if ruled := duel.rulings_on(entry):
        raise Refused(f"Ruling {ruled[-1]} concerns that play, so only a referee can change it.")
    if entry not in duel.plays:
        raise Refused("There is no such play to undo.")
    if duel.plays[entry].play.kind == "enter":
        duel.require_unmentioned(entry)
    return [events.PlayUndone(entry)]


def contradicted_by(duel: Scoring, claim: Play) -> int | None:
    """The latest play that must be undone before a claim to the same loss can be recorded."""
    if not _takes_half(claim) or victim_of(claim) not in duel.scoreboard.entrants:
        return None
    if duel.scoreboard.halves_taken(claim):
        return None
    for entry, recorded in reversed(duel.plays.items()):
        same_half = set(kind_of(recorded.play).halves) & set(kind_of(claim).halves)
        if same_half and victim_of(recorded.play) == victim_of(claim):
            return entry
    return None


def set_clock(
    state: DuelState, turn: int | None, phase: int | None, *, back: bool = False, tap: str = ""
) -> list[Event]:
    """A phone that was offline must not rewind the table: only a step back, of one turn, does."""
    plays_at_full_depth.require_free_clock(state)
    duel = _scoring(state)
    _require_open(duel)
    check_clock(turn, phase)
    now, wanted = (duel.turn or 0, duel.phase or 0), (turn or 0, phase or 0)
    moves = now[0] - 1 <= wanted[0] and wanted < now if back else wanted > now
    return [events.ClockSet(turn, phase, tap)] if moves else []


def set_switches(state: DuelState, switches: Switches) -> list[Event]:
    plays_at_full_depth.require_shots_counted(state, switches)
    duel = _scoring(state)
    if switches == duel.switches:
        return []
    _require_open(duel)
    return [events.SwitchesSet(switches)]


def counts_shots(plays: Iterable[Play], scale: Scale) -> bool:
    """A shot that broke a cease-fire is listed for its penalty, whether or not the rest are."""
    pricer = Pricer(scale, lambda _: True)
    for play in plays:
        lines = pricer.lines_for(play, turn := play.turn or 0)
        if play.kind in ("shot", "hit") and not any(e.until and e.points < 0 for e in lines):
            return True
        pricer.price(play, [], turn)
    return False


def restate(state: DuelState, scale: Scale) -> list[Event]:
    plays_at_full_depth.require_same_staging(state, scale)
    duel = _scoring(state)
    if (scale := clean_scale(scale)) == duel.scale:
        return []
    if duel.closed or duel.docket.voided_by():
        raise Refused("This duel has closed, so only a referee's ruling can change its scale.")
    return [events.ScaleRestated(scale)]


def close(duel: Scoring, call: Call, fight: Fight | None) -> list[Event]:
    _require_open(duel)
    if fight and (why := fight.unsettled()):
        raise Refused(why)
    if not duel.scoreboard.entrants:
        raise Refused("Nobody has entered. Remove the duel instead.")
    if not {*(call.winners or ()), *call.order} <= duel.scoreboard.entrants.keys():
        raise Refused("That duellist has not entered this duel.", "winners")
    reason = clean_text(call.reason, "reason", required=call.is_judgement)
    return [events.DuelClosed(duel.ending_due or Ending.REFEREE, replace(call, reason=reason))]


def _scoring(state: DuelState) -> Scoring:
    if state.played is None:
        raise Refused("This duel was recorded as a sheet, so it has no plays.")
    return state.played


def _require_open(duel: Scoring) -> None:
    if duel.closed or duel.docket.voided_by():
        raise Closed


def _flag(duel: Scoring, play: Play, origin: TapOrigin) -> DoubtReason:
    flag = DoubtReason.NONE
    for other in _unseen(duel, origin):
        alike = (other.kind, other.duellist, other.target) == (
            play.kind,
            play.duellist,
            play.target,
        )
        if alike and (other.turn == play.turn or None in (other.turn, play.turn)):
            return DoubtReason.TWIN
        if _takes_half(play) and _takes_half(other) and victim_of(play) == victim_of(other):
            flag = DoubtReason.CREDIT
    return flag


def _unseen(duel: Scoring, origin: TapOrigin) -> Iterator[Play]:
    for entry, recorded in reversed(duel.recorded.items()):
        if origin.seen is None or entry <= origin.seen:
            return
        if recorded.device != origin.device and entry in duel.plays:
            yield recorded.play


def _takes_half(play: Play) -> bool:
    return play.kind in COMMON and bool(COMMON[play.kind].halves)
