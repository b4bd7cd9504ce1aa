"""From a file's bytes to rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import openpyxl
from bs4 import UnicodeDammit

from duellists.web.tables import unguarded
from rules_engine import limits
from rules_engine.errors import Invalid, Problem, Refused
from rules_engine.programmes.presets import rules_from_toml
from rules_engine.scales import scale as scales
from rules_engine.scales.scale import Scale
from rules_engine.tables.rule import TableRule

# A row's number as a spreadsheet shows it, and its cells.
Row = tuple[int, list[Any]]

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
_WIDEST = 100
_LARGEST_UNPACKED = 200 * 1024 * 1024
# As a script writes one. A formula whose result is empty text is marked t="str".
_UNSAVED_FORMULA = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(<v ?/>|<v></v>)?</c>')
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass
class Grid:
    """One way to read a file: a worksheet, or text split on one separator."""

    rows: Callable[[], Iterator[Row]]
    length: int
    worksheet: str = ""
    separator: str = ""
    encoding: str = ""


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        limit = limits.UPLOAD_BYTES // 2**20
        raise Refused(f"The file is over the limit of {limit} MB. Split it in two.", "file")


def too_many_rows() -> Refused:
    return Refused(f"The sheet is over the limit of {limits.UPLOAD_ROWS:,} rows.", "file")


def grids(data: bytes, encoding: str = "") -> list[Grid]:
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise Refused("This is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _worksheets(data)
    text, encoding = _decode(data, encoding)
    length = max(text.count("\n"), text.count("\r")) + 1
    return [
        Grid(partial(_text_rows, text, mark), length, separator=mark, encoding=encoding)
        for mark in _SEPARATORS
    ]


def rule_from_file(data: bytes) -> TableRule:
    check_size(len(data))
    return rules_from_toml(_decode(data)[0])


def scale_from_file(data: bytes) -> Scale:
    check_size(len(data))
    return scales.from_toml(_decode(data)[0])


def _decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """A byte-order mark, then the user's choice, then UTF-8, then Windows-1252. Never a guess."""
    decoded = UnicodeDammit(data, user_encodings=[encoding] if encoding else ["utf-8", "cp1252"])
    if decoded.unicode_markup and decoded.contains_replacement_characters:
        raise Refused("The file is not text in a usual encoding. Save it as UTF-8.")
    return decoded.unicode_markup or "", decoded.original_encoding or ""


def _text_rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [unguarded(cell) for cell in cells[:_WIDEST]]
    except csv.Error as error:
        message = "A cell here is far too long. Is a quotation mark never closed?"
        raise Invalid([Problem(message, row=number + 1)]) from error


def _worksheets(data: bytes) -> list[Grid]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
            raise Refused(f"This workbook unpacks to over {_LARGEST_UNPACKED // 2**20} MB.")
        parts = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        unsaved = any(_UNSAVED_FORMULA.search(archive.read(name)) for name in parts)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        if unsaved:
            raise Refused(
                "This workbook has formulas that were never worked out, so their cells are empty. "
                "Open it in a spreadsheet, and save it again."
            )
        return [
            Grid(partial(_worksheet_rows, sheet), sheet.max_row or 0, worksheet=sheet.title)
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]
    except Refused:
        raise
    except Exception as error:  # openpyxl raises a dozen kinds for a damaged file.
        raise _unreadable() from error


def _worksheet_rows(sheet: Any) -> Iterator[Row]:
    # Some programs state the wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    try:
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, list(cells[:_WIDEST])
    except Exception as error:
        raise _unreadable() from error


def _unreadable() -> Refused:
    return Refused("This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.")
