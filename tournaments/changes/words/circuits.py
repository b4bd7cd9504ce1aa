from functools import partial
from typing import Any

from rules_engine.championship.circuits import stream
from rules_engine.championship.circuits.stream import LegDropped, LegSet
from tournaments.championships.circuits.operations import drop_leg, edit_circuit, set_leg
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Subject, Undo, Weight, Words
from tournaments.changes.words.removals import remove
from tournaments.changes.words.settings import description, restatement

_LEGS = (LegSet, LegDropped)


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
    description(stream.CircuitDescribed, stream.CircuitFounded, edit_circuit),
    restatement(
        stream.CircuitRuleRestated, stream.CircuitFounded, edit_circuit, "rule", "table rule"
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
