"""A web page's tables. Many sites' "Export to Excel" gives such a page, and calls it ".xls"."""

import re
from html.parser import HTMLParser

from tournaments.sheets.grids import WIDEST
from tournaments.sheets.workbooks.refusals import not_a_spreadsheet, too_much
from tournaments.sheets.workbooks.worksheets import Workbook, Worksheet

# LibreOffice saves a cell's comment in a tag of its own.
_UNSEEN = ("script", "style", "comment")
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
# The parser is slow, and can take many times a tag's size in memory.
_LARGEST = 2**20


def read(page: str, book: Workbook) -> None:
    if len(page) > _LARGEST:
        raise too_much(f"over {_LARGEST // 2**20} MB of a web page's markup")
    parser = _Page(book)
    # It is never closed, since some Pythons then take minutes over an unfinished tag.
    parser.feed(page)
    if not parser.tables_seen:
        raise not_a_spreadsheet("a web page with no table")
    for table in parser.open_tables:
        table.end_row()


class _Table:
    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        self._number = self._column = 0
        self._is_hidden = False
        self._cells: dict[int, list[str]] = {}
        self._text: list[str] = []
        # For each column, the first row that no cell from above reaches.
        self._free_from: dict[int, int] = {}

    def start_row(self, *, hidden: bool = False) -> None:
        self.end_row()
        self._number += 1
        self._column, self._is_hidden = 0, hidden

    def start_cell(self, height: int, width: int, *, hidden: bool) -> None:
        self._number = self._number or 1
        while self._free_from.get(self._column, 0) > self._number:
            self._column += 1
        self._cells[self._column] = self._text = []
        self._sheet.merge(self._number, self._column, height, width)
        if hidden:
            self._sheet.hide_columns(self._column, width)
        for column in range(self._column, min(self._column + width, WIDEST)):
            self._free_from[column] = self._number + height
        self._column += width

    def write(self, text: str) -> None:
        self._text.append(text)

    def end_cell(self) -> None:
        self._text = []

    def end_row(self) -> None:
        cells = {column: "".join(text).strip() for column, text in self._cells.items()}
        self._sheet.add_row(self._number, cells, hidden=self._is_hidden)
        self._cells = {}


class _Page(HTMLParser):
    def __init__(self, book: Workbook) -> None:
        super().__init__()
        self._book = book
        self._is_unseen = False
        self.tables_seen = 0
        self.open_tables: list[_Table] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._is_unseen = True
        if tag == "table":
            self.tables_seen += 1
            sheet = self._book.add_worksheet(f"Table {self.tables_seen}")
            self.open_tables.append(_Table(sheet))
        if not self.open_tables:
            return
        table, given = self.open_tables[-1], dict(attrs)
        hidden = "hidden" in given or bool(_HIDDEN.search(given.get("style") or ""))
        if tag == "tr":
            table.start_row(hidden=hidden)
        elif tag in ("td", "th"):
            height, width = _span(given.get("rowspan")), _span(given.get("colspan"))
            table.start_cell(height, width, hidden=hidden)
        elif tag in ("br", "p", "div", "li"):
            table.write("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._is_unseen = False
        if self.open_tables and tag == "table":
            self.open_tables.pop().end_row()
        elif self.open_tables and tag in ("td", "th"):
            self.open_tables[-1].end_cell()

    def handle_data(self, data: str) -> None:
        if self.open_tables and not self._is_unseen:
            self.open_tables[-1].write(re.sub(r"\s+", " ", data))


def _span(stated: str | None) -> int:
    return max(int(stated), 1) if stated and stated.strip().isdecimal() else 1
