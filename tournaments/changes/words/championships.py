from dataclasses import replace
from functools import partial
from typing import Any

from rules_engine.championship import stream
from rules_engine.championship.programmes import proceedings
from rules_engine.championship.programmes.programme import Phase, Programme
from rules_engine.core.rounds import round_title
from rules_engine.duel.rulings.on_record import Reopened
from tournaments.championships.operations import edit_championship
from tournaments.changes.steps import Step
from tournaments.changes.words.entries import place_taken
from tournaments.changes.words.record import (
    Instead,
    Subject,
    Undo,
    Weight,
    Words,
    at_desk,
    on_page,
)
from tournaments.changes.words.removals import remove
from tournaments.changes.words.settings import description, restatement

_PHASES = {
    Phase.DRAFT: "made {} a draft",
    Phase.OPEN: "opened {} for sign-up",
    Phase.RUNNING: "started {}",
}
_in_programme = on_page("Change this on the round's page.", "programme")


def _edit(step: Step[Any], **fields: Any) -> Undo:
    return partial(edit_championship, championship=step.id, **fields)


def _describe_again(step: Step[stream.ChampionshipDescribed]) -> Undo:
    """An address that followed the name follows it back."""
    was = step.earlier(stream.ChampionshipCreated, stream.ChampionshipDescribed)
    readdressed = stream.ChampionshipReaddressed
    followed = step.as_left(readdressed) != step.earlier(readdressed)
    return _edit(step, name=was.name, about=was.about, readdress=followed)


def _set_programme_back(step: Step[proceedings.ProgrammeSet]) -> Undo | Instead:
    was = step.earlier(proceedings.ProgrammeSet)
    return place_taken(step) or _edit(step, programme=was.programme if was else Programme())


def _set_phase_back(step: Step[proceedings.PhaseSet]) -> Undo:
    was = step.earlier(proceedings.PhaseSet)
    return _edit(step, phase=was.phase if was else Phase.RUNNING)


def _round(step: Step[Any]) -> str:
    """The event has the round's key. The programme of its time has the title."""
    planned = step.earlier(proceedings.ProgrammeSet)
    titles = {stage.key: stage.title for stage in planned.programme.stages} if planned else {}
    return f"{titles.get(step.event.round) or round_title(step.event.round)} of {step.name}"


def _published(step: Step[proceedings.DrawPublished]) -> str:
    return f"{'published' if step.event.published else 'took back'} the draw for {_round(step)}"


WORDS: Subject = (
    Words(
        stream.ChampionshipCreated,
        lambda step: f"created the championship {step.name}",
        remove,
        weight=Weight.MAJOR,
    ),
    replace(
        description(stream.ChampionshipDescribed, stream.ChampionshipCreated, edit_championship),
        undo=_describe_again,
    ),
    Words(
        stream.ChampionshipReaddressed,
        lambda step: f"gave {step.name} an address that fits its name",
        lambda step: Instead("Its old address still works."),
        weight=Weight.SLIGHT,
    ),
    restatement(
        stream.TableRuleRestated,
        stream.ChampionshipCreated,
        edit_championship,
        "rule",
        "table rule",
    ),
    Words(
        stream.ChampionshipClosed,
        lambda step: f"closed {step.name}",
        lambda step: at_desk("A ruling at the desk can reopen it.", step.row),
        rivals=(Reopened,),
        weight=Weight.MINOR,
        allowed_when_closed=True,
    ),
    Words(
        proceedings.ProgrammeSet,
        lambda step: f"changed the programme of {step.name}",
        _set_programme_back,
    ),
    Words(
        proceedings.PhaseSet,
        lambda step: _PHASES[step.event.phase].format(step.name),
        _set_phase_back,
    ),
    Words(proceedings.RoundDrawn, lambda step: f"drew {_round(step)}", _in_programme),
    Words(
        proceedings.SeatsChanged,
        lambda step: f"changed the seats in {_round(step)}",
        _in_programme,
        weight=Weight.SLIGHT,
    ),
    Words(proceedings.DrawPublished, _published, _in_programme, weight=Weight.MINOR),
    Words(
        proceedings.DrawDiscarded,
        lambda step: f"discarded the draw for {_round(step)}",
        _in_programme,
    ),
    Words(
        proceedings.TieBroken,
        lambda step: f"broke a tie for a place in {_round(step)}",
        _in_programme,
    ),
    Words(
        proceedings.ListOverruled,
        lambda step: f"chose who goes through to {_round(step)}",
        _in_programme,
    ),
)
