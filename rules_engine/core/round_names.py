"""What the names of rounds say of their order. No stored key depends on this."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules_engine.core.text import name_key

_CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_NUMBERS = {
    word: number
    for words in (_CARDINALS, _ORDINALS, _ROMAN)
    for number, word in enumerate(words.split(), 1)
}
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, len(name))
}
# In playing order. Any other numbered series, such as Week 2, is played with the heats.
_PHASES = (
    r"qualif(?:ying|iers?|ication)|prelim(?:s|inary|inaries)?",
    r"heats?|pools?|groups?(?: stage)?",
    r"(?:round of|last|top) #",
    r"quarter ?finals?|quarters|qf",
    r"semi ?finals?|semis?|sf",
    r"# place(?: play ?off| match| final)?|(?:bronze|consolation)(?: final)?",
    r"finals?",
    r"grand finals?",
)
_PHASE_PATTERNS = [
    re.compile(rf"(?:the |# )?(?:{words})(?: round)?(?: #| [a-h])?") for words in _PHASES
]
_HEATS, _LAST_FEW = 1, 2
_WORD = re.compile(r"([0-9]{1,9})(?:st|nd|rd|th)?(?![0-9])|([^\W\d_]+)")
# Months that follow each other this closely across a new year are one season.
_LONGEST_BREAK = 3


class _Name(NamedTuple):
    """`series` is the name with `#` for each of its numbers."""

    series: str
    numbers: tuple[int, ...]


def round_number(label: str) -> int | None:
    """2 for `2nd Round`, `Second round`, `Round Two` or `Round II`."""
    name = _read(label)
    return name.numbers[0] if name.series in ("round #", "# round", "the # round") else None


def order_of(labels: Sequence[str]) -> list[int]:
    """The labels' indexes in playing order. One that says nothing of its turn stays where it is."""
    names = [_read(label) for label in labels]
    order = list(range(len(names)))
    series: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        if name.numbers:
            series.setdefault(name.series, []).append(index)
    for words, members in series.items():
        yearless = "month" in words and "#" not in words
        if not (yearless and _crosses_new_year([names[i].numbers[0] for i in members])):
            falling = _phase(names[members[0]]) == _LAST_FEW
            _sort_among(order, {i: names[i].numbers for i in members}, falling)
    phases = {index: _phase(name) for index, name in enumerate(names)}
    _sort_among(order, {index: (phase,) for index, phase in phases.items() if phase is not None})
    return order


def _read(label: str) -> _Name:
    words, numbers, month = [], [], None
    for digits, word in _WORD.findall(name_key(label)):
        if digits or word in _NUMBERS:
            words.append("#")
            numbers.append(int(digits) if digits else _NUMBERS[word])
        elif word in _MONTHS and month is None:
            words.append("month")
            month = _MONTHS[word]
        else:
            words.append(word)
    if month is None:
        return _Name(" ".join(words), tuple(numbers))
    years = [number for number in numbers if number > 31]
    days = [number for number in numbers if number <= 31]
    # Mar-24 and Mar 24 may be a day or a year, so they stay as they were recorded.
    return _Name(" ".join(words), () if days and not years else (*years, month, *days))


def _phase(name: _Name) -> int | None:
    found = (n for n, pattern in enumerate(_PHASE_PATTERNS) if pattern.fullmatch(name.series))
    return next(found, _HEATS if name.numbers else None)


def _crosses_new_year(months: Sequence[int]) -> bool:
    gaps = [(later - earlier) % 12 for earlier, later in pairwise(months)]
    return sum(gaps) < 12 and all(gap <= _LONGEST_BREAK for gap in gaps)


def _sort_among(order: list[int], keys: dict[int, tuple[int, ...]], falling: bool = False) -> None:
    """Sorts those that have a key into the slots that they hold."""
    slots = [slot for slot, index in enumerate(order) if index in keys]
    ranked = sorted((order[slot] for slot in slots), key=keys.__getitem__, reverse=falling)
    for slot, index in zip(slots, ranked, strict=True):
        order[slot] = index
