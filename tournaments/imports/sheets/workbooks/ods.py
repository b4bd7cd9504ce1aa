"""OpenDocument spreadsheets, as LibreOffice saves them."""

import re
from datetime import timedelta
from typing import Any

from python_calamine import SheetVisibleEnum

from tournaments.imports.sheets.grids import UNSAVED, Grid
from tournaments.imports.sheets.workbooks.refusals import locked, not_a_spreadsheet
from tournaments.imports.sheets.workbooks.worksheets import (
    Limit,
    WorkbookSize,
    Worksheet,
    clock,
    from_a1,
)
from tournaments.imports.sheets.workbooks.zipped import MB, Archive, Scan

CONTENT = "content.xml"
_MANIFEST = "META-INF/manifest.xml"
_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_CELLS = ("table:table-cell", "table:covered-table-cell")
# calamine can keep a copy of these for each repeat of a cell.
_TEXTS = ("table:formula", "office:string-value", "office:date-value", "office:time-value")
# calamine takes about 70 bytes for each cell of this format, and as much again for a text.
_MOST_CELLS, _MOST_COPIES, _MOST_COPIED_TEXT = 2_500_000, 400_000, 4_000_000
_ERROR = re.compile(r"#[^\W\d_][\w/]*[!?]?|\w+: ?[57]\d\d")
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")
# LibreOffice saves Excel's truth values as these formulas, with a number for their value.
_TRUTHS = {"of:=TRUE()": True, "of:=FALSE()": False}


def read(archive: Archive) -> list[Grid]:
    if "mimetype" in archive and b"spreadsheet" not in archive.open("mimetype").read(100):
        raise not_a_spreadsheet("a text document, a drawing or a presentation")
    # OpenOffice gave its manifests a doctype, so this one is searched and not scanned.
    if _MANIFEST in archive and b"encryption-data" in archive.open(_MANIFEST).read(MB):
        raise locked()
    archive.scan(CONTENT, content := _Content())
    book = archive.workbook({"mimetype": _TYPE, _MANIFEST: ""})
    return [
        content.sheets[tab.name].grid(from_a1(book.get_sheet_by_name(tab.name)))
        for tab in book.sheets_metadata
        if tab.visible == SheetVisibleEnum.Visible
    ]


class _Content(Scan):
    # The worksheet that is being scanned.
    _sheet: Worksheet

    def __init__(self) -> None:
        super().__init__()
        self.sheets: dict[str, Worksheet] = {}
        self._totals = WorkbookSize(_MOST_CELLS)
        self._copies = Limit(_MOST_COPIES, "texts and formulas that repeat the cell before")
        self._copied_text = Limit(_MOST_COPIED_TEXT, "characters in cells that repeat")
        # One element can stand for many rows or columns that are alike.
        self._rows = self._columns = range(0)
        self._cell: dict[str, str] = {}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._columns = _after(self._columns, attributes, "table:number-columns-repeated")
            self._cell = attributes
            self.take_text()
        elif tag in ("text:p", "text:line-break"):
            self.text.write("\n")
        elif tag in ("text:s", "text:tab") and self._cell:
            self.text.write(" ")
            self._count_text(max(int(attributes.get("text:c", 1)), 0))
        elif tag == "table:table-row":
            self._rows = _after(self._rows, attributes, "table:number-rows-repeated")
            self._columns = range(0)
            if _is_hidden(attributes):
                self._sheet.hide_rows(self._rows)
        elif tag == "table:table-column":
            self._columns = _after(self._columns, attributes, "table:number-columns-repeated")
            if _is_hidden(attributes):
                self._sheet.hide_columns(self._columns.start, self._columns.stop)
        elif tag == "table:table":
            self._sheet = Worksheet(attributes.get("table:name", ""), self._totals)
            self.sheets[self._sheet.name] = self._sheet
            self._rows, self._columns = range(1, 1), range(0)

    def end(self, tag: str) -> None:
        if tag in _CELLS:
            self._note_merge()
            text = self.take_text()
            if text.strip() or any("value" in name or "formula" in name for name in self._cell):
                self._note_cell(text)
        elif tag in ("office:annotation", "draw:frame", "draw:custom-shape"):
            # A comment or a drawing comes before the cell's own text.
            self.take_text()
        elif tag == "table:table-row":
            self.end_record()

    def _note_merge(self) -> None:
        height = int(self._cell.get("table:number-rows-spanned", 1))
        width = int(self._cell.get("table:number-columns-spanned", 1))
        if height > 1 or width > 1:
            left = self._columns.start
            for top in self._rows:
                self._sheet.merge(range(top, top + height), range(left, left + width))

    def _note_cell(self, text: str) -> None:
        self._sheet.reach(self._rows[-1], self._columns.stop)
        self._count_text(len(text) + sum(len(self._cell.get(name, "")) for name in _TEXTS))
        value = self._correction(text)
        is_number = "office:value" in self._cell and self._cell.keys().isdisjoint(_TEXTS)
        if value is not None or not is_number:
            self._copies.count(len(self._rows) * len(self._columns) - 1)
        if value is not None:
            for number in self._rows:
                self._sheet.corrections[number] |= dict.fromkeys(self._columns, value)

    def _count_text(self, length: int) -> None:
        cells = len(self._rows) * len(self._columns)
        self._totals.text.count(length * cells)
        self._copied_text.count(length * max(cells - 1, 0))

    def _correction(self, text: str) -> Any:
        """The cell's value, if calamine would give another."""
        shown, formula = text.strip(), self._cell.get("table:formula")
        if formula in _TRUTHS:
            return _TRUTHS[formula]
        # A formula that came to empty text has an empty paragraph, so its text is a line break.
        if formula and not text and not any(name.endswith("value") for name in self._cell):
            return UNSAVED
        # Some programs store 0 for an error, and only its text tells.
        if formula and _ERROR.fullmatch(shown):
            return shown
        if found := _DURATION.fullmatch(self._cell.get("office:time-value", "")):
            hours, minutes, seconds = map(float, found.groups()[1:])
            length = timedelta(hours=hours, minutes=minutes, seconds=seconds)
            return clock(-length if found[1] else length)
        # Scripts often leave out the type of a text.
        return shown if shown and "office:value-type" not in self._cell else None


def _after(before: range, attributes: dict[str, str], repeats: str) -> range:
    return range(before.stop, before.stop + max(int(attributes.get(repeats, 1)), 1))


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("table:visibility") in ("collapse", "filter")
