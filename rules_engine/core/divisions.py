"""Divisions, as people write them."""

import re

from rules_engine.core.text import tidy

_PREFIX = re.compile(r"^(?:division|div)(?:[.:#-] ?| |(?=\d))(?=.)", re.I)
_NUMBER = re.compile(r"#?0*(\d{1,6})(?:[.,]0)?")


def division_label(raw: str) -> str:
    """`Division 15`, `Div. 15` and `015` are all `15`. Another, such as `Unlimited`, is kept."""
    label = tidy(raw)
    while prefix := _PREFIX.match(label):
        label = label[prefix.end() :].lstrip()
    return str(int(found[1])) if (found := _NUMBER.fullmatch(label)) else label


def division_title(label: str) -> str:
    return f"Division {label}" if label[:1].isdigit() or len(label) == 1 else label


def division_order(label: str) -> tuple[float, str]:
    return int(label) if _NUMBER.fullmatch(label) and label.isdecimal() else float("inf"), label
