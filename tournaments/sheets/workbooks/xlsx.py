"""Excel's workbooks since 2007."""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.utils.cell import column_index_from_string, range_boundaries

from rules_engine import limits
from tournaments.sheets.grids import UNSAVED
from tournaments.sheets.workbooks.markup import Archive, elements
from tournaments.sheets.workbooks.refusals import too_much
from tournaments.sheets.workbooks.values import ExcelNumbers
from tournaments.sheets.workbooks.worksheets import Workbook, Worksheet

_TRUE = ("1", "true")
# How Excel writes a control character, or an underscore that would look like the start of one.
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff])_")


class _Link(NamedTuple):
    kind: str
    part: str


def main_part(archive: Archive) -> str:
    """The name of an Office document's main part, or "" if the archive is something else."""
    return _linked(_links(archive, ""), "officeDocument")


def read(archive: Archive, book: Workbook) -> None:
    main = main_part(archive)
    links = _links(archive, main)
    outline = list(elements(archive.open(main)))
    cells = _Cells(
        _strings(archive, _linked(links, "sharedStrings") or "xl/sharedStrings.xml"),
        _numbers(archive, _linked(links, "styles") or "xl/styles.xml", outline),
        is_worked_out=not _is_set(outline, "calcPr", "fullCalcOnLoad"),
    )
    for tab in outline:
        if tab.tag != "sheet" or tab.get("state", "visible") != "visible":
            continue
        link = links[next(value for name, value in tab.items() if name.endswith(" id"))]
        if link.kind == "worksheet":
            found = elements(archive.open(link.part), records={"row"})
            _read_worksheet(found, cells, book.add_worksheet(tab.attrib["name"]))


def _links(archive: Archive, part: str) -> dict[str, _Link]:
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in archive:
        return {}
    return {
        link.attrib["Id"]: _Link(
            kind=posixpath.basename(link.attrib["Type"]),
            part=posixpath.normpath(posixpath.join(folder, link.attrib["Target"])),
        )
        for link in elements(archive.open(listing))
        if link.tag == "Relationship"
    }


def _linked(links: dict[str, _Link], kind: str) -> str:
    return next((link.part for link in links.values() if link.kind == kind), "")


def _is_set(outline: list[Element], tag: str, setting: str) -> bool:
    return any(element.tag == tag and element.get(setting) in _TRUE for element in outline)


def _strings(archive: Archive, part: str) -> list[str]:
    if part not in archive:
        return []
    if archive.size(part) > limits.UPLOAD_BYTES:
        raise too_much(f"over {limits.UPLOAD_BYTES // 2**20} MB of shared text")
    found = elements(archive.open(part), records={"si"})
    return [_rich_text(element) for element in found if element.tag == "si"]


def _rich_text(string: Element) -> str:
    """Plain text and styled runs, without any guide to pronunciation."""
    runs = [string, *string.findall("r")]
    return _unescaped("".join(run.findtext("t", "") for run in runs))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)


def _numbers(archive: Archive, part: str, outline: list[Element]) -> ExcelNumbers:
    styles: list[int] = []
    formats: dict[int, str] = {}
    section = ""
    for element in elements(archive.open(part)) if part in archive else ():
        if element.tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = element.tag
        elif (section, element.tag) == ("numFmts", "numFmt"):
            formats[int(element.attrib["numFmtId"])] = element.get("formatCode", "")
        elif (section, element.tag) == ("cellXfs", "xf"):
            styles.append(int(element.get("numFmtId", 0)))
    return ExcelNumbers(styles, formats, from_1904=_is_set(outline, "workbookPr", "date1904"))


class _Cells(NamedTuple):
    """What the whole workbook knows, without which a cell cannot be read."""

    strings: list[str]
    numbers: ExcelNumbers
    is_worked_out: bool

    def of_row(self, row: Element) -> dict[int, Any]:
        cells, column = {}, 0
        for cell in row.findall("c"):
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            cells[column - 1] = self._value(cell)
        return cells

    def _value(self, cell: Element) -> Any:
        kind, stored = cell.get("t", "n"), cell.findtext("v")
        if (inline := cell.find("is")) is not None:
            return _rich_text(inline)
        if cell.find("f") is not None and self._is_unsaved(kind, stored):
            return UNSAVED
        if not stored:
            return None
        match kind:
            case "n":
                return self.numbers.cell(stored, int(cell.get("s") or 0))
            case "s":
                return self.strings[int(stored)]
            case "b":
                return stored in _TRUE
            case "d" if "-" in stored:
                return datetime.fromisoformat(stored).replace(tzinfo=None)
        return _unescaped(stored)

    def _is_unsaved(self, kind: str, stored: str | None) -> bool:
        if not stored:
            # A formula may truly have come to empty text.
            return kind != "str" or not self.is_worked_out
        # Some scripts store 0 for every formula, and ask that it be worked out on opening.
        return (kind, stored) == ("n", "0") and not self.is_worked_out


def _read_worksheet(found: Iterator[Element], cells: _Cells, sheet: Worksheet) -> None:
    number = 0
    for element in found:
        if element.tag == "row":
            number = int(float(element.get("r", number + 1)))
            sheet.add_row(number, cells.of_row(element), hidden=_is_hidden(element, "ht"))
        elif element.tag == "col" and _is_hidden(element, "width"):
            first, last = int(element.attrib["min"]), int(element.attrib["max"])
            sheet.hide_columns(first - 1, last - first + 1)
        elif element.tag == "mergeCell":
            left, top, right, bottom = range_boundaries(element.attrib["ref"])
            if left and top and right and bottom:
                sheet.merge(top, left - 1, bottom - top + 1, right - left + 1)


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in _TRUE or float(element.get(size) or 1) == 0
