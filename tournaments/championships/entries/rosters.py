"""Names, as people paste them."""

import csv
import re
from collections.abc import Sequence

from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Problem, Refused
from rules_engine.core.text import name_key, tidy

_NAMED = ("name", "duellist", "duelist", "player", "entrant", "driver", "racer", "competitor")
_HEADINGS = {word + ending for word in _NAMED for ending in ("", "s", " name", " names")}
_BULLET = re.compile(r"^(?:[-*\u2022\u2013]|#?\d{1,4}[.)])(?: |$)")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_LONGEST = limits.CHAMPIONSHIP_ENTRANTS * 300


def read_roster(text: str) -> list[str]:
    """One a line, or cells from a spreadsheet. A problem's row is its line."""
    if len(text) > _LONGEST:
        raise Refused(f"A championship holds {limits.CHAMPIONSHIP_ENTRANTS:,} entrants.", "names")
    lines = [(row, line) for row, line in enumerate(text.splitlines(), 1) if tidy(line)]
    mark, column = _header(lines[0][1]) if lines else ("", None)
    names: dict[str, str] = {}
    problems = []
    below_header = lines if column is None else lines[1:]
    for row, line in below_header:
        try:
            if line.count('"') % 2 and re.search(r'(?:^|[\t,;|])"', line):
                raise Refused("A cell opens a quote and goes on to another line. Mend that cell.")
            name = _alone(line) if column is None else _in_column(line, mark, column)
            if name and names.setdefault(name_key(name), name) is not name:
                raise Refused(f"{name[:100]} is listed twice. Tell two namesakes apart.")
        except Refused as refusal:
            problems.append(Problem(str(refusal), "names", row))
    if problems:
        raise Invalid(problems[:100])
    return list(names.values())


def _cells(line: str, mark: str) -> Sequence[str]:
    if len(line) > limits.TEXT_LENGTH:
        raise Refused("This line is far too long for a name.", "names")
    return [tidy(cell) for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]


def _header(line: str) -> tuple[str, int | None]:
    for mark in "\t,;|":
        keys = [name_key(cell).rstrip(":") for cell in _cells(line, mark)]
        # A sheet with both has the character under "duellist", and the person under the other.
        named = sorted(
            (not key.startswith("duel"), n) for n, key in enumerate(keys) if key in _HEADINGS
        )
        if named:
            return mark if len(keys) > 1 else "", named[0][1]
    return "", None


def _in_column(line: str, mark: str, column: int) -> str:
    if not mark:
        return _alone(line)
    cells = _cells(line, mark)
    if any(cells) and not any(cells[column : column + 1]):
        raise Refused("This line has no name.")
    return "".join(cells[column : column + 1])


def _alone(line: str) -> str:
    cells = [cell for cell in map(tidy, line.split("\t")) if cell]
    if len(cells) > 1 and cells[0].rstrip(".)").isdecimal():
        del cells[0]
    if len(cells) > 1:
        raise Refused("This has several columns. Paste one, or head the names' column “Name”.")
    name = _BULLET.sub("", cells[0]).rstrip(",; ")
    if _QUOTED.fullmatch(name):
        return tidy(name[1:-1].replace('""', '"'))
    if re.search("[,;]", name):
        raise Refused('Is this one name or two? Give each a line, or write "Smith, Jo" in quotes.')
    return name
