"""Why a play cannot have happened."""

from msgspec.structs import replace

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.figures import check_points
from rules_engine.core.text import clean_name
from rules_engine.duel.play import (
    COMMON,
    PHASES,
    Play,
    Target,
    code,
    common_name,
    kind_of,
    spelt_out,
    victim_of,
)
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.staging import id_of

# Methods that any table may note. Others must be the scale's, or a misspelling would score wrong.
USUAL_METHODS = ("ram", "hand_weapon", "on_foot")


def clean_play(scoreboard: Scoreboard, play: Play) -> Play:
    """A play in its stored spelling, if it is well formed for this scale."""
    kind = _kind(scoreboard, play.kind)
    play = replace(
        play,
        kind=kind,
        method=code(play.method),
        shared_with=tuple(dict.fromkeys(play.shared_with)),
        team=clean_name(play.team, "team", required=False) if kind == "enter" else "",
        note=clean_name(play.note, "note", required=False),
        thing=_thing(scoreboard, kind, play.thing),
        pardoned=False,
    )
    if play.method and play.method not in (methods := methods_of(scoreboard)):
        raise Refused(f"The method must be one of: {', '.join(methods)}.", "method")
    check_clock(play.turn, play.phase)
    _check_amount(scoreboard, play)
    target = scoreboard.plays[play.kind].target
    if target is Target.REQUIRED and not play.target:
        raise Refused("This play needs a target.", "target")
    if target is Target.NONE and play.target:
        raise Refused(f"“{spelt_out(play.kind)}” has no target.", "target")
    if play.shared_with and not kind_of(play).can_be_shared:
        raise Refused("The credit for this play cannot be shared.", "shared_with")
    return play


def methods_of(scoreboard: Scoreboard) -> list[str]:
    return list(dict.fromkeys([*scoreboard.scale.methods, *USUAL_METHODS]))


def check_clock(turn: int | None, phase: int | None) -> None:
    if turn is not None and not 0 <= turn <= limits.TALLY:
        raise Refused(f"A turn must be from 0 to {limits.TALLY:,}.", "turn")
    if phase is not None and not 1 <= phase <= PHASES:
        raise Refused(f"A turn has {PHASES} phases.", "phase")


def check_possible(scoreboard: Scoreboard, play: Play) -> None:
    if play.kind == "enter":
        if play.duellist in scoreboard.entrants:
            raise Refused("This duellist has already entered.", "duellist")
        if len(scoreboard.entrants) == limits.DUEL_ENTRANTS:
            raise Refused(f"A duel can have {limits.DUEL_ENTRANTS} entrants.", "duellist")
        return
    if play.turn is None and scoreboard.needs_turn:
        raise Refused("This scale's values change with the turn, so give the turn.", "turn")
    _check_parties(scoreboard, play)
    if play.kind not in scoreboard.plays:
        raise Refused("The scale no longer has this play.", "play")
    kind = kind_of(play)
    field = "duellist" if kind.is_mishap else "target"
    if (halves := scoreboard.plays[play.kind].halves) and not scoreboard.halves_taken(play):
        lost = " and ".join(half.removesuffix("_kill") for half in halves)
        raise Refused(f"That vehicle has already lost its {lost}.", field)
    if kind.kills_driver and scoreboard.entrants[victim_of(play)].dead:
        raise Refused("That duellist is already dead.", field)
    actor = scoreboard.entrants[play.duellist]
    if (actor.finished_at or actor.dead) and scoreboard.pricer.finishes(play.kind):
        raise Refused(f"This duellist {'is dead' if actor.dead else 'has finished'}.", "duellist")
    if play.kind in scoreboard.pricer.cancelling:
        _check_cancelling(scoreboard, play)
    scoreboard.scenario.check(scoreboard, play)


def _check_cancelling(scoreboard: Scoreboard, play: Play) -> None:
    who = play.duellist
    for line in scoreboard.pricer.lines_for(play, play.turn or 0):
        if line.cancels:
            left = scoreboard.count(line.cancels, who) - scoreboard.count(play.kind, who)
            if play.amount > left:
                what = scoreboard.plays[line.cancels].label
                raise Refused(f"This duellist has {max(0, left)} of “{what}” to make good.", "play")


def _thing(scoreboard: Scoreboard, kind: str, written: str) -> str:
    """By its id or its name."""
    if not written:
        return ""
    fitting = {
        one.id: one.name
        for one in scoreboard.things()
        if one.kind == scoreboard.scenario.plays_on.get(kind)
    }
    if id_of(written) not in fitting:
        known = ", ".join(fitting.values()) or "nothing"
        raise Refused(f"This play can name: {known}.", "thing")
    return id_of(written)


def _check_parties(scoreboard: Scoreboard, play: Play) -> None:
    parties = [("duellist", play.duellist), *(("shared_with", who) for who in play.shared_with)]
    for field, who in [*parties, ("target", play.target)] if play.target else parties:
        noun = "target" if field == "target" else "duellist"
        if who not in scoreboard.entrants:
            raise Refused(f"That {noun} has not entered this duel.", field)
        if scoreboard.entrants[who].exited and play.kind != "award":
            raise Refused(f"That {noun} has left the arena.", field)
    if play.target == play.duellist or play.target in play.shared_with:
        raise Refused("Nobody gets credit against themselves. Is it wrecked or died?", "target")
    if play.duellist in play.shared_with:
        raise Refused("Credit is shared with someone else.", "shared_with")


def _kind(scoreboard: Scoreboard, written: str) -> str:
    if (kind := code(written)) in scoreboard.plays:
        return kind
    labels = {code(line.label): line.play for line in scoreboard.scale.lines if line.label}
    # A club's own “Wreck” comes before the common play that may be written so.
    if (own := labels.get(kind)) in scoreboard.plays and own not in COMMON:
        return own
    if (kind := common_name(written)) in scoreboard.plays:
        return kind
    if labels.get(kind) in scoreboard.plays:
        return labels[kind]
    raise Refused(
        f"The scale {scoreboard.scale.name} has no play “{kind[:40]}”. "
        f"It has: {', '.join(scoreboard.plays)}.",
        "play",
    )


def _check_amount(scoreboard: Scoreboard, play: Play) -> None:
    check_points(play.amount, "amount")
    most = limits.REPEATS if scoreboard.plays[play.kind].repeats else 1
    if play.kind != "award" and (play.amount % 1 or not 1 <= play.amount <= most):
        allowed = f"a whole number from 1 to {most:,}" if most > 1 else "1, as it happens once"
        raise Refused(f"The amount of this play must be {allowed}.", "amount")
