"""What a spreadsheet makes of text that it takes for a number, a date or a time."""

import calendar
import re
from collections.abc import Hashable, Iterator
from datetime import date, timedelta
from decimal import Decimal

_MONTHS = {name[:3].lower(): number for number, name in enumerate(calendar.month_name) if name}
_MONTH = "|".join([*calendar.month_name[1:], "sept", *_MONTHS]).lower()
_NUMBER = re.compile(r"[-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:e[-+]?\d{1,2})?%?")
_DATE = re.compile(rf"(?:(?:\d{{1,4}}(?:st|nd|rd|th)?|{_MONTH})(?:[-/., ]+|$)){{2,3}}")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::00)? ?(am|pm)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
# As spreadsheets write them: Mar-24, 04-Mar, 04-Mar-24, 3/4/24, 04.03.2024 and 2024-03-04.
_REWRITTEN_DATE = re.compile(
    r"[a-z]{3}-\d\d|\d\d?-[a-z]{3}(?:-\d{2,4})?|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
)
# A number with no leading zero, a time or a truth value.
_REWRITTEN_VALUE = re.compile(rf"(?!0\d){_NUMBER.pattern}|{_TIME.pattern}|true|false")
_DAY_ZERO = date(1899, 12, 30)


def is_mangled(typed: str, found: str) -> bool:
    """Whether opening and saving a file could turn `typed` into `found`."""
    if _ISO.fullmatch(typed) and _ISO.fullmatch(found):
        return False
    return meaning(typed) in set(origins(found))


def meaning(typed: str) -> Hashable:
    """What a spreadsheet takes this for, or None if it leaves it as text."""
    typed = typed.lower()
    if _NUMBER.fullmatch(typed):
        return Decimal(typed.rstrip("%")) / (100 if typed.endswith("%") else 1)
    if time := _TIME.fullmatch(typed):
        hour = int(time[1]) % 12 + (12 if time[3] == "pm" else 0) if time[3] else int(time[1])
        return f"{hour}:{time[2]}"
    if _DATE.fullmatch(typed):
        return _unordered(_parts(typed))
    return typed if typed in ("true", "false") else None


def origins(found: str) -> Iterator[Hashable]:
    """Each `meaning` that a spreadsheet might have saved as this."""
    found = found.lower()
    if re.fullmatch(r"[1-9]\d{4}", found):
        yield from origins((_DAY_ZERO + timedelta(int(found))).isoformat())
    if _REWRITTEN_DATE.fullmatch(found) and _DATE.fullmatch(found):
        yield from _dates_behind(found)
    elif _REWRITTEN_VALUE.fullmatch(found) and (meant := meaning(found)) is not None:
        yield meant


def _dates_behind(found: str) -> Iterator[Hashable]:
    parts = _parts(found)
    yield _unordered(parts)
    if len(parts) == 3:
        year = parts.pop(0 if parts[0] > 99 else -1)
        # Given no year, a spreadsheet adds this one. Given no day, it adds the first.
        yield _unordered(parts)
        if 1 in parts:
            yield _unordered([year, max(parts)])


def _parts(written: str) -> list[int]:
    words = re.findall(rf"\d+|{_MONTH}", written)
    return [int(word) if word.isdecimal() else _MONTHS[word[:3]] for word in words]


def _unordered(parts: list[int]) -> Hashable:
    """The order of day and month, and whether the century is shown, depend on the country."""
    return tuple(sorted(part % 100 for part in parts))
