"""Corrections in words, for an import's preview, a duel's history and a club's changes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal

from rules_engine.core.figures import plain
from rules_engine.duel.sheets import SheetLine
from rules_engine.duel.stream import Heading

_LABELS = {"played_on": "date"}
_ADDED, _TAKEN_OFF = "added", "taken off the sheet"


def heading_changes(old: Heading, new: Heading) -> list[str]:
    return [change[0].upper() + change[1:] for change in _differences(old, new)]


def heading_phrases(old: Heading, new: Heading) -> list[str]:
    """For the middle of a sentence."""
    return [f"its {change}" for change in _differences(old, new)]


def sheet_changes(
    old: Sequence[SheetLine], new: Sequence[SheetLine], names: Mapping[str, str]
) -> list[str]:
    return [f"{names[who]}: {', '.join(changes)}" for who, changes in _by_duellist(old, new)]


def sheet_phrases(
    old: Sequence[SheetLine], new: Sequence[SheetLine], name_of: Callable[[str], str]
) -> list[str]:
    """For the middle of a sentence."""
    phrases = []
    for who, changes in _by_duellist(old, new):
        link = " " if changes[0] in (_ADDED, _TAKEN_OFF) else "'s "
        phrases += [f"{name_of(who)}{link}{change}" for change in changes]
    return phrases


def _by_duellist(
    old: Sequence[SheetLine], new: Sequence[SheetLine]
) -> Iterator[tuple[str, list[str]]]:
    before = {line.duellist: line for line in old}
    for line in new:
        if (earlier := before.pop(line.duellist, None)) is None:
            yield line.duellist, [_ADDED]
        elif earlier != line:
            yield line.duellist, list(_differences(earlier, line))
    for duellist in before:
        yield duellist, [_TAKEN_OFF]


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
