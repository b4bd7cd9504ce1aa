"""The words of events that replace what an earlier one set: a description, a rule or terms."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rules_engine.core.event import Event
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Undo, Words, listed

_LABELS = {"about": "description"}


def description(
    event: type[Event],
    first: type[Event],
    edit: Callable[..., str],
    texts: Sequence[str] = ("about",),
) -> Words[Any]:
    """For a name and other `texts`, which are too long to quote. `first` begins the stream."""

    def says(step: Step[Any]) -> str:
        was, now = step.earlier(first, event), step.event
        others = [_LABELS.get(f, f) for f in texts if getattr(now, f) != getattr(was, f)]
        if now.name == was.name:
            return f"changed the {listed(others or ['name'])} of {step.name}"
        renamed = f"renamed {was.name} to {now.name}"
        return f"{renamed} and changed its {listed(others)}" if others else renamed

    undo = partial(_put_back, edit, (first, event), ("name", *texts))
    return Words(event, says, undo, allowed_when_closed=True)


def restatement(
    event: type[Event], first: type[Event], edit: Callable[..., str], field: str, label: str
) -> Words[Any]:
    undo = partial(_put_back, edit, (first, event), (field,))
    return Words(event, lambda step: f"changed the {label} of {step.name}", undo)


def _put_back(
    edit: Callable[..., str], types: Sequence[type[Event]], fields: Sequence[str], step: Step[Any]
) -> Undo:
    """Each operation calls its subject by the name of its kind of stream."""
    was = step.earlier(*types)
    return partial(edit, **{step.kind: step.id}, **{f: getattr(was, f) for f in fields})
