from functools import partial
from typing import Any

from rules_engine.championship.circuits import stream
from rules_engine.championship.circuits.stream import LegDropped, LegSet
from tournaments.championships.circuits.operations import drop_leg, edit_circuit, set_leg
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Subject, Undo, Weight, Words, described
from tournaments.changes.words.removals import remove

_LEGS = (LegSet, LegDropped)


def _description_before(step: Step[stream.CircuitDescribed]) -> Any:
    return step.earlier(stream.CircuitFounded, stream.CircuitDescribed)


def _describe_again(step: Step[stream.CircuitDescribed]) -> Undo:
    was = _description_before(step)
    return partial(edit_circuit, circuit=step.id, name=was.name, about=was.about)


def _restate_again(step: Step[stream.CircuitRuleRestated]) -> Undo:
    was = step.earlier(stream.CircuitFounded, stream.CircuitRuleRestated)
    return partial(edit_circuit, circuit=step.id, rule=was.rule)


def _leg(step: Step[Any]) -> str:
    return step.names.of("championship", step.event.championship)


def _leg_before(step: Step[Any]) -> LegSet | None:
    was = step.earlier(*_LEGS, championship=step.event.championship)
    return was if isinstance(was, LegSet) else None


def _leg_set(step: Step[LegSet]) -> str:
    if _leg_before(step):
        return f"changed what {_leg(step)} is worth in {step.name}"
    return f"added {_leg(step)} to {step.name}"


def _put_leg_back(step: Step[Any]) -> Undo:
    leg = {"circuit": step.id, "championship": step.event.championship}
    if was := _leg_before(step):
        return partial(set_leg, **leg, tier=was.tier, weight=was.weight)
    return partial(drop_leg, **leg)


WORDS: Subject = (
    Words(
        stream.CircuitFounded,
        lambda step: f"founded the circuit {step.name}",
        remove,
        weight=Weight.MAJOR,
    ),
    Words(
        stream.CircuitDescribed,
        lambda step: described(step, _description_before(step)),
        _describe_again,
    ),
    Words(
        stream.CircuitRuleRestated,
        lambda step: f"changed the table rule of {step.name}",
        _restate_again,
    ),
    Words(LegSet, _leg_set, _put_leg_back, rivals=_LEGS, per=("championship",)),
    Words(
        LegDropped,
        lambda step: f"dropped {_leg(step)} from {step.name}",
        _put_leg_back,
        rivals=_LEGS,
        per=("championship",),
    ),
)
