"""From a file's bytes to rows of cells."""

import csv
import logging
import re
from collections.abc import Iterator
from functools import lru_cache, partial

from bs4 import UnicodeDammit

from duellists.output.tables import unguarded
from rules_engine.championship.programmes.presets import rules_from_toml
from rules_engine.championship.tables.rule import TableRule
from rules_engine.core import limits
from rules_engine.core.errors import Invalid, Problem, Refused
from rules_engine.duel.scale import Scale
from rules_engine.duel.scales.checks import from_toml
from tournaments.imports.sheets.grids import WIDEST, Grid, Row
from tournaments.imports.sheets.workbooks.opening import worksheets

ENCODINGS = {
    "cp1252": "Windows, Western European",
    "cp1250": "Windows, Central European",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp932": "Windows, Japanese",
    "mac_roman": "Macintosh",
    "cp850": "MS-DOS",
}
_SEPARATORS = ",;\t|"
_CELLS_REMEMBERED = 10_000
_LONGEST_ROW = 2**20
_LARGEST_TOML = 2**20
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
# Many sites' "Export to Excel" gives such a file, and calls it ".xls".
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|!--|html|head|meta|body|style|div|table|workbook)", re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")

# It logs a warning about a file that `_decode` goes on to refuse.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        limit = limits.UPLOAD_BYTES // 2**20
        raise Refused(f"The file is over the limit of {limit} MB. Split it in two.", "file")


def grids(data: bytes, encoding: str = "") -> list[Grid]:
    check_size(len(data))
    if (found := worksheets(data)) is not None:
        return found
    text, encoding = _decode(data, encoding)
    if _MARKUP.match(text):
        raise Refused("This is a web page or XML. Open it in a spreadsheet, and save it as .xlsx.")
    if len(_CONTROL.findall(text, endpos=1000)) > 10:
        raise Refused("This is neither a spreadsheet nor plain text. Save it as .xlsx or CSV.")
    length = max(text.count("\n"), text.count("\r")) + 1
    return [
        Grid(partial(_text_rows, text, mark), length, separator=mark, encoding=encoding)
        for mark in _SEPARATORS
    ]


def rule_from_file(data: bytes) -> TableRule:
    return rules_from_toml(_toml(data))


def scale_from_file(data: bytes) -> Scale:
    return from_toml(_toml(data))


def _toml(data: bytes) -> str:
    if len(data) > _LARGEST_TOML:
        raise Refused(f"The file is over the limit of {_LARGEST_TOML // 2**20} MB.", "file")
    return _decode(data)[0]


def _decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """A byte-order mark, then the user's choice, then UTF-8, then Windows-1252. Never a guess."""
    decoded = UnicodeDammit(data, user_encodings=[encoding] if encoding else ["utf-8", "cp1252"])
    if decoded.unicode_markup and decoded.contains_replacement_characters:
        raise Refused("The file is not text in a usual encoding. Save it as UTF-8.")
    return decoded.unicode_markup or "", decoded.original_encoding or ""


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    number = ended = read = 0

    def lines() -> Iterator[str]:
        """Stops at a huge row, which `csv` would split whole."""
        nonlocal read
        for line in _LINE.finditer(text):
            if (read := line.end()) - ended > _LONGEST_ROW:
                raise csv.Error
            yield line[0]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    # Most cells repeat, and those that do are then one string in memory.
    read_cell = lru_cache(_CELLS_REMEMBERED)(unguarded)
    try:
        for number, cells in enumerate(reader, 1):
            ended = read
            yield number, list(map(read_cell, cells[:WIDEST]))
    except csv.Error as error:
        message = "A cell here is far too long. Is a quotation mark never closed?"
        raise Invalid([Problem(message, row=number + 1)]) from error
