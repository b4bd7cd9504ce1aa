"""What one cell says. A cell is text or, from a workbook, a number, date or truth value."""

import re
from datetime import datetime
from typing import Any

from rules_engine.duels import Kind
from rules_engine.errors import Refused
from rules_engine.sheets import Status
from rules_engine.text import is_printable, tidy

NOT_COUNTED = "not counted"

_DASHES = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}"}
_UNKNOWN = {NOT_COUNTED, "n/c", "n/a", "na", "#n/a", "?", "unknown", "null", "nan"}
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "died", "dead", "killed", "kia"}
_NO = {"no", "n", "false", "f", "0", "0.0", "none", "alive", "survived", *_DASHES}
_STATUSES = {
    Status.FOUGHT: "finished, finish, ok, fought, classified, placed, none",
    Status.DNF: "dnf, did not finish, ret, retired",
    Status.DNS: "dns, did not start, did not fight, no show, absent, bye",
    Status.DQ: "dq, dqd, dqed, dsq, disq, disqualified",
}
_STATUS_WORDS = {
    word.replace(" ", ""): status
    for status, words in _STATUSES.items()
    for word in words.split(", ")
}
_KINDS = {kind.value: kind for kind in Kind} | {"on foot": Kind.FOOT, "road": Kind.HIGHWAY}
_PLACE_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_TIE = r"(?:=|t|tied?|\(t\)|\(tied?\))"
_PLACE = re.compile(
    rf"(?:{_TIE}-? ?|[p#] ?)?\+?([0-9]{{1,6}})(?:[.,]0*|º|°| ?(?:st|nd|rd|th))?(?: place)? ?{_TIE}?"
    r"(?: \(?([a-z.' ]+)\)?)?"
)


def text(cell: Any) -> str:
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, float):
        # Twelve digits leave out the noise of binary arithmetic.
        return f"{cell:.12g}"
    if isinstance(cell, datetime):
        return cell.date().isoformat()
    return "" if cell is None else str(cell)


def quoted(cell: Any) -> str:
    shown = text(cell)
    shown = shown if len(shown) <= 40 else f"{shown[:40]}…"
    return f"“{shown if is_printable(shown) else ascii(shown)[1:-1]}”"


def is_blank(cell: Any) -> bool:
    return text(cell) in _DASHES


def is_missing(cell: Any) -> bool:
    word = text(cell).lower()
    return word in _DASHES or word in _UNKNOWN


def place(cell: Any) -> tuple[int | None, Status]:
    """`1`, `1st`, `T1`, `=1`; or a status, such as `DNF`; or both, as in `2 DQ`."""
    if is_missing(cell):
        return None, Status.FOUGHT
    word = text(cell).lower()
    if word in _PLACE_WORDS:
        return _PLACE_WORDS.index(word) + 1, Status.FOUGHT
    if found := _PLACE.fullmatch(word):
        if (stated := _status(found[2] or "ok")) is not None:
            return int(found[1]), stated
    elif stated := _status(word):
        return None, stated
    raise Refused(f"{quoted(cell)} is not a place. Write 1, 2nd, T3, DNF, DNS or DQ.")


def status(cell: Any) -> Status:
    if is_missing(cell):
        return Status.FOUGHT
    if (stated := _status(text(cell))) is None:
        raise Refused(f"{quoted(cell)} is not a status. Write dnf, dns or dq, or leave it empty.")
    return stated


def kind(cell: Any) -> Kind | None:
    if is_missing(cell):
        return None
    if stated := _KINDS.get(text(cell).lower()):
        return stated
    raise Refused(f"{quoted(cell)} is not a kind of duel. Write one of: {', '.join(Kind)}.")


def yes_or_no(cell: Any) -> bool | None:
    word = text(cell).lower()
    if word in _UNKNOWN:
        return None
    if word in _YES or word in _NO:
        return word in _YES
    raise Refused(f"{quoted(cell)} is neither yes nor no.")


def _status(word: str) -> Status | None:
    return _STATUS_WORDS.get(re.sub(r"[ .'_\-\u2019]", "", word.lower()))
