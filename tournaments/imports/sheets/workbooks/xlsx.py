"""Excel's workbooks since 2007."""

import posixpath

from openpyxl.utils.cell import coordinate_to_tuple

from rules_engine.core import limits
from tournaments.imports.sheets.grids import UNSAVED, Grid
from tournaments.imports.sheets.workbooks.refusals import damaged, too_much
from tournaments.imports.sheets.workbooks.worksheets import WorkbookSize, Worksheet, from_a1
from tournaments.imports.sheets.workbooks.zipped import MB, Archive, Scan

WORKBOOK = "xl/workbook.xml"
_STRINGS = "xl/sharedStrings.xml"
_OUTLINE = ("_rels/.rels", "xl/_rels/workbook.xml.rels", WORKBOOK, "xl/styles.xml", _STRINGS)
_TRUE = ("1", "true")


def read(archive: Archive) -> list[Grid]:
    if _STRINGS in archive and archive.size(_STRINGS) > limits.UPLOAD_BYTES:
        raise too_much(f"over {limits.UPLOAD_BYTES // MB} MB of shared text")
    outline, totals, sheets, grids = _Outline(), WorkbookSize(), [], []
    for part in _OUTLINE:
        if part in archive:
            archive.scan(part, outline)
    for name, link in outline.visible_tabs.items():
        if link in outline.worksheet_parts:
            sheets.append(sheet := Worksheet(name, totals))
            archive.scan(outline.worksheet_parts[link], _Cells(sheet, outline))
    book = archive.workbook({})
    for sheet in sheets:
        found = book.get_sheet_by_name(sheet.name)
        for (top, left), (bottom, right) in found.merged_cell_ranges or ():
            sheet.merge(range(top + 1, bottom + 2), range(left, right + 1))
        grids.append(sheet.grid(from_a1(found)))
    return grids


class _Outline(Scan):
    """Where the worksheets are, and how long each text is that their cells can share."""

    def __init__(self) -> None:
        super().__init__()
        self.visible_tabs: dict[str, str] = {}
        self.worksheet_parts: dict[str, str] = {}
        self.text_lengths: list[int] = []
        self.is_worked_out = True

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheet" if attributes.get("state", "visible") == "visible":
                link = next(value for name, value in attributes.items() if name.endswith(":id"))
                self.visible_tabs[attributes["name"]] = link
            case "Relationship" if attributes["Type"].endswith("/worksheet"):
                part = posixpath.join("/xl", attributes["Target"])
                self.worksheet_parts[attributes["Id"]] = part.lstrip("/")
            case "calcPr":
                self.is_worked_out = attributes.get("fullCalcOnLoad") not in _TRUE
            # calamine makes room for as many texts as the file claims to have.
            case "sst" if int(attributes.get("uniqueCount") or 0) > limits.UPLOAD_BYTES:
                raise damaged()
            # Cells in these parts would not be counted.
            case "sheetData":
                raise damaged()

    def end(self, tag: str) -> None:
        if tag.rpartition(":")[2] == "si":
            self.text_lengths.append(len(self.take_text()))
            self.end_record()


class _Cells(Scan):
    def __init__(self, sheet: Worksheet, outline: _Outline) -> None:
        super().__init__()
        self._sheet, self._outline = sheet, outline
        # Both count from 1.
        self._row = self._column = 0
        self._kind = self._stored = ""
        self._has_formula = self._has_value = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._column += 1
                if "r" in attributes:
                    self._row, self._column = coordinate_to_tuple(attributes["r"])
                self._kind, self._stored = attributes.get("t", "n"), ""
                self._has_formula = self._has_value = False
            case "v" | "is":
                self.take_text()
                self._has_value = True
            case "f":
                self._has_formula = True
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
                if _is_hidden(attributes, "ht"):
                    self._sheet.hide_rows(range(self._row, self._row + 1))
            case "col" if _is_hidden(attributes, "width"):
                self._sheet.hide_columns(int(attributes["min"]) - 1, int(attributes["max"]))

    def end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "v" | "is":
                self._stored = self.take_text()
            case "c" if self._has_value or self._has_formula or self._kind not in ("n", "s"):
                self._note_cell()
            case "row":
                self.take_text()
                self.end_record()

    def _note_cell(self) -> None:
        self._sheet.reach(self._row, self._column)
        if self._has_formula and self._is_unsaved():
            self._sheet.corrections[self._row][self._column - 1] = UNSAVED
        elif self._kind == "e" and self._stored:
            self._sheet.corrections[self._row][self._column - 1] = self._stored
        if self._kind == "s" and self._stored:
            self._sheet.totals.text.count(self._outline.text_lengths[int(self._stored)])
        else:
            self._sheet.totals.text.count(len(self._stored))

    def _is_unsaved(self) -> bool:
        if not self._stored:
            # A formula may truly have come to empty text.
            return self._kind != "str" or not self._outline.is_worked_out
        # Some scripts store 0 for every formula, and ask that it be worked out on opening.
        return (self._kind, self._stored) == ("n", "0") and not self._outline.is_worked_out


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in _TRUE or float(attributes.get(size) or 1) == 0
