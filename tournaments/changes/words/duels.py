from collections.abc import Sequence
from functools import partial
from typing import Any

from django.urls import reverse
from msgspec.structs import replace

from duellists.models.roster import Duellist
from eventlog import store
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from rules_engine.core.rounds import round_title
from rules_engine.duel import stream
from rules_engine.duel.arena import events as arena
from rules_engine.duel.rulings.on_record import Reopened
from rules_engine.duel.scoring import events as scoring
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import (
    DuelMoved,
    DuelOpened,
    Heading,
    HeadingCorrected,
    SheetCorrected,
)
from rules_engine.duel.variants.ruleset import RulesetChosen
from tournaments.changes.plays import PLAYS
from tournaments.changes.steps import Step
from tournaments.changes.words.record import (
    Instead,
    Subject,
    Undo,
    Untold,
    Weight,
    Words,
    at_desk,
    listed,
    on_page,
)
from tournaments.changes.words.removals import remove
from tournaments.duels.correction_words import heading_phrases, sheet_phrases
from tournaments.duels.moving import Place, move_duel
from tournaments.duels.operations import correct_duel
from tournaments.duels.scoring.operations import amend_duel, restate_scale
from tournaments.results.projections.duels import DUEL

_SHEETS = (stream.SheetRecorded, SheetCorrected)
_HEADINGS = (DuelOpened, HeadingCorrected)
_PLACES = (DuelOpened, DuelMoved)


def _in(step: Step[Any], championship: str | None) -> str:
    return step.names.of("championship", championship) if championship else "stand-alone duels"


def _opened(step: Step[DuelOpened]) -> str:
    verb = "began scoring" if step.latest(scoring.ScoringBegan) else "recorded"
    if not step.event.championship:
        return f"{verb} the stand-alone duel {step.name}"
    return f"{verb} {step.name} in {_in(step, step.event.championship)}"


def _imported(step: Step[DuelOpened], count: int) -> str:
    return f"imported {count:,} duels into {_in(step, step.event.championship)}"


def _take_out(step: Step[DuelOpened]) -> Undo | Instead:
    """Only an import by release 0.1.0 opens several duels, and has no event of its own."""
    if sum(name.startswith(DUEL.stream("")) for name in step.command.streams) > 1:
        imports = reverse("club_imports", args=[step.row.club.slug])
        return Instead("Undo it from the list of imports.", imports)
    return remove(step)


def _heading_corrected(step: Step[HeadingCorrected]) -> str:
    was, now = step.earlier(*_HEADINGS).heading, step.event.heading
    if not (was.name and now.name) or was.name == now.name:
        return f"corrected {step.name}: {listed(heading_phrases(was, now))}"
    renamed = f"renamed the duel {was.name} to {now.name}"
    others = heading_phrases(replace(was, name=now.name), now)
    return f"{renamed} and corrected {listed(others)}" if others else renamed


def _sheet_corrected(step: Step[SheetCorrected]) -> str:
    name_of = partial(step.names.of, "duellist")
    changes = sheet_phrases(step.earlier(*_SHEETS).lines, step.event.lines, name_of)
    return f"corrected {step.name}: {listed(changes)}"


def _correct(
    caller: Caller, duel: str, heading: Heading | None = None, lines: Sequence[SheetLine] = ()
) -> None:
    """Whichever of the two is not given stays as it is."""
    state = store.load(DUEL, duel).state
    heading, lines = heading or state.heading, lines or state.written
    if state.played:
        amend_duel(caller, duel=duel, heading=heading, switches=state.played.switches)
        return
    ids = [line.duellist for line in lines]
    slugs = dict(Duellist.objects.filter(id__in=ids).values_list("id", "slug"))
    if len(slugs) < len(ids):
        raise Refused("A duellist who was on that sheet has been removed. Restore them first.")
    written = [replace(line, duellist=f"[{slugs[line.duellist]}]") for line in lines]
    correct_duel(caller, duel=duel, heading=heading, lines=written)


def _moved(step: Step[DuelMoved]) -> str:
    was = _place(step, step.earlier(*_PLACES).championship, step.earlier(*_HEADINGS).heading)
    now = _place(step, step.event.championship, step.as_left(*_HEADINGS).heading)
    return f"moved {step.name} from {was} to {now}"


def _place(step: Step[Any], championship: str | None, heading: Heading) -> str:
    within = _in(step, championship)
    return f"{round_title(heading.round)} of {within}" if championship and heading.round else within


def _move_back(step: Step[DuelMoved]) -> Undo | Instead:
    heading = step.earlier(*_HEADINGS).heading
    if step.is_overtaken(HeadingCorrected):
        return on_page("It has been changed since. Move it from its page.", "duel")(step)
    to = Place(step.earlier(*_PLACES).championship, heading.round, heading.name)
    return partial(move_duel, duel=step.id, to=to)


def _restate_again(step: Step[scoring.ScaleRestated]) -> Undo | Instead:
    if not step.row.is_open:
        return at_desk("It has ended. A referee can score it again at the desk.", step.row)
    was = step.earlier(scoring.ScoringBegan, scoring.ScaleRestated)
    return partial(restate_scale, duel=step.id, scale=was.scale)


WORDS: Subject = (
    Words(
        DuelOpened,
        _opened,
        _take_out,
        rivals=(HeadingCorrected, SheetCorrected, DuelMoved),
        weight=Weight.MAJOR,
        says_of_many=_imported,
    ),
    Words(
        HeadingCorrected,
        _heading_corrected,
        lambda step: partial(_correct, duel=step.id, heading=step.earlier(*_HEADINGS).heading),
    ),
    Words(
        SheetCorrected,
        _sheet_corrected,
        lambda step: partial(_correct, duel=step.id, lines=step.earlier(*_SHEETS).lines),
    ),
    Words(DuelMoved, _moved, _move_back, weight=Weight.MAJOR),
    Untold("It follows a move, or its championship's new address.", [stream.DuelReaddressed]),
    Words(
        scoring.ScaleRestated,
        lambda step: f"changed the scale of {step.name}",
        _restate_again,
    ),
    Words(
        scoring.DuelClosed,
        lambda step: f"ended {step.name}",
        lambda step: at_desk("A referee can reopen it at the desk.", step.row),
        rivals=(Reopened,),
    ),
    Untold(
        "It is part of opening a duel.", [stream.SheetRecorded, scoring.ScoringBegan, RulesetChosen]
    ),
    Untold(
        "The consoles list and undo these, and a vehicle may be sealed.",
        [*PLAYS, scoring.SwitchesSet, arena.VehicleFielded, arena.StageSet, arena.DepthDropped],
    ),
)
