"""OpenDocument spreadsheets, as LibreOffice saves them."""

import re
from datetime import datetime, timedelta
from typing import IO, Any
from xml.etree.ElementTree import Element

from tournaments.sheets.grids import UNSAVED, WIDEST
from tournaments.sheets.workbooks import values
from tournaments.sheets.workbooks.markup import elements
from tournaments.sheets.workbooks.worksheets import Workbook, Worksheet

_OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0 "
_STYLE = "urn:oasis:names:tc:opendocument:xmlns:style:1.0 "
_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "
_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0 "
# Beside rows: the charts and links, whose own tables must not pass for worksheets.
_RECORDS = {"table-row", "shapes", "dde-link"}
_ERROR = re.compile(r"#[^\W\d_][\w/]*[!?]?|\w+: ?[57]\d\d")
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_BREAKS = {"tab": "\t", "line-break": "\n"}
# LibreOffice saves Excel's truth values as these formulas, with a number for their value.
_TRUTHS = {"of:=TRUE()": True, "of:=FALSE()": False}
_MOST_SPACES = 100


def read(content: IO[bytes], book: Workbook) -> None:
    hiding_styles: set[str | None] = set()
    style = ""
    for element in elements(content, _RECORDS):
        if element.tag == "style":
            style = element.get(_STYLE + "name", "")
        elif element.tag == "table-properties" and element.get(_TABLE + "display") == "false":
            hiding_styles.add(style)
        elif element.tag == "table":
            sheet = book.add_worksheet(element.get(_TABLE + "name", ""))
            sheet.is_visible = element.get(_TABLE + "style-name") not in hiding_styles
            number, column = 1, 0
        elif element.tag == "table-column":
            times = _count(element, "number-columns-repeated")
            if _is_hidden(element):
                sheet.hide_columns(column, times)
            column += times
        elif element.tag == "table-row" and sheet.is_visible:
            times = _count(element, "number-rows-repeated")
            cells = _cells(element, sheet, range(number, number + times))
            sheet.add_row(number, cells, hidden=_is_hidden(element), times=times)
            number += times


def _count(element: Element, name: str) -> int:
    return max(int(element.get(_TABLE + name, 1)), 1)


def _is_hidden(element: Element) -> bool:
    return element.get(_TABLE + "visibility") in ("collapse", "filter")


def _cells(row: Element, sheet: Worksheet, numbers: range) -> dict[int, Any]:
    """The cells of a row that stands for all of `numbers`. Its merged ranges go to the sheet."""
    cells: dict[int, Any] = {}
    column = 0
    for cell in row:
        times = _count(cell, "number-columns-repeated")
        columns = range(column, min(column + times, WIDEST))
        column += times
        if not columns:
            break
        if (value := _value(cell)) != "":
            cells |= dict.fromkeys(columns, value)
        height, width = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
        if height * width > 1:
            for number in numbers:
                sheet.merge(number, columns[0], height, width)
    return cells


def _value(cell: Element) -> Any:
    kind = cell.get(_OFFICE + "value-type")
    # A comment has paragraphs too, but they are not the cell's own children.
    paragraphs = [_text(child) for child in cell if child.tag in ("p", "h")]
    shown = "\n".join(paragraphs)
    if formula := cell.get(_TABLE + "formula"):
        if formula in _TRUTHS:
            return _TRUTHS[formula]
        if not paragraphs and not any(name.endswith("value") for name in cell.attrib):
            return UNSAVED
        # Some programs store 0 for an error, and only its text tells.
        if _ERROR.fullmatch(shown):
            return shown
    match kind:
        case "float" | "percentage" | "currency" if stored := cell.get(_OFFICE + "value"):
            return values.number(stored)
        case "boolean" if stored := cell.get(_OFFICE + "boolean-value"):
            return stored.lower() in ("true", "1")
        case "date" if stored := cell.get(_OFFICE + "date-value"):
            return _date(stored) or shown
        case "time" if stored := cell.get(_OFFICE + "time-value"):
            return _time(stored) or shown
    return cell.get(_OFFICE + "string-value") or shown


def _text(element: Element) -> str:
    if element.tag == "s":
        return " " * min(int(element.get(_TEXT + "c", 1)), _MOST_SPACES)
    if element.tag == "annotation":
        return ""
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return _BREAKS.get(element.tag) or (element.text or "") + inner


def _date(stored: str) -> datetime | None:
    try:
        return datetime.fromisoformat(stored).replace(tzinfo=None)
    except ValueError:
        return None


def _time(stored: str) -> str | None:
    if not (found := _DURATION.fullmatch(stored)):
        return None
    days, hours, minutes, seconds = (float(part or 0) for part in found.groups()[1:])
    length = timedelta(days=days, hours=hours, minutes=minutes, seconds=round(seconds, 3))
    return values.clock(-length if found[1] else length)
