"""Whether a draft may become a ruling on a duel."""

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.deciding.drafts import checked, require_kind
from rules_engine.duel.play import Play
from rules_engine.duel.results import ruled_lines
from rules_engine.duel.rulings import kinds
from rules_engine.duel.rulings.docket import Docket
from rules_engine.duel.rulings.kinds import Ruling
from rules_engine.duel.scales.checks import clean_scale
from rules_engine.duel.scoring import timeline
from rules_engine.duel.scoring.checks import check_possible, clean_play
from rules_engine.duel.scoring.events import Scoring
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.scoring.story import GROUNDS, SENSELESS
from rules_engine.duel.sheets import SheetLine, sheet_problems
from rules_engine.duel.stream import DuelState


def on_duel(duel: DuelState, draft: Ruling) -> Ruling:
    require_kind(draft, kinds.ON_DUELS, "a duel")
    voided_by = duel.docket.voided_by()
    if voided_by and not isinstance(draft, kinds.Overturned | kinds.Warned):
        raise Refused(f"This duel is void. Overturn ruling {voided_by} first.")
    lines = {line.duellist: line for line in ruled_lines(duel) if line.status.fought}
    match draft:
        case kinds.OnPlay():
            draft = _on_play(duel, draft)
        case kinds.KillMoved():
            _check_kill_moved(duel, lines, draft)
        case kinds.ResultSet():
            _check_places(duel, lines, draft)
        case kinds.Rescored():
            draft = _rescored(_played(duel), draft)
        case kinds.PointsAdjusted() if draft.duellist in lines:
            _require_score(lines[draft.duellist])
        case kinds.Disqualified(struck=True):
            raise Refused("Only a championship's disqualification strikes results.", "struck")
        case kinds.Reopened() if not _played(duel).closed:
            raise Refused("This duel is not closed.")
    ruling = checked(duel.docket, draft, lines)
    if isinstance(ruling, kinds.Overturned):
        _require_result_fits(duel, duel.docket.after(ruling))
    return ruling


def _require_result_fits(duel: DuelState, after: Docket) -> None:
    """Places that were set for one field would collide with the places of another."""
    result, field = after.set_result(), _field(duel, after)
    if result is None or set(kinds.parties(result)) == field:
        return
    if (result, field) != (duel.docket.set_result(), _field(duel, duel.docket)):
        raise Refused(
            f"The duel would then have other duellists than ruling {result.number} placed. "
            "With that ruling out of force, set the result afresh."
        )


def _field(duel: DuelState, docket: Docket) -> set[str]:
    """Who fought, under these rulings."""
    if not duel.played:
        return {line.duellist for line in duel.written if line.status.fought}
    slots = duel.played.timeline(docket)
    return {slot.play.duellist for slot in slots if slot.play.kind == "enter" and not slot.void}


def _played(duel: DuelState) -> Scoring:
    if duel.played is None:
        raise Refused("This duel was recorded as a sheet, so it has no plays.", "kind")
    return duel.played


def _on_play(duel: DuelState, draft: kinds.OnPlay) -> Ruling:
    played = _played(duel)
    slots = played.timeline()
    if (slot := next((slot for slot in slots if slot.entry == draft.entry), None)) is None:
        raise Refused("The duel has no such play.", "entry")
    inserting = isinstance(draft, kinds.PlayInserted)
    if slot.void and not inserting:
        raise Refused("That play is already void.", "entry")
    scoreboard = played.new_scoreboard()
    for earlier in (one for one in slots[: slots.index(slot) + inserting] if not one.void):
        scoreboard.apply(earlier.play)
    match draft:
        case kinds.PlayInserted():
            draft = replace(draft, play=_possible(scoreboard, draft.play))
        case kinds.PlayAmended():
            draft = replace(draft, play=_changed(scoreboard, slot.play, draft.play))
        case kinds.KillReassigned():
            _changed(scoreboard, slot.play, _reassigned(slot.play, draft))
        case kinds.PlayLetStand():
            doubt = _doubt(duel, draft.entry)
            draft = replace(draft, senseless=doubt.startswith(SENSELESS), pardons=doubt == GROUNDS)
        case kinds.RemovalOverturned() if not scoreboard.apply(slot.play).removal:
            raise Refused("That play removes nobody.", "entry")
        case _ if slot.play.kind == "enter":
            played.require_unmentioned(slot.entry)
    return replace(draft, was=slot.play)


def _possible(scoreboard: Scoreboard, play: Play) -> Play:
    play = clean_play(scoreboard, play)
    if play.kind == "enter":
        raise Refused("To enter a duellist, reopen the duel.", "play")
    check_possible(scoreboard, play)
    return play


def _changed(scoreboard: Scoreboard, old: Play, new: Play) -> Play:
    if old.kind == "enter":
        raise Refused("An entry into the duel can be voided, but not amended.", "entry")
    if (new := _possible(scoreboard, new)) == old:
        raise Refused("That is the play as it already stands.")
    return new


def _reassigned(play: Play, draft: kinds.KillReassigned) -> Play:
    if play.kind not in timeline.KILLS:
        raise Refused("That play is not a kill.", "entry")
    if not draft.duellist and play.kind in timeline.OF_BYSTANDERS:
        raise Refused("If nobody killed them, void the play.", "duellist")
    if draft.shared_with and not draft.duellist:
        raise Refused("Nobody's kill cannot be shared.", "shared_with")
    return timeline.reassigned(play, draft.duellist, draft.shared_with)


def _doubt(duel: DuelState, entry: int) -> str:
    if not (doubt := next(one.doubt for one in duel.told if one.entry == entry)):
        raise Refused("That play is not flagged.", "entry")
    return doubt


def _check_kill_moved(duel: DuelState, lines: dict[str, SheetLine], draft: kinds.KillMoved) -> None:
    if duel.played:
        raise Refused("This duel has plays. Reassign the kill on the play itself.", "kind")
    giver, taker = lines.get(draft.taken_from), lines.get(draft.duellist)
    if not (giver and giver.kills):
        raise Refused("That duellist has no vehicle kill in this duel.", "taken_from")
    if draft.with_combatant and not giver.combatants_killed:
        raise Refused("That duellist killed no combatant in this duel.", "with_combatant")
    if giver is taker:
        raise Refused("That duellist already has the kill.", "duellist")
    if taker and (
        taker.kills is None or (draft.with_combatant and taker.combatants_killed is None)
    ):
        raise Refused("That duellist's kills were not counted.", "duellist")


def _check_places(duel: DuelState, lines: dict[str, SheetLine], draft: kinds.ResultSet) -> None:
    if duel.is_open:
        raise Refused("This duel is still on. End it first, with a referee's call if need be.")
    if sorted(place.duellist for place in draft.places) != sorted(lines):
        raise Refused("A result must list everyone who fought, once each.", "places")
    if all(place.place is None for place in draft.places):
        raise Refused("Give at least one place, or void the duel.", "places")
    for problem in sheet_problems([SheetLine(one.duellist, one.place) for one in draft.places]):
        raise Refused(problem.message, "places")


def _rescored(played: Scoring, draft: kinds.Rescored) -> Ruling:
    if (scale := clean_scale(draft.scale)) == played.scale:
        raise Refused("That is the scale as it already stands.", "scale")
    return replace(draft, scale=scale)


def _require_score(line: SheetLine) -> None:
    if line.points is None:
        message = "There is no score here to adjust. Set the result, or adjust the table."
        raise Refused(message, "points")
