"""Excel's workbooks from 1995 to 2003."""

import io
import struct
from collections import defaultdict
from typing import Any

import olefile
import xlrd
from xlrd.biffh import XL_WORKBOOK_GLOBALS, XL_WORKSHEET

from tournaments.sheets.workbooks.refusals import damaged, locked, not_a_spreadsheet
from tournaments.sheets.workbooks.values import ExcelNumbers
from tournaments.sheets.workbooks.worksheets import Workbook, Worksheet

_ABSENT = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)


def read(data: bytes, book: Workbook) -> None:
    records = _Records(stream := _workbook_stream(data))
    formats = {key: found.format_str or "" for key, found in records.format_map.items()}
    numbers = ExcelNumbers(
        [style.format_key for style in records.xf_list],
        {key: code for key, code in formats.items() if code},
        from_1904=bool(records.datemode),
    )
    for index, name in enumerate(records.sheet_names()):
        if records.is_visible(index):
            _pour(records.read_sheet(index, numbers), book.add_worksheet(name))
        # Worksheets that overlap could have the same records read a thousand times.
        if records.bytes_read > len(stream):
            raise damaged()


def _workbook_stream(data: bytes) -> bytes:
    """The workbook within an OLE container, which xlrd's own reader can circle for ever."""
    # olefile believes the sizes that it is told, so they are checked against the file's.
    sector_bits, table_sectors, small_table_sectors = struct.unpack_from("<30xH12xI16xI", data)
    most_sectors = len(data) // 2**13 + 128
    if sector_bits not in (9, 12) or max(table_sectors, small_table_sectors) > most_sectors:
        raise damaged()
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):
            raise locked()
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        if name is None:
            raise not_a_spreadsheet("another kind of Office document")
        small_streams: int = container.root.size  # type: ignore[union-attr]
        if max(container.get_size(name), small_streams) > len(data):
            raise damaged()
        return container.openstream(name).read()


class _Silence:
    """Takes what xlrd would print."""

    def write(self, text: str) -> None:
        pass


class _Records(xlrd.Book):  # type: ignore[misc]
    """xlrd's workbook, opened so that it holds only the cells that are filled."""

    def __init__(self, stream: bytes) -> None:
        super().__init__()
        if not stream or stream.startswith(olefile.MAGIC):
            raise damaged()
        self.bytes_read = 0
        self.biff2_8_load(
            file_contents=stream, logfile=_Silence(), formatting_info=True, ragged_rows=True
        )
        self.biff_version = self.getbof(XL_WORKBOOK_GLOBALS)
        self.parse_globals()

    def handle_filepass(self, data: bytes) -> None:
        raise locked()

    def names_epilogue(self) -> None:
        """xlrd would work out each named formula, however large it grew."""

    def is_visible(self, index: int) -> bool:
        return not self._sheet_visibility[index]

    def read_sheet(self, index: int, numbers: ExcelNumbers) -> "_Sheet":
        self._position = start = self._sh_abs_posn[index]
        self.getbof(XL_WORKSHEET)
        sheet = _Sheet(self, self._position, index, numbers)
        sheet.read(self)
        self.bytes_read += sheet.end - start
        return sheet


class _Sheet(xlrd.sheet.Sheet):  # type: ignore[misc]
    def __init__(self, records: _Records, position: int, index: int, numbers: ExcelNumbers) -> None:
        super().__init__(records, position, "", index)
        self.filled: dict[int, dict[int, Any]] = defaultdict(dict)
        self.end = position
        self._numbers = numbers

    def put_cell_ragged(
        self, row: int, column: int, kind: int | None, value: Any, style: int
    ) -> None:
        if kind in _ABSENT:
            return
        if kind == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code.get(value, "#VALUE!")
        elif kind == xlrd.XL_CELL_BOOLEAN:
            value = bool(value)
        elif kind != xlrd.XL_CELL_TEXT:
            value = self._numbers.cell(value, style)
        self.filled[row][column] = value

    def tidy_dimensions(self) -> None:
        """xlrd calls this at the sheet's last record."""
        self.end = self.book._position


def _pour(found: _Sheet, sheet: Worksheet) -> None:
    for index, cells in sorted(found.filled.items()):
        row = found.rowinfo_map.get(index)
        sheet.add_row(index + 1, cells, hidden=bool(row and row.hidden))
    for index, column in found.colinfo_map.items():
        if column.hidden or not column.width:
            sheet.hide_columns(index, 1)
    for top, below, left, beyond in found.merged_cells:
        sheet.merge(top + 1, left, below - top, beyond - left)
