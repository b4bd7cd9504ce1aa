"""A placing in words, as reports and single cells have it: "2nd - Dutch Varga (6 pts)"."""

import re
from typing import NamedTuple

from tournaments.imports.sheets import cells, column_clues

_LONGEST_LINE = 500
# Well over what a duel holds, so that a longer list is still refused as too long.
_MOST_NAMES = 200
_BULLET = re.compile(r"^[-*•·>]+ ")
_TIED = re.compile(r"^(joint|tied?|equal)( for)? (?=\d)", re.I)
# "2 cars were wrecked."
_SENTENCE = re.compile(r"\d+ ([a-z]|.* \w{3,}[.!]$)")
_PLACE_THEN_NAME = (
    re.compile(
        r"([=T#P]?\d{1,3}(?:st|nd|rd|th)?=?(?: place)?(?: \(tied?\))?(?![\w/])|[🥇🥈🥉])"
        r"[-\u2013\u2014:.),;|= ]*(.+)",
        re.I,
    ),
    # "Winner: Mona" and "Did not finish - Ivo".
    re.compile(r"([a-z]+(?:[ -][a-z]+){0,2}?)(?: ?[:.,;|]| ?[-\u2013\u2014] ) ?(.+)", re.I),
    re.compile(r"(DN[FSC]|DS?Q) (.+)"),
)
_NAME_THEN_PLACE = re.compile(
    r"(.+?)(?: [-\u2013\u2014]|[:,;]) (\d{1,2}(?:st|nd|rd|th)|DN[FS]|DS?Q)"
)
# Whatever follows a name.
_REMARK = re.compile(
    r" ?[(\[|;:]| [-\u2013\u2014] |, ?(?=[\d$a-z])"
    r"| (?=driving |in an? |in the |with |-?[\d.]+ ?p(?:oin)?ts?\b)"
)
_POINTS = re.compile(r"(-?\d[\d.,]*) ?p(?:oin)?ts?\b|^\W*?(-?\d[\d.,]*)\W*$", re.I)
_KILLS = re.compile(r"(\d+) kills?\b", re.I)
_TOGETHER = re.compile(r" ?[&/+=;] ?|, | and ")
_IN_TURN = ("\n", ">", "→", ";", "|", ",", "/", " - ")
_BEFORE_A_NUMBER = re.compile(r" (?=\d{1,2}(?:st|nd|rd|th|[.):]) ?[-:]? ?[^\W\d])")


class WrittenPlacing(NamedTuple):
    """Each part as it is written, or "" if it is not."""

    name: str
    place: str = ""
    points: str = ""
    kills: str = ""
    remark: str = ""


def placing_in(line: str) -> WrittenPlacing | None:
    """None unless the line has a place and a name."""
    line = _BULLET.sub("", line[:_LONGEST_LINE].replace("**", ""))
    line = _TIED.sub("=", line)
    if _SENTENCE.match(line):
        return None
    for pattern in _PLACE_THEN_NAME:
        if (found := pattern.fullmatch(line)) and column_clues.is_place(found[1]):
            placing = placing_named(found[2], found[1])
            return placing if column_clues.is_name(placing.name) else None
    if (found := _NAME_THEN_PLACE.fullmatch(line)) and column_clues.is_name(found[1]):
        return WrittenPlacing(found[1], found[2])
    return None


def placing_named(text: str, place: str = "") -> WrittenPlacing:
    """Parts a name from whatever follows it."""
    cut = found.start() if (found := _REMARK.search(text)) else len(text)
    remark = text[cut:].lstrip(" ,;:|").removeprefix("- ").strip(" \u2013\u2014")
    points, kills = _POINTS.search(remark), _KILLS.search(remark)
    remark = remark.strip("()[]")
    if cells.outcome(remark) and column_clues.is_place(f"{place} {remark}"):
        place = f"{place} {remark}".strip()
    return WrittenPlacing(
        name=text[:cut].strip(" ,"),
        place=place,
        points=(points[1] or points[2]).rstrip(".,") if points else "",
        kills=kills[1] if kills else "",
        remark=remark,
    )


def names_together(text: str) -> list[str]:
    """The names in "Mona & Dutch"."""
    return [name for name in _TOGETHER.split(text, _MOST_NAMES) if name]


def placings_in_turn(cell: object) -> list[WrittenPlacing]:
    """Reads "Mona, Dutch = Ivo, Pia" as a 1st, two 2nds and a 4th, unless it is numbered."""
    written = cell if isinstance(cell, str) else ""
    mark = next((mark for mark in _IN_TURN if mark in written), "")
    parts = _BEFORE_A_NUMBER.split(written)
    if mark and len(written.split(mark)) >= len(parts):
        parts = (written.replace(" and ", ",") if mark == "," else written).split(mark)
    placings: list[WrittenPlacing] = []
    for part in filter(None, map(cells.text, parts[:_MOST_NAMES])):
        whole = placing_in(part) or placing_named(part[:_LONGEST_LINE])
        place = whole.place or str(len(placings) + 1)
        tied = re.split(" ?[=&] ?", whole.name)
        placings += [whole._replace(name=name, place=place) for name in tied]
    return placings
