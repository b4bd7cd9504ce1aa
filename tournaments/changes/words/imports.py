"""An import's command ends with one of these events, which stands for all the rest."""

from functools import partial
from typing import Any

from rules_engine.championship.imports import ImportRecorded, ImportRestored, ImportUndone
from rules_engine.core.text import counted
from tournaments.changes.steps import Step
from tournaments.changes.words.record import Subject, Weight, Words, listed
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


def _is_undone(step: Step[Any]) -> bool:
    return isinstance(step.latest(*_STEPS), ImportUndone)


WORDS: Subject = (
    Words(
        ImportRecorded,
        lambda step: f"imported {_what(step)}",
        lambda step: partial(undo_import, id=step.id),
        changed_if=_is_undone,
        weight=Weight.WHOLE,
        confirmed_at="undo_import",
    ),
    Words(
        ImportUndone,
        lambda step: f"undid the import of {_what(step)}",
        lambda step: partial(restore_import, id=step.id),
        changed_if=lambda step: not _is_undone(step),
        weight=Weight.IMPORT,
        confirmed_at="restore_import",
    ),
    Words(
        ImportRestored,
        lambda step: f"restored the import of {_what(step)}",
        lambda step: partial(undo_import, id=step.id),
        changed_if=_is_undone,
        weight=Weight.IMPORT,
        confirmed_at="undo_import",
    ),
)
