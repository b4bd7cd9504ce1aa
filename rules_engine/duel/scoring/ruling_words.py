"""A ruling in a sentence."""

from collections.abc import Mapping

from rules_engine.core.event import UnknownEvent
from rules_engine.core.figures import signed
from rules_engine.core.text import ordinal
from rules_engine.duel.play import Play
from rules_engine.duel.rulings import kinds
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.scoring.story import sentence
from rules_engine.duel.scoring.timeline import reassigned


def in_words(
    ruling: kinds.Ruling, scope: str, names: Mapping[str, str], scoreboard: Scoreboard | None = None
) -> str:
    """`scope` names where it was made. A ruling on a play needs the duel's `scoreboard`."""
    if isinstance(ruling, kinds.OnPlay):
        assert scoreboard
        return _on_play(ruling, scoreboard, names)
    match ruling:
        case kinds.ResultSet():
            placed = sorted((one.place, i, one) for i, one in enumerate(ruling.places) if one.place)
            order = ", ".join(f"{ordinal(place)} {names[one.duellist]}" for place, _, one in placed)
            return f"The result of {scope} is set: {order}"
        case kinds.Rescored():
            return f"{scope} is scored again, on the scale {ruling.scale.name}"
        case kinds.Overturned():
            return f"Ruling {ruling.overturns} is overturned"
        case kinds.DuelVoided():
            return f"{scope} is void"
        case kinds.Reopened():
            return f"{scope} is reopened"
    return _on_duellist(ruling, scope, names)


def _on_duellist(ruling: kinds.Ruling, scope: str, names: Mapping[str, str]) -> str:
    match ruling:
        case kinds.Warned(who):
            return f"{names[who]} is warned in {scope}"
        case kinds.Disqualified(who):
            struck = ", with results struck" if ruling.struck else ""
            return f"{names[who]} is disqualified from {scope}{struck}"
        case kinds.PointsAdjusted(who):
            return f"{names[who]}'s points in {scope} are adjusted by {signed(ruling.points)}"
        case kinds.Suspended(who, since, until):
            days = f"{since.day} {since:%b %Y} to {until.day} {until:%b %Y}"
            return f"{names[who]} is suspended from {scope}, {days}"
        case kinds.KillMoved(giver, taker):
            what = "A vehicle kill and a combatant go" if ruling.with_combatant else "A kill goes"
            return f"{what} from {names[giver]} to {names[taker] if taker else 'nobody'}"
    raise UnknownEvent(ruling.TYPE)


def _on_play(ruling: kinds.OnPlay, scoreboard: Scoreboard, names: Mapping[str, str]) -> str:
    def quoted(play: Play) -> str:
        return f"“{sentence(scoreboard, play, names).removesuffix('.')}”"

    was: Play = ruling.was  # type: ignore[attr-defined]
    match ruling:
        case kinds.PlayAmended():
            stamp = _stamp(ruling.play) if _stamp(ruling.play) != _stamp(was) else ""
            worth = f" ({signed(ruling.play.amount)})" if ruling.play.kind == "award" else ""
            return f"The play {quoted(was)} is amended to {quoted(ruling.play)}{worth}{stamp}"
        case kinds.PlayInserted():
            return f"The play {quoted(ruling.play)} is inserted after {quoted(was)}"
        case kinds.KillReassigned():
            now = reassigned(was, ruling.duellist, ruling.shared_with)
            return f"The kill is reassigned: {quoted(was)} becomes {quoted(now)}"
        case kinds.RemovalOverturned():
            return f"The play {quoted(was)}{_stamp(was)} stands, but removes nobody"
        case kinds.PlayVoided():
            return f"The play {quoted(was)}{_stamp(was)} is void"
        case kinds.PlayLetStand():
            return f"The play {quoted(was)}{_stamp(was)} stands"
    raise UnknownEvent(ruling.TYPE)


def _stamp(play: Play) -> str:
    if not play.turn:
        return ""
    return f" (turn {play.turn}{f', phase {play.phase}' if play.phase else ''})"
