"""An import's command ends with one of these events, which stands for all the rest."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules_engine.championship.imports import ImportRecorded, ImportRestored, ImportUndone
from rules_engine.core.text import counted
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Instead, Subject, Undo, Weight, Words, at_desk, listed
from tournaments.imports.undoing.operations import restore_import, undo_import

_STEPS = (ImportUndone, ImportRestored)


def _what(step: Step[Any]) -> str:
    recorded = step.latest(ImportRecorded)
    counts = {
        "duel": recorded.added,
        "corrected duel": recorded.corrected,
        "opening total": recorded.totals,
    }
    parts = [counted(count, noun) for noun, count in counts.items() if count] or ["a sheet"]
    if not recorded.championship:
        return listed(parts)
    return f"{listed(parts)} into {step.names.of('championship', recorded.championship)}"


def _unless_closed(operation: Callable[..., object], step: Step[Any]) -> Undo | Instead:
    into = step.latest(ImportRecorded).championship
    if into and (row := step.names.row("championship", into)) and row.closed:
        return at_desk(f"{row} is closed. A ruling must reopen it first.", row)
    return partial(operation, id=step.id)


WORDS: Subject = (
    Words(
        ImportRecorded,
        lambda step: f"imported {_what(step)}",
        partial(_unless_closed, undo_import),
        undone_by=_STEPS,
        weight=Weight.WHOLE,
        confirmed_at="undo_import",
    ),
    Words(
        ImportUndone,
        lambda step: f"undid the import of {_what(step)}",
        partial(_unless_closed, restore_import),
        undone_by=_STEPS,
        weight=Weight.IMPORT,
        confirmed_at="restore_import",
    ),
    Words(
        ImportRestored,
        lambda step: f"restored the import of {_what(step)}",
        partial(_unless_closed, undo_import),
        undone_by=_STEPS,
        weight=Weight.IMPORT,
        confirmed_at="undo_import",
    ),
)
