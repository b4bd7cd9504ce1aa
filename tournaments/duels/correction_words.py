"""Corrections in words, for an import's preview and a duel's history."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from rules_engine.core.figures import plain
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading

_LABELS = {"played_on": "date"}


def heading_changes(old: Heading, new: Heading) -> list[str]:
    return [change[0].upper() + change[1:] for change in _differences(old, new)]


def sheet_changes(
    old: Sequence[SheetLine], new: Sequence[SheetLine], names: Mapping[str, str]
) -> list[str]:
    before = {line.duellist: line for line in old}
    changes = []
    for line in new:
        if (earlier := before.pop(line.duellist, None)) is None:
            changes.append(f"{names[line.duellist]}: added")
        elif earlier != line:
            changes.append(f"{names[line.duellist]}: {', '.join(_differences(earlier, line))}")
    return changes + [f"{names[duellist]}: taken off the sheet" for duellist in before]


def _differences(old: Heading | SheetLine, new: Heading | SheetLine) -> Iterator[str]:
    for field in old.__struct_fields__:
        was, now = getattr(old, field), getattr(new, field)
        if was != now:
            yield f"{_LABELS.get(field, field).replace('_', ' ')} from {_word(was)} to {_word(now)}"


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return plain(value)
    return "blank" if value in (None, "") else str(value)
