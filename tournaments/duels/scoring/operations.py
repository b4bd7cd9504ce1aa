"""An `enter` play names its duellist as a sheet would. Any other may give an id, slug or name."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from eventlog.errors import Conflict, NotFound
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import Mark, as_input
from rules_engine.core.errors import Refused
from rules_engine.duel import stream
from rules_engine.duel.deciding import plays
from rules_engine.duel.deciding.plays import TapOrigin
from rules_engine.duel.play import Play, common_name
from rules_engine.duel.scale import Scale
from rules_engine.duel.scoring.events import ScaleRestated, Scoring, Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.stream import DuelState, Heading
from rules_engine.duel.variants.ruleset import Ruleset
from tournaments.duels.operations import (
    decider_of,
    locked_duel,
    new_duel_decider,
    refuse_taken_name,
    require_unrecorded,
)
from tournaments.duels.repeats import UNASKED, RepeatAnswer
from tournaments.duels.scoring.features import among_things
from tournaments.duels.scoring.models import HeldTap
from tournaments.duels.scoring.parties import among_entrants
from tournaments.duels.scoring.passes import require_scorer
from tournaments.duels.scoring.taps import ConsoleKey, Tap

STORED, HELD, CONTESTED = "stored", "held", "contested"


@operation
def start_duel(
    writer: Writer,
    *,
    club: str,
    championship: str | None,
    heading: Heading,
    scale: Scale,
    switches: Switches,
    entrants: Sequence[tuple[str, str]],
    ruleset: Ruleset | None = None,
    repeat: RepeatAnswer = UNASKED,
) -> str:
    """`entrants` are pairs of a name and a team."""
    decider = new_duel_decider(writer, club, championship)
    duel = decider.begin(heading, scale, switches, ruleset)
    decider.play(duel, [Play("enter", name, team=team) for name, team in entrants])
    require_unrecorded(writer, decider, duel.state, repeat)
    writer.save(*decider.finish())
    return duel.id


@operation
def record_play(writer: Writer, *, duel: str, play: Play) -> str:
    """Returns the play's entry number."""
    history = _for_scorer(writer, duel, play)
    _record(writer, history, play, TapOrigin())
    return str(history.state.entries)


@operation
def undo_play(writer: Writer, *, duel: str, entry: int) -> str:
    history = _for_scorer(writer, duel)
    writer.save(history.add(plays.undo(history.state, entry)))
    return duel


@operation
def send_tap(writer: Writer, *, duel: str, tap: Tap) -> str:
    """A tap can be sent any number of times, by anyone who may score, and is heard once."""
    history = _for_scorer(writer, duel, tap.play)
    played = scoring_of(history)
    if tap.id in played.taps:
        return STORED
    if HeldTap.objects.filter(duel=duel, tap=tap.id).exists():
        return HELD
    try:
        _carry_out(writer, history, tap)
    except (plays.Closed, plays.Contested) as refusal:
        if tap.clock:
            return STORED
        HeldTap.objects.create(duel=duel, tap=tap.id, body_json=msgspec.json.encode(tap).decode())
        return HELD if isinstance(refusal, plays.Closed) else CONTESTED
    return STORED


@as_input("tap", "add")
@operation
def settle_held_tap(
    writer: Writer,
    *,
    duel: str,
    tap: ConsoleKey,
    add: Annotated[bool, Mark.WRITE_ONLY, "False sets it aside."],
) -> str:
    """Add a held tap to its duel, which must have been reopened, or set it aside."""
    history = locked_duel(writer, duel, None)
    require(writer.caller, Duty.RULE, history.state.club)
    if (held := HeldTap.objects.filter(duel=duel, tap=tap, settled=False).first()) is None:
        raise NotFound("That tap has already been dealt with.")
    if add:
        _carry_out(writer, history, held.body)
    HeldTap.objects.filter(pk=held.pk).update(settled=True)
    return duel


@operation
def close_duel(writer: Writer, *, duel: str, call: Call, version: int | None = None) -> str:
    """Any scorer can close a duel as it stands. Only a referee can say otherwise."""
    history = locked_duel(writer, duel, None, version)
    require_scorer(writer.caller, history.state.club, duel)
    if call.is_judgement:
        require(writer.caller, Duty.RULE, history.state.club)
    decider = decider_of(writer, history)
    decider.include(history.add(plays.close(scoring_of(history), call, history.state.fight)))
    writer.save(*decider.finish())
    return duel


@operation
def amend_duel(writer: Writer, *, duel: str, heading: Heading, switches: Switches) -> str:
    history = for_setting_up(writer, duel)
    decider = decider_of(writer, history)
    heading = decider.heading(heading)
    refuse_taken_name(history.state.championship, heading, but=duel)
    history.add(stream.correct_heading(history.state, heading))
    decider.require_seats_kept([history])
    writer.save(history.add(plays.set_switches(history.state, switches)))
    return duel


@operation
def restate_scale(writer: Writer, *, duel: str, scale: Scale, version: int | None = None) -> str:
    """`version` is the duel's when the scale was read. Plays since then are no conflict."""
    history = for_setting_up(writer, duel)
    since = () if version is None else history.entries[version:]
    if any(isinstance(entry.event, ScaleRestated) for entry in since):
        raise Conflict("Someone changed this scale after you opened it.")
    return save_scale(writer, history, scale)


def save_scale(writer: Writer, duel: History[DuelState], scale: Scale) -> str:
    writer.save(duel.add(plays.restate(duel.state, scale)))
    return duel.id


def scoring_of(history: History[DuelState]) -> Scoring:
    if history.state.played is None:
        raise NotFound("This duel was recorded as a sheet, so it has no plays.")
    return history.state.played


def _for_scorer(writer: Writer, duel: str, play: Play | None = None) -> History[DuelState]:
    # Only a newcomer needs a name and slug, so other plays do not queue for the register.
    history = locked_duel(writer, duel, None, register=enters(play))
    require_scorer(writer.caller, history.state.club, duel)
    return history


def for_setting_up(writer: Writer, duel: str) -> History[DuelState]:
    """A scorer may set up an open duel. A closed one's heading is the organizer's to change."""
    history = locked_duel(writer, duel, Duty.SCORE)
    if scoring_of(history).closed:
        require(writer.caller, Duty.ORGANIZE, history.state.club)
    return history


def enters(play: Play | None) -> bool:
    return play is not None and common_name(play.kind) == "enter"


def _carry_out(writer: Writer, history: History[DuelState], tap: Tap) -> None:
    if tap.play:
        _record(writer, history, tap.play, TapOrigin(tap.id, tap.device, tap.seen))
    elif clock := tap.clock:
        if clock.reverses and clock.reverses not in scoring_of(history).taps:
            return
        events = plays.set_clock(
            history.state, clock.turn, clock.phase, back=clock.back, tap=tap.id
        )
        writer.save(history.add(events))
    else:
        _undo(writer, history, tap)


def _record(writer: Writer, history: History[DuelState], play: Play, origin: TapOrigin) -> None:
    played = scoring_of(history)
    newcomers: list[History[Any]] = []
    if enters(play):
        decider = decider_of(writer, history)
        play = msgspec.structs.replace(
            play, duellist=decider.entering(play.duellist, history.state)
        )
        decider.admit(play.duellist, history.state.heading, history.state.entrants)
        decider.require_room_for(play.duellist, history)
        newcomers = decider.name_book.newcomers
    else:
        play = among_things(among_entrants(play, played.scoreboard.entrants), played.scoreboard)
    events = plays.record(history.state, play, origin)
    writer.save(*newcomers, history.add(events))


def entry_named(played: Scoring, what: str) -> int:
    """By its number or its tap's id. It is 0 if that tap made no entry."""
    return played.taps.get(what) or (int(what) if what.isdecimal() else 0)


def _undo(writer: Writer, history: History[DuelState], tap: Tap) -> None:
    entry = entry_named(scoring_of(history), tap.undo)
    if entry or tap.undo.isdecimal():
        writer.save(history.add(plays.undo(history.state, entry)))
    else:
        _withdraw(history.id, tap)


def _withdraw(duel: str, undo: Tap) -> None:
    """Take back a tap that made no entry. It may be with the referee, or still on its way."""
    stand_in = {"body_json": msgspec.json.encode(undo).decode(), "settled": True}
    held, _ = HeldTap.objects.get_or_create(duel=duel, tap=undo.undo, defaults=stand_in)
    if held.body.device != undo.device and not held.settled:
        raise Refused("Only the console that made that tap can withdraw it.", "undo")
    HeldTap.objects.filter(pk=held.pk).update(settled=True)
